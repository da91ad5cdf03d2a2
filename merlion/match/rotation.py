"""Playing every deal once, with the players in one arrangement of the seats."""

import os
from collections.abc import Sequence
from itertools import count
from typing import Protocol

from twisted.internet.defer import Deferred, succeed

from merlion.clock import Clock
from merlion.games.match.dealing import deal_afresh
from merlion.games.ports import Player, TableSurroundings
from merlion.games.seat import Seat
from merlion.games.snapshot import snapshot
from merlion.games.table import Table
from merlion.history.record import HandRecord
from merlion.lobby.routing import table_meant
from merlion.lobby.switchboard import Switchboard
from merlion.match.contender import Contender
from merlion.match.plan import GAME, RUN, Plan
from merlion.protocol.commands import BettingCommand, TableCommand
from merlion.protocol.events import TableSnapshot
from merlion.protocol.rows import Address


class Scorer(Protocol):
    def hand_played(self, deal: int, record: HandRecord) -> None: ...

    def rotation_played(self) -> None: ...

    def disqualify(self, contender: Contender, reason: str) -> None: ...

    def abandon(self, reason: str) -> None: ...


class Rotation:
    """Each table takes the next deal as it comes free."""

    def __init__(
        self,
        plan: Plan,
        number: int,
        contenders: Sequence[Contender],
        clock: Clock,
        scorer: Scorer,
    ) -> None:
        self._plan = plan
        self._scorer = scorer
        self._seats = {c: plan.seat_of(index, number) for index, c in enumerate(contenders)}
        self._ids = {c: index for index, c in enumerate(contenders, start=1)}
        self._switchboard = Switchboard()
        self._deals = iter(range(plan.deals))
        self._in_play: dict[Table, int] = {}
        surroundings = TableSurroundings(
            clock=clock,
            entropy=os.urandom,
            post=self._switchboard,
            next_hand_id=count(number * plan.deals + 1).__next__,
            next_turn=count(number * 10**12 + 1).__next__,
        )
        settings, tables = plan.settings, min(plan.tables, plan.deals)
        names = [GAME] if tables == 1 else [f"{GAME}:{RUN}/{n + 1}" for n in range(tables)]
        addresses = [Address(game=GAME, run=RUN, table=name) for name in names]
        self._tables = {
            address["table"]: Table(address, settings, settings.stakes, self, surroundings)
            for address in addresses
        }

    def start(self) -> None:
        for contender, number in self._seats.items():
            player = Player(self._ids[contender], contender.name, is_registered=False)
            if contender.session:
                self._switchboard.sessions[player.id] = contender.session
            for table in self._tables.values():
                occupant = contender.occupant(player, self._switchboard)
                table.place(
                    Seat(number, occupant, self._plan.game.stacks[number - 1], bank_seconds=0)
                )
        for table in self._tables.values():
            for seat in table.seats.values():
                table.welcome(seat)
            self._deal(table)

    def stop(self) -> None:
        self._deals = iter(())
        self._switchboard.sessions.clear()
        for table in self._tables.values():
            table.stop()

    def snapshot_for(self, contender: Contender, name: str) -> TableSnapshot:
        table = self._tables[name]
        return snapshot(table, table.seats[self._seats[contender]])

    def take(self, contender: Contender, command: TableCommand) -> Address:
        player, board = self._ids[contender], self._switchboard
        table = self._tables.get(command.table or "")
        if table is None:
            address = table_meant(command, board.whereabouts(player), board.open_turns(player))
            table = self._tables[address["table"]]
        seat = table.seats[self._seats[contender]]
        if isinstance(command, BettingCommand):
            table.answer(seat, command)
        else:
            table.brief(seat)
        return table.address

    def save_hand(self, record: HandRecord) -> Deferred[None]:
        return succeed(None)

    def folded(self, table: Table, seat: Seat) -> None:
        """They stay until the hand ends."""

    def timed_out(self, table: Table, seat: Seat) -> None:
        (contender,) = (c for c, number in self._seats.items() if number == seat.number)
        self._scorer.disqualify(contender, f"did not act within {self._plan.seconds:g} s.")

    def hand_ended(self, table: Table, record: HandRecord | None) -> None:
        deal = self._in_play.pop(table)
        if record is None:
            self._scorer.abandon(f"Merlion ran into a fault in deal {deal + 1:,}.")
            return
        self._scorer.hand_played(deal, record)
        self._deal(table)
        if not self._in_play:
            self._scorer.rotation_played()

    def _deal(self, table: Table) -> None:
        if (deal := next(self._deals, None)) is not None:
            self._in_play[table] = deal
            deal_afresh(table, self._plan.game.stacks, deal, self._plan.seed_of(deal, "cards"))
