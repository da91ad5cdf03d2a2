"""Numbering a node's news, so that whoever misses any of it can tell.

At each turn to send, at most one frame goes to everyone, and before that one to each node that
has news of its own. The receiver puts the two back into the order in which their news happened.
"""

from collections import defaultdict
from operator import itemgetter
from typing import TypeAlias

import msgspec
from msgspec import Struct

from merlion.cluster.messages import News

Numbered: TypeAlias = list[tuple[int, News]]


class Frame(Struct, frozen=True, array_like=True):
    """`turn` is the sender's count of its sendings, and a private frame has a node that it is `to`.

    `last_public` and `last_private` are the turns of the latest frames that were sent before it.
    """

    sender: str
    boot: str
    turn: int
    to: str | None
    last_public: int
    last_private: dict[str, int]
    news: Numbered
    has_public_part: bool = False


encode = msgspec.json.Encoder().encode
decode = msgspec.json.Decoder(Frame).decode


class Outbox:
    def __init__(self, name: str, boot: str) -> None:
        self.turn = 1  # the one that is being filled
        self.signature = encode([name, boot])[:-1]  # how each of its frames begins
        self._name, self._boot = name, boot
        self._public: Numbered = []
        self._private: dict[str, Numbered] = defaultdict(list)
        self._count = 0
        self._last_public = 0
        self._last_private: dict[str, int] = {}

    def add(self, news: News, to: str | None = None) -> None:
        self._count += 1
        (self._public if to is None else self._private[to]).append((self._count, news))

    def take_frames(self, *, is_heartbeat: bool = False) -> list[Frame]:
        public, self._public, self._count = self._public, [], 0
        by_node, self._private = self._private, defaultdict(list)
        is_public, frames = bool(public) or is_heartbeat, []
        for node, private in by_node.items():
            last = {node: self._last_private.get(node, 0)}
            frames.append(self._frame(node, last, private, has_public_part=is_public))
            self._last_private[node] = self.turn
        if is_public:
            frames.append(self._frame(None, dict(self._last_private), public))
            self._last_public = self.turn
        self.turn += 1
        return frames

    def _frame(
        self, to: str | None, last: dict[str, int], news: Numbered, has_public_part: bool = False
    ) -> Frame:
        origin = (self._name, self._boot, self.turn)
        return Frame(*origin, to, self._last_public, last, news, has_public_part)


class Inbox:
    """One sender's frames, as the node `name` receives them."""

    def __init__(self, name: str) -> None:
        self._name = name
        self._last_public = self._last_private = 0
        self._private_part: Numbered = []

    def receive(self, frame: Frame) -> tuple[list[News], bool]:
        """The news that is ready, in order, and whether any before it has been lost."""
        expected = (frame.last_public, frame.last_private.get(self._name, 0))
        is_gap = expected != (self._last_public, self._last_private)
        waiting, self._private_part = self._private_part, []
        if frame.to is None:
            self._last_public, self._last_private = frame.turn, expected[1]
        else:
            self._last_public, self._last_private = expected[0], frame.turn
        if frame.has_public_part:
            self._private_part = frame.news
            return [], is_gap
        numbered = (
            sorted(waiting + frame.news, key=itemgetter(0))
            if waiting and not is_gap
            else frame.news
        )
        return [news for _, news in numbered], is_gap
