"""A cash game and a bot table share this loop: one table, and one run that never ends."""

from random import Random

from twisted.internet.defer import Deferred

from merlion.games.absence import BIG_BLIND_IS_FOR_CASH, AbsencePolicy, Absences
from merlion.games.context import GameContext
from merlion.games.holds import GRACE_TEXT, Hold, Holds
from merlion.games.pauses import SECONDS_BEFORE_FIRST_HAND, pause_after
from merlion.games.settings import GameSettings
from merlion.games.spectators import Spectators
from merlion.games.table_link import P, TableLink, TableListener
from merlion.history.record import HandRecord
from merlion.poker import Stakes
from merlion.protocol import commands as c
from merlion.protocol.dispatch import Dispatcher, handles
from merlion.protocol.errors import Code, Refusal
from merlion.protocol.events import GameFinished, Notice
from merlion.protocol.plain_text import quoted
from merlion.protocol.replies import Joined, Left, Reply, SatOut, TableReply
from merlion.protocol.rows import Address, GameState
from merlion.table.context import Player
from merlion.table.messages import HandEnded, Stop
from merlion.timer import Timer

RUN = 1


class SingleTableGame(Dispatcher[Player], TableListener[P]):
    """This is a game at one table, where people come and go. It deals while it is running.

    `people` has everyone who has joined, in order of arrival, and `waiting` those with no seat.
    """

    allows_early_folds = False
    has_pending_work = False
    structure = None

    def __init__(
        self,
        settings: GameSettings,
        stakes: Stakes,
        context: GameContext,
        policy: AbsencePolicy,
        away_seconds: float,
    ) -> None:
        self.id = settings.id
        self.people: dict[int, P] = {}
        self.waiting: list[P] = []
        self.has_started = True
        self._game_settings = settings
        self._context = context
        self._events = context.events
        self._rng = Random(context.entropy(16))
        address = Address(game=self.id, run=RUN, table=self.id)
        self.table = TableLink(address, 1, settings.table_rules, stakes, context, self._rng, self)
        self._spectators = Spectators(self.id, RUN, context.events)
        self._absences = Absences[P](
            policy,
            context.play_clock,
            self._notify,
            away_seconds=away_seconds,
            on_too_long=self._release,
            on_change=self._absence_changed,
        )
        self._holds = Holds(context.play_clock, self._holds_changed)
        self._next_hand = Timer(context.clock)
        self._closing: Deferred[None] | None = None
        self._is_stopped = False

    @property
    def state(self) -> GameState:
        if self._closing:
            return GameState.FINISHED
        if not self.has_started:
            return GameState.REGISTERING
        return GameState.PAUSED if self._holds else GameState.RUNNING

    @property
    def is_in_use(self) -> bool:
        is_anyone_seated = any(person.table for person in self.people.values())
        return is_anyone_seated or bool(self._spectators) or Hold.PAUSE in self._holds

    async def is_playing(self, player: int) -> bool:
        return self._is_seated(player)

    async def handle(self, sender: Player, command: c.Command) -> Reply:
        if isinstance(command, c.GameCommand):
            self._require_run(command.run)
        return await super().handle(sender, command)

    async def share_pool(self, run: int | None) -> bool:
        return False

    def set_hold(self, hold: Hold, is_on: bool) -> None:
        self._holds.set(hold, is_on)

    def connected(self, player: int) -> None:
        self._show_table(player)
        if person := self.people.get(player):
            self._absences.set_connected(person, True)
            self._fill_seats()
            self._holds.accounted_for(player)
            if Hold.RECOVERY in self._holds:
                self._notify(person, "paused", GRACE_TEXT)

    def disconnected(self, player: int) -> None:
        self._spectators.remove(player)
        if person := self.people.get(player):
            self._absences.set_connected(person, False)

    def quitting(self, player: int) -> None:
        if person := self.people.get(player):
            self._release(person)

    def expel(self, player: int) -> None:
        self._spectators.remove(player)
        self.quitting(player)

    def close(self) -> Deferred[None]:
        closing = self._closing = Deferred[None]()
        if not self.table.seats_in_hand:
            self._finish_closing(closing)
        return closing

    def stop(self) -> None:
        self._is_stopped = True
        self._next_hand.cancel()
        self._holds.stop()
        self._absences.stop()
        self.table.send(Stop())

    def timed_out(self, participant: P, times_in_a_row: int) -> None:
        if participant.id in self.people:
            self._absences.timed_out(participant, times_in_a_row)

    def hand_ended(self, table: TableLink[P], ended: HandEnded) -> None:
        if self._closing:
            self._finish_closing(self._closing)
            return
        self._deal_after(pause_after(ended.record, self._game_settings.pace))
        self._after_hand(ended.record)
        self._dismiss(*(person for person in self.people.values() if person.is_leaving))

    @handles(c.Start, c.Pause)
    def _start_or_pause(self, sender: Player, command: c.Start | c.Pause) -> Reply:
        if isinstance(command, c.Start):
            self._start()
        elif self.has_started and Hold.PAUSE not in self._holds:
            self._holds.set(Hold.PAUSE, True)
        else:
            raise Refusal(Code.NOT_ALLOWED, f"{self.id} is not running.")
        return Reply()

    @handles(c.Cancel)
    def _cancel(self, sender: Player, command: c.Cancel) -> Reply:
        raise Refusal(
            Code.NOT_ALLOWED, f"{self.id} has no runs to cancel.", hint="'close' ends it."
        )

    @handles(c.Join)
    async def _join(self, player: Player, command: c.Join) -> Joined:
        self._game_settings.require_admissible(player)
        if self._closing:
            raise Refusal(Code.NOT_FOUND, f"{self.id} is closing.")
        person = self.people.get(player.id)
        if person is None:
            person = await self._admit(player, command)
        else:
            self._require_may_stay(person, command.chips)
            self._absences.set_leaving(person, False)
            self.table.look(player.id)
        if person.table is None:
            return self._waiting_reply(person)
        self._after_joining(person)
        return Joined(game=self.id, run=RUN, seat=person.seat)

    @handles(c.Leave)
    def _leave(self, player: Player, command: c.Leave) -> Left:
        if player.id not in self.people:
            raise Refusal(Code.NOT_ALLOWED, f"You have not joined {self.id}.")
        self._release(self.people[player.id])
        return Left(game=self.id, run=RUN, after_hand=player.id in self.people)

    @handles(c.Watch)
    def _watch(self, player: Player, command: c.Watch) -> TableReply:
        if command.table is not None and command.table.casefold() != self.id.casefold():
            raise Refusal(Code.NOT_FOUND, f"{self.id} has no table {quoted(command.table)}.")
        names = [seated.name.casefold() for seated in self.table.players.values()]
        if command.player is not None and command.player.casefold() not in names:
            message = f"Nobody called {quoted(command.player)} is at {self.id}."
            raise Refusal(Code.NOT_FOUND, message)
        if self._is_seated(player.id):
            self.table.look(player.id)
        else:
            self._spectators.add(player.id, self.table)
            self._wake()
        return TableReply(**self.table.address)

    @handles(c.Unwatch)
    def _unwatch(self, player: Player, command: c.Unwatch) -> TableReply:
        if player.id not in self._spectators:
            raise Refusal(Code.NOT_ALLOWED, f"You are not watching {self.id}.")
        self._spectators.remove(player.id)
        return TableReply(**self.table.address)

    @handles(c.SitOut, c.Back)
    def _sit_out(self, player: Player, command: c.SitOut | c.Back) -> SatOut | TableReply:
        person = self._seated(player)
        if person.is_leaving:
            hint = f"'join {self.id}' keeps your seat."
            raise Refusal(Code.NOT_ALLOWED, "You are leaving.", hint=hint)
        if person.is_broke and isinstance(command, c.Back):
            raise Refusal(
                Code.NOT_ENOUGH_CHIPS, "You have no chips here.", hint="'topup' adds some."
            )
        if isinstance(command, c.Back):
            self._absences.set_sitting_out(person, False)
            return TableReply(**self.table.address)
        if command.at_big_blind:
            self._sit_out_at_big_blind(person)
        else:
            self._absences.set_sitting_out(person, True)
        return SatOut(**self.table.address, at_big_blind=command.at_big_blind)

    @handles(c.BettingCommand, c.StandingChoice, c.Show, c.Look, c.Say)
    def _at_table(self, player: Player, command: c.TableCommand) -> TableReply:
        return self.table.forward(player, command)

    # What each format supplies.

    async def _admit(self, player: Player, command: c.Join) -> P:
        """Seat a newcomer or put them on the waiting list, or raise a Refusal."""
        raise NotImplementedError

    def _require_may_stay(self, person: P, chips: int | None) -> None:
        """Raise a Refusal unless a second `join` takes back a pending `leave`."""
        raise NotImplementedError

    def _waiting_reply(self, person: P) -> Joined:
        return Joined(game=self.id, run=RUN, waiting=self.waiting.index(person) + 1)

    def _after_joining(self, person: P) -> None:
        """Tell someone who has a seat whatever else they should know."""

    def _sit_out_at_big_blind(self, person: P) -> None:
        raise Refusal(Code.NOT_ALLOWED, BIG_BLIND_IS_FOR_CASH)

    def _fill_seats(self) -> None:
        raise NotImplementedError

    def _deal(self) -> None:
        """Deal a hand, if there are the players for one."""
        raise NotImplementedError

    def _after_hand(self, record: HandRecord | None) -> None:
        raise NotImplementedError

    def _unseat(self, person: P) -> None:
        self.table.unseat(person)

    def _absence_changed(self, person: P) -> None:
        self._wake()

    # What the formats share.

    def _add_person(self, person: P) -> None:
        self.people[person.id] = person
        self._events.add_to_game(person.id, self.id, RUN, playing=True)

    def _release(self, person: P) -> None:
        """Let someone go: now, or when their hand ends."""
        self._holds.accounted_for(person.id)
        if person.is_in_hand:
            self._absences.set_leaving(person, True)
        else:
            self._dismiss(person)
            self._wake()

    def _dismiss(self, *people: P) -> None:
        """Let people go who are in no hand, and fill their seats."""
        for person in filter(self._is_present, people):
            del self.people[person.id]
            self._absences.forget(person)
            if person in self.waiting:
                self.waiting.remove(person)
            if person.table:
                self._unseat(person)
            self._events.remove_from_game(person.id, self.id, RUN, playing=True)
        self._fill_seats()

    def _is_present(self, person: P) -> bool:
        """False once they have left, as they may have while the ledger was being written."""
        return self.people.get(person.id) is person

    def _is_seated(self, player: int) -> bool:
        return any(seated.id == player for seated in self.table.players.values())

    def _seated(self, player: Player) -> P:
        person = self.people.get(player.id)
        if person is None or person.table is None:
            raise Refusal(Code.NOT_ALLOWED, f"You have no seat at {self.id}.")
        return person

    def _npcs(self) -> list[P]:
        return [seated for seated in self.table.players.values() if seated.occupant.strategy]

    def _show_table(self, player: int) -> None:
        if self._is_seated(player) or player in self._spectators:
            self.table.look(player)

    def _require_run(self, run: int | None) -> None:
        if run not in (None, RUN):
            raise Refusal(Code.NOT_FOUND, f"{self.id} has no such run.")

    def _notify(self, person: P, topic: str, text: str, hint: str | None = None) -> None:
        notice = Notice(**self.table.address, topic=topic, text=text, hint=hint)
        self._events.tell(person.id, notice)

    def _notify_table(self, topic: str, text: str) -> None:
        self._events.publish(Notice(**self.table.address, topic=topic, text=text))

    def _wake(self) -> None:
        """Deal soon, unless a hand is in play or due."""
        if not self.table.seats_in_hand and not self._next_hand.is_running:
            self._deal_after(SECONDS_BEFORE_FIRST_HAND * self._game_settings.pace)

    def _deal_after(self, seconds: float) -> None:
        if not self._is_stopped:
            self._next_hand.start(seconds, self._deal_if_running)

    def _deal_if_running(self) -> None:
        if self.state == GameState.RUNNING and not self.table.seats_in_hand:
            self._deal()

    def _start(self) -> None:
        if self.has_started and Hold.PAUSE not in self._holds and Hold.RECOVERY not in self._holds:
            raise Refusal(Code.NOT_ALLOWED, f"{self.id} is already running.")
        self._holds.set(Hold.PAUSE, False)
        self._holds.set(Hold.RECOVERY, False)
        if not self.has_started:
            self.has_started = True
            self._notify_table("started", "Play starts.")
            self._wake()

    def _holds_changed(self, is_held: bool) -> None:
        if self.has_started and is_held:
            self._notify_table("paused", "Play is paused after any hand in play.")
        elif self.has_started:
            self._notify_table("started", "Play goes on.")
            self._wake()

    def _finish_closing(self, closing: Deferred[None]) -> None:
        self.stop()
        audience = dict.fromkeys([*self._spectators, *self.people])
        self._dismiss(*self.people.values())
        self._spectators.clear()
        finished = GameFinished(
            game=self.id, run=RUN, state=self.state, standings=(), place=None, prize=0
        )
        for player in audience:
            self._events.tell(player, finished)
        closing.callback(None)
