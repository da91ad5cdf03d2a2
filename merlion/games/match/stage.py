"""Keeping a match table going: the bot's seat, the challengers', and when to deal."""

from itertools import count
from random import Random

from attrs import define
from twisted.internet.defer import Deferred

from merlion.games.match.dealing import deal_afresh
from merlion.games.match.scoreboard import Scoreboard
from merlion.games.match.settings import MatchSettings
from merlion.games.occupants import Npc, OutsideBot, Person
from merlion.games.pauses import SECONDS_BEFORE_FIRST_HAND, pause_after
from merlion.games.ports import Player, Surroundings
from merlion.games.ring import RUN, Ring
from merlion.games.seat import TIME_OUTS_TO_GO_AWAY, Autopilot, Seat
from merlion.games.table import Table
from merlion.history.record import HandRecord
from merlion.protocol.events import Notice
from merlion.protocol.rows import Address
from merlion.timer import Timer

_BOT_SEAT = 1


@define(eq=False)
class Challenger:
    """Without a `seat`, they are waiting for one."""

    player: Player
    absence: Timer
    seat: Seat | None = None
    is_away: bool = False


class Stage(Ring):
    """An ACPC bot plays one size of table, so only a full one is dealt, absent players and all."""

    def __init__(self, settings: MatchSettings, bot: Player, surroundings: Surroundings) -> None:
        address = Address(game=settings.id, run=RUN, table=settings.id)
        super().__init__(Table(address, settings, settings.stakes, self, surroundings))
        self.scoreboard = Scoreboard(address, _BOT_SEAT)
        self.challengers: dict[int, Challenger] = {}  # in order of arrival
        self._settings = settings
        self._surroundings = surroundings
        self._post = surroundings.post
        self._rng = Random(surroundings.entropy(16))
        self._hand_numbers = count()
        self._next_hand = Timer(surroundings.clock)
        self._is_stopped = False
        self._bot_id = bot.id
        self._post.enrol(bot.id, settings.id, RUN, playing=True)
        self.bot = self.table.sit(_BOT_SEAT, OutsideBot(bot, self._post), settings.stack)
        self.bot.is_away = True
        self._fill_seats()

    @property
    def waiting(self) -> list[Challenger]:
        return [challenger for challenger in self.challengers.values() if not challenger.seat]

    def set_bot_connected(self, is_connected: bool) -> None:
        """A new connection has missed the start of any hand in play, and so sits that one out."""
        self.bot.is_away = not is_connected
        self.table.announce(self.bot)
        self.table.set_autopilot(self.bot, Autopilot.CHECK_OR_FOLD)
        self.table.brief(self.bot)
        self.wake()

    def admit(self, player: Player) -> Challenger:
        challenger = Challenger(player, Timer(self._surroundings.play_clock))
        self.challengers[player.id] = challenger
        self._post.enrol(player.id, self._settings.id, RUN, playing=True)
        self._fill_seats()
        return challenger

    def set_away(self, challenger: Challenger, is_away: bool) -> None:
        seat = challenger.seat
        if challenger.is_away == is_away or (seat and seat.is_leaving):
            return
        challenger.is_away = is_away
        challenger.absence.cancel()
        if is_away and not self._is_stopped:
            challenger.absence.start(self._settings.away_seconds, self._absent_too_long, challenger)
        if seat:
            seat.is_away, seat.time_outs_in_a_row = is_away, 0
            self.table.announce(seat)
            if not is_away:
                self.table.set_autopilot(seat, None)
        self._fill_seats()

    def release(self, challenger: Challenger) -> None:
        """Let them go: now, or when their hand ends."""
        seat = challenger.seat
        if seat and self.table.is_dealt_in(seat):
            if not seat.is_leaving:
                seat.is_leaving = True
                self.table.announce(seat)
                self.table.set_autopilot(seat, Autopilot.FOLD)
            return
        del self.challengers[challenger.player.id]
        challenger.absence.cancel()
        if seat:
            self.table.stand(seat)
        self._post.release(challenger.player.id, self._settings.id, RUN, playing=True)
        self._fill_seats()

    def keep(self, challenger: Challenger, seat: Seat) -> None:
        """Take back a `release` that is waiting for the hand to end."""
        seat.is_leaving = False
        self.table.announce(seat)
        self.table.set_autopilot(seat, None)
        self.set_away(challenger, False)

    def wake(self) -> None:
        if not self.table.dealer and not self._next_hand.is_running:
            self._deal_after(SECONDS_BEFORE_FIRST_HAND * self._settings.pace)

    def stop(self) -> None:
        self._is_stopped = True
        self._next_hand.cancel()
        super().stop()
        for challenger in self.challengers.values():
            challenger.absence.cancel()

    def save_hand(self, record: HandRecord) -> Deferred[None]:
        return self._surroundings.bank.save_hand(record, None)

    def folded(self, table: Table, seat: Seat) -> None:
        """They stay until the hand ends."""

    def timed_out(self, table: Table, seat: Seat) -> None:
        """The bot loses its turn and nothing else."""
        if challenger := self.challengers.get(seat.occupant.player or 0):
            text = "Your time ran out."
            if seat.time_outs_in_a_row >= TIME_OUTS_TO_GO_AWAY:
                self.set_away(challenger, True)
                text = "Your time ran out again. Your hands are checked or folded until 'back'."
            if challenger.is_away:
                table.set_autopilot(seat, Autopilot.CHECK_OR_FOLD)
            self._notify(challenger, "time_out", text)

    def hand_ended(self, table: Table, record: HandRecord | None) -> None:
        if self._finish_closing():
            return
        self._deal_after(pause_after(record, self._settings.pace))
        if record:
            self.scoreboard.count(record)
        for challenger in list(self.challengers.values()):
            if challenger.seat and challenger.seat.is_leaving:
                self.release(challenger)
        self._fill_seats()

    def _send_players_home(self) -> list[int]:
        players = list(self.challengers)
        for challenger in reversed(list(self.challengers.values())):  # The waiting list first.
            self.release(challenger)
        self.bot.occupant.depart(self.table.address)
        self._post.release(self._bot_id, self._settings.id, RUN, playing=True)
        return players

    def _fill_seats(self) -> None:
        """People first, for whom NPCs stand up between hands."""
        table, stack = self.table, self._settings.stack
        for challenger in self.waiting:
            if challenger.is_away:
                continue
            if not table.empty_seats and not table.dealer and self._npc_seats():
                table.stand(self._npc_seats()[0])
            if table.empty_seats:
                self.watchers.remove(challenger.player.id)
                person = Person(challenger.player, self._post)
                challenger.seat = table.sit(table.empty_seats[0], person, stack)
                if self.bot.is_away:
                    text = f"Play starts when {self._settings.bot} connects."
                    self._notify(challenger, "awaiting_bot", text)
        while table.empty_seats and len(self._npc_seats()) < self._settings.npcs:
            names = [seat.occupant.name for seat in table.seats.values()]
            table.sit(table.empty_seats[-1], Npc(self._settings, self._rng, names), stack)
        self.wake()

    def _npc_seats(self) -> list[Seat]:
        return [seat for seat in self.table.seats.values() if isinstance(seat.occupant, Npc)]

    def _notify(self, challenger: Challenger, topic: str, text: str) -> None:
        self._post.tell(challenger.player.id, Notice(**self.table.address, topic=topic, text=text))

    def _absent_too_long(self, challenger: Challenger) -> None:
        self._notify(challenger, "withdrawn", "You were away too long, and have lost your place.")
        self.release(challenger)

    def _deal_after(self, seconds: float) -> None:
        if not self._is_stopped:
            self._next_hand.start(seconds, self._deal)

    def _deal(self) -> None:
        away = [challenger.is_away for challenger in self.challengers.values() if challenger.seat]
        has_audience = not all(away) if away else bool(self.watchers)
        if self.table.empty_seats or self.bot.is_away or self.holds or not has_audience:
            return
        for seat in self.table.seats.values():
            seat.autopilot = Autopilot.CHECK_OR_FOLD if seat.is_away else None
        deal_afresh(self.table, self._settings.stacks, next(self._hand_numbers))
