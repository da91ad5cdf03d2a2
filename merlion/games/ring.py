"""What a cash game and a match have in common: one table, and one run that never ends."""

from twisted.internet.defer import Deferred

from merlion.games.holds import Hold, Holds
from merlion.games.ports import Direction
from merlion.games.table import Table
from merlion.games.watchers import Watchers
from merlion.protocol.commands import Cancel, Start
from merlion.protocol.errors import Code, Refusal
from merlion.protocol.events import GameFinished, Notice
from merlion.protocol.rows import GameState

RUN = 1


def require_the_run(game: str, run: int | None) -> None:
    if run not in (None, RUN):
        raise Refusal(Code.NOT_FOUND, f"{game} has no such run.")


class Ring:
    """The owner of such a table. It deals only while its `state` is running."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self.watchers = Watchers(table)
        self.holds = Holds(table.surroundings.play_clock, self._held)
        self.has_started = True
        self._id = table.address["game"]
        self._closing: Deferred[None] | None = None

    @property
    def state(self) -> GameState:
        if self._closing:
            return GameState.FINISHED
        if not self.has_started:
            return GameState.REGISTERING
        return GameState.PAUSED if self.holds else GameState.RUNNING

    def require_open(self) -> None:
        if self._closing:
            raise Refusal(Code.NOT_FOUND, f"{self._id} is closing.")

    def start(self) -> None:
        if self.has_started and Hold.PAUSE not in self.holds and Hold.RECOVERY not in self.holds:
            raise Refusal(Code.NOT_ALLOWED, f"{self._id} is already running.")
        self.holds.set(Hold.PAUSE, False)
        self.holds.set(Hold.RECOVERY, False)
        if not self.has_started:
            self.has_started = True
            self._tell_table("started", "Play starts.")
            self.wake()

    def pause(self) -> None:
        if not self.has_started or Hold.PAUSE in self.holds:
            raise Refusal(Code.NOT_ALLOWED, f"{self._id} is not running.")
        self.holds.set(Hold.PAUSE, True)

    def close(self) -> Deferred[None]:
        """Once any hand in play has ended, everyone goes home."""
        closing = self._closing = Deferred[None]()
        if not self.table.dealer:
            self._finish_closing()
        return closing

    def wake(self) -> None:
        """Deal soon, unless a hand is in play or due."""
        raise NotImplementedError

    def stop(self) -> None:
        self.holds.stop()
        self.table.stop()

    def _send_players_home(self) -> list[int]:
        """Returns who they were."""
        raise NotImplementedError

    def _finish_closing(self) -> bool:
        """Call between hands. False if the game is not closing."""
        if self._closing is None:
            return False
        self.stop()
        farewell = GameFinished(
            game=self._id, run=RUN, state=self.state, standings=(), place=None, prize=0
        )
        for player in dict.fromkeys([*self.watchers, *self._send_players_home()]):
            self.watchers.remove(player)
            self.table.surroundings.post.tell(player, farewell)
        self._closing.callback(None)
        return True

    def _held(self, is_held: bool) -> None:
        if self.has_started and is_held:
            self._tell_table("paused", "Play is paused after any hand in play.")
        elif self.has_started:
            self._tell_table("started", "Play goes on.")
            self.wake()

    def _tell_table(self, topic: str, text: str) -> None:
        self.table.surroundings.post.publish(Notice(**self.table.address, topic=topic, text=text))


class RingGame:
    """The side of one that its host, the operator and the lobby use."""

    allows_early_folds = False
    has_loose_ends = False
    structure = None

    def __init__(self, ring: Ring) -> None:
        self.id = ring.table.address["game"]
        self._ring = ring

    @property
    def is_in_use(self) -> bool:
        seats = self._ring.table.seats.values()
        has_people = bool(self._ring.watchers) or any(seat.occupant.player for seat in seats)
        return has_people or Hold.PAUSE in self._ring.holds

    def set_hold(self, hold: Hold, is_on: bool) -> None:
        self._ring.holds.set(hold, is_on)

    async def direct(self, command: Direction) -> None:
        if isinstance(command, Cancel):
            raise Refusal(Code.NOT_ALLOWED, f"{self.id} has no runs to cancel. 'close' ends it.")
        require_the_run(self.id, command.run)
        (self._ring.start if isinstance(command, Start) else self._ring.pause)()

    async def share_pool(self, run: int | None) -> bool:
        return False

    def expel(self, player: int) -> None:
        self._ring.watchers.remove(player)
        self.quitting(player)

    def quitting(self, player: int) -> None:
        raise NotImplementedError

    def close(self) -> Deferred[None]:
        return self._ring.close()

    def stop(self) -> None:
        self._ring.stop()
