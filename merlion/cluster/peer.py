"""Another node, as this one hears it."""

from collections.abc import Callable
from itertools import count

from twisted.internet.defer import Deferred
from twisted.internet.interfaces import IReactorTime

from merlion.cluster import messages as n
from merlion.cluster.codec import unpack
from merlion.cluster.frames import Inbox
from merlion.protocol.errors import Code, Refusal
from merlion.protocol.replies import Error, Reply

SILENT_SECONDS = 2
_ANSWER_SECONDS = 10


def out_of_reach() -> Refusal:
    return Refusal(Code.UNAVAILABLE, "Part of the room cannot be reached just now. Try again.")


class Peer:
    """Until it `is_followed`, some of its news is missing, and the rest is not acted on."""

    def __init__(
        self,
        name: str,
        boot: str,
        inbox: Inbox,
        send: Callable[[n.News], None],
        clock: IReactorTime,
    ) -> None:
        self.name = name
        self.boot = boot
        self.inbox = inbox
        self.send = send
        self.is_followed = False
        self.last_frame = 0  # that was acted on
        self.heard_at = clock.seconds()
        self.asked_at = 0.0
        self.owed: list[n.Request] = []  # from while it was out of reach
        self._clock = clock
        self._numbers = count()
        self._calls: dict[int, tuple[float, Deferred[Reply | None]]] = {}  # oldest first

    @property
    def is_silent(self) -> bool:
        return self._clock.seconds() - self.heard_at > SILENT_SECONDS

    @property
    def is_within_reach(self) -> bool:
        return self.is_followed and not self.is_silent

    def call(self, request: n.Request) -> Deferred[Reply | None]:
        """None if the game is not there. It may fail with a Refusal."""
        number, answer = next(self._numbers), Deferred[Reply | None]()
        self._calls[number] = self._clock.seconds(), answer
        self.send(n.Call(number, request))
        return answer

    def answered(self, answer: n.Answer) -> None:
        if call := self._calls.pop(answer.number, None):
            reply = unpack(answer.reply) if answer.reply else None
            if type(reply) is Error:
                call[1].errback(Refusal(reply.code, reply.message))
            else:
                call[1].callback(reply)

    def lose_track(self) -> None:
        self.is_followed = False
        self.abandon_calls()

    def abandon_calls(self, older_than: float = -1) -> None:
        """Whether they were carried out is not known."""
        cutoff = self._clock.seconds() - older_than
        for number in [number for number, (at, _) in self._calls.items() if at < cutoff]:
            if call := self._calls.pop(number, None):
                call[1].errback(out_of_reach())

    def abandon_overdue_calls(self) -> None:
        """A command that waits holds up its player's next, which may be for another node."""
        self.abandon_calls(older_than=-1 if self.is_silent else _ANSWER_SECONDS)

    def send_what_is_owed(self) -> None:
        while self.owed and self.is_within_reach:
            self.call(self.owed.pop(0)).addErrback(lambda _: None)
