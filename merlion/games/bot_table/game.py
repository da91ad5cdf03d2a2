"""A bot table seats an ACPC bot, and people who come to play it."""

from itertools import count

from msgspec.structs import replace
from twisted.internet.defer import Deferred

from merlion.games.absence import AbsencePolicy
from merlion.games.bot_table.dealing import deal_with_fresh_stacks
from merlion.games.bot_table.settings import BotTableSettings
from merlion.games.bot_table.standings import Scoreboard
from merlion.games.context import GameContext
from merlion.games.participants import Participant, new_npc
from merlion.games.player_names import PlayerNames
from merlion.games.single_table import RUN, SingleTableGame
from merlion.games.table_link import TableLink
from merlion.history.record import HandRecord
from merlion.protocol import commands as c
from merlion.protocol.dispatch import handles
from merlion.protocol.errors import Code, Refusal
from merlion.protocol.replies import Reply
from merlion.protocol.rows import GameRow, SeatState
from merlion.table.context import Player
from merlion.table.messages import Autopilot, Occupant, SeatClocks, SeatStatus, Stop, UpdateSeat

_BOT_SEAT = 1
_POLICY = AbsencePolicy(deals_in_absent=True, reconnecting_ends_sit_out=True)


class BotTable(SingleTableGame[Participant]):
    """This is a `[[match]]`. Whoever reaches its ACPC port becomes the player `bot`.

    An ACPC bot plays one size of table, so only a full one is dealt, absent players and all.
    """

    def __init__(self, settings: BotTableSettings, bot: Player, context: GameContext) -> None:
        super().__init__(settings, settings.stakes, context, _POLICY, settings.away_seconds)
        self._settings = settings
        self._scoreboard = Scoreboard(self.table.address, _BOT_SEAT)
        self._hand_numbers = count()
        self._bot = self._new_player(Occupant(bot.name, bot.id, is_marked_npc=True))
        self._bot.is_connected, self._bot.status = False, SeatStatus(SeatState.AWAY)
        self._events.add_to_game(bot.id, self.id, RUN, playing=True)
        self.table.seat({_BOT_SEAT: self._bot})
        self._fill_seats()

    def summaries(self) -> list[GameRow]:
        players, is_connected = len(self.table.players), self._bot.is_connected
        row = self._settings.row(self.state, players, len(self.waiting), is_connected)
        return [replace(row, names=PlayerNames(self.table.players.values()).listed)]

    async def standings(self, viewer: int | None, query: c.Standings) -> Reply:
        self._require_run(query.run)
        return self._scoreboard.page(viewer, query)

    def connected(self, player: int) -> None:
        if player == self._bot.id:
            self._set_bot_connected(True)
        super().connected(player)

    def disconnected(self, player: int) -> None:
        if player == self._bot.id:
            self._set_bot_connected(False)
        super().disconnected(player)

    def save_hand(self, table: TableLink[Participant], record: HandRecord) -> Deferred[None]:
        return self._context.store.save_hand(record, None)

    @handles(c.TopUp)
    def _top_up(self, player: Player, command: c.TopUp) -> Reply:
        raise Refusal(Code.NOT_ALLOWED, "Every hand of a match starts with a full stack.")

    async def _admit(self, player: Player, command: c.Join) -> Participant:
        self._require_no_chips(command.chips)
        if player.name.casefold() == self._bot.name.casefold():
            raise Refusal(Code.NOT_ALLOWED, f"The bot at {self.id} has your name. Take another.")
        self._add_person(person := self._new_player(Occupant(player.name, player.id)))
        self.waiting.append(person)
        self._fill_seats()
        return person

    def _require_may_stay(self, person: Participant, chips: int | None) -> None:
        self._require_no_chips(chips)
        if not person.is_leaving:
            raise Refusal(Code.NOT_ALLOWED, f"You have already joined {self.id}.")

    def _require_no_chips(self, chips: int | None) -> None:
        if chips is not None:
            stack = f"Every hand starts with {self._settings.stack:,}."
            raise Refusal(Code.NOT_ALLOWED, f"{self.id} takes no chips from your bankroll. {stack}")

    def _new_player(self, occupant: Occupant) -> Participant:
        clocks = SeatClocks(self._settings.time_bank_seconds)
        return Participant(occupant=occupant, clocks=clocks, stack=self._settings.stack)

    def _set_bot_connected(self, is_connected: bool) -> None:
        """A new connection has missed the start of any hand in play, and so sits that one out."""
        self._bot.is_connected = is_connected
        status = SeatStatus(None if is_connected else SeatState.AWAY, Autopilot.CHECK_OR_FOLD)
        self.table.send(UpdateSeat(_BOT_SEAT, status))
        self._wake()

    def _fill_seats(self) -> None:
        """Seat people first, for whom NPCs stand up between hands."""
        table = self.table
        for person in [person for person in self.waiting if person.is_connected]:
            if not table.empty_seats and not table.seats_in_hand and self._npcs():
                table.unseat(self._npcs()[0])
            if table.empty_seats:
                self.waiting.remove(person)
                self._spectators.remove(person.id)
                table.seat({table.empty_seats[0]: person})
                if not self._bot.is_connected:
                    text = f"Play starts when {self._bot.name} connects."
                    self._notify(person, "awaiting_bot", text)
        while table.empty_seats and len(self._npcs()) < self._settings.npcs:
            names = [player.name for player in table.players.values()]
            npc = self._new_player(new_npc(self._settings, self._rng, names))
            table.seat({table.empty_seats[-1]: npc})
        self._wake()

    def _deal(self) -> None:
        people = [person for person in self.people.values() if person.table]
        away = [person for person in people if self._absences.is_away(person)]
        has_audience = len(away) < len(people) if people else bool(self._spectators)
        if self.table.empty_seats or not self._bot.is_connected or not has_audience:
            return
        self.table.send(UpdateSeat(_BOT_SEAT, SeatStatus()))
        for person in (person for person in away if not person.is_unattended):
            self._absences.set_gone(person)
        self.table.deal(deal_with_fresh_stacks(self._settings.game, next(self._hand_numbers)))

    def _after_hand(self, record: HandRecord | None) -> None:
        if record:
            self._scoreboard.count(record)

    def _finish_closing(self, closing: Deferred[None]) -> None:
        self._events.remove_from_game(self._bot.id, self.id, RUN, playing=True)
        super()._finish_closing(closing)
        self.table.send(Stop(releases_players=True))
