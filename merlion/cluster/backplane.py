"""Sending this node's news, following the others', and noticing when either has failed."""

from collections.abc import Callable, Collection
from functools import partial
from typing import Any, Protocol

import msgspec
from twisted.logger import Logger

from merlion.cluster import frames
from merlion.cluster import messages as n
from merlion.cluster.peer import SILENT_SECONDS, Peer
from merlion.cluster.redis_link import RedisLink, channel, channels
from merlion.cluster.settings import RedisAddress
from merlion.store.leases import NodeRecord
from merlion.timer import Timer

_ASKING_SECONDS = 1
# For each peer, so that a node hears 1,000 public frames a second at most, in a room of any size.
_SECONDS_BETWEEN_FRAMES = 0.001
# Counted in beats, so that a stall of our own is not taken for a dead link.
_MOST_ECHOES_OWED = 20
_log = Logger()


class Listener(Protocol):
    def hear(self, peer: Peer, news: n.News) -> None: ...

    def ask_for_picture(self, peer: Peer) -> None: ...

    def forget(self, peer: Peer) -> None:
        """It has died, or stopped."""


class Backplane:
    """Redis `is_up` while it brings this node's own frames back to it."""

    def __init__(
        self,
        name: str,
        boot: str,
        room: str,
        redis: RedisAddress,
        on_change: Callable[[], None],
        reactor: Any,
    ) -> None:
        self.name = name
        self.peers: dict[str, Peer] = {}
        self.outbox = frames.Outbox(name, boot)
        self._room = room
        self._on_change = on_change
        self._clock = reactor
        self._next_sending = Timer(reactor)
        self._sent_at = self._echoed_at = 0.0
        self._echoes_owed = 0
        self._replaced: set[str] = set()  # boots
        *_, self._echo_channel = heard = channels(room, name, boot)
        self._link = RedisLink(redis, heard, self._receive, self._link_lost, reactor)

    @property
    def is_up(self) -> bool:
        return bool(self._clock.seconds() - self._echoed_at < SILENT_SECONDS)

    @property
    def out_of_reach(self) -> list[Peer]:
        return [peer for peer in self.peers.values() if not peer.is_within_reach]

    def start(self, listener: Listener) -> None:
        self._listener = listener
        self._link.start()

    def stop(self) -> None:
        self._send()
        self._link.stop()

    def within_reach(self, name: str | None) -> Peer | None:
        peer = self.peers.get(name or "")
        return peer if peer and peer.is_within_reach else None

    def send(self, news: n.News, to: str | None = None) -> None:
        self.outbox.add(news, to)
        if not self._next_sending.is_running:
            due = self._sent_at + _SECONDS_BETWEEN_FRAMES * len(self.peers)
            self._next_sending.start(max(0, due - self._clock.seconds()), self._send)

    def beat(self) -> None:
        """Several times a second. Without it, the loss of a last frame would never show."""
        self._send(is_heartbeat=True)
        self._link.publish([(self._echo_channel, b"")])
        self._echoes_owed += 1
        if self._echoes_owed > _MOST_ECHOES_OWED:
            self._echoes_owed = 0
            self._link.start_afresh()
        for peer in list(self.peers.values()):
            peer.abandon_overdue_calls()
            peer.send_what_is_owed()

    def forget_the_dead(self, members: Collection[NodeRecord]) -> None:
        """A node that has lost only the database can still carry its players' commands."""
        boots = {member.boot for member in members}
        for peer in list(self.peers.values()):
            if peer.boot not in boots and peer.is_silent:
                self._forget(peer)

    def meet_the_living(self, members: Collection[NodeRecord]) -> None:
        for member in members:
            if member.name != self.name and member.name not in self.peers:
                self._meet(member.name, member.boot)

    def _send(self, *, is_heartbeat: bool = False) -> None:
        self._next_sending.cancel()
        if not is_heartbeat:
            self._sent_at = self._clock.seconds()
        due = self.outbox.take_frames(is_heartbeat=is_heartbeat)
        self._link.publish([(channel(self._room, frame.to), frames.encode(frame)) for frame in due])

    def _receive(self, data: bytes) -> None:
        if not data:
            self._echoed_at, self._echoes_owed = self._clock.seconds(), 0
        elif not data.startswith(self.outbox.signature):
            try:
                self._follow(frames.decode(data))
            except msgspec.DecodeError as error:
                _log.warn("A frame from Redis cannot be read: {why}", why=error)

    def _follow(self, frame: frames.Frame) -> None:
        if frame.boot in self._replaced or frame.sender == self.name:
            return
        peer = self.peers.get(frame.sender)
        if peer and peer.boot != frame.boot:
            self._replaced.add(peer.boot)
            self._forget(peer)
        peer = self.peers.get(frame.sender) or self._meet(frame.sender, frame.boot)
        was_within_reach, peer.heard_at = peer.is_within_reach, self._clock.seconds()
        news, is_gap = peer.inbox.receive(frame)
        if is_gap:
            peer.lose_track()
        for item in news:
            if peer.is_followed or type(item) in (n.LostTrack, n.Picture):
                with _log.failuresHandled("Fault in news from node {node}", node=peer.name):
                    self._listener.hear(peer, item)
        if peer.is_followed and not frame.has_public_part:
            peer.last_frame = frame.turn
        elif not peer.is_followed and peer.heard_at - peer.asked_at > _ASKING_SECONDS:
            peer.asked_at = peer.heard_at
            self._listener.ask_for_picture(peer)
        if peer.is_within_reach != was_within_reach:
            self._on_change()

    def _meet(self, name: str, boot: str) -> Peer:
        send = partial(self.send, to=name)
        peer = self.peers[name] = Peer(name, boot, frames.Inbox(self.name), send, self._clock)
        return peer

    def _forget(self, peer: Peer) -> None:
        del self.peers[peer.name]
        peer.lose_track()
        self._listener.forget(peer)

    def _link_lost(self) -> None:
        self._echoed_at = self._echoes_owed = 0
        for peer in list(self.peers.values()):
            peer.lose_track()
        self._on_change()
