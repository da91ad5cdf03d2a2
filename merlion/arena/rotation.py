"""A rotation plays every deal once, with the players in one order of the seats."""

import os
from collections.abc import Sequence
from functools import partial
from itertools import count
from random import Random
from typing import Protocol

from merlion.arena.match_player import MatchPlayer
from merlion.arena.plan import GAME, RUN, MatchPlan
from merlion.clock import Clock
from merlion.games.bot_table.dealing import deal_with_fresh_stacks
from merlion.history.record import HandRecord
from merlion.lobby.event_router import EventListener, EventRouter
from merlion.lobby.routing import table_meant
from merlion.protocol.commands import BettingCommand, TableCommand
from merlion.protocol.events import TableSnapshot
from merlion.protocol.rows import Address
from merlion.table import messages as m
from merlion.table.context import TableContext
from merlion.table.table import Table


class RotationListener(Protocol):
    """This is what a rotation reports to its match."""

    def hand_played(self, deal: int, record: HandRecord) -> None: ...

    def rotation_played(self) -> None: ...

    def disqualify(self, player: MatchPlayer, reason: str) -> None: ...

    def abandon(self, reason: str) -> None: ...


class Rotation:
    """This owns a match's tables, each of which takes the next deal as it comes free."""

    def __init__(
        self,
        plan: MatchPlan,
        number: int,
        players: Sequence[MatchPlayer],
        clock: Clock,
        listener: RotationListener,
    ) -> None:
        self._plan = plan
        self._listener = listener
        self._players = {plan.seat_of(index, number): p for index, p in enumerate(players)}
        self._occupants = {p: p.occupant(index) for index, p in enumerate(players, start=1)}
        self._router = EventRouter[EventListener]()
        self._deals = iter(range(plan.deals))
        self._in_play: dict[str, int] = {}  # each table's deal
        context = TableContext(
            clock=clock,
            entropy=os.urandom,
            events=self._router,
            next_hand_id=count(number * plan.deals + 1).__next__,
            next_turn=count(number * 10**12 + 1).__next__,
        )
        settings, tables = plan.settings, min(plan.tables, plan.deals)
        names = [GAME] if tables == 1 else [f"{GAME}:{RUN}/{n + 1}" for n in range(tables)]
        setup = settings.table_rules, settings.stakes, context
        self._tables = {
            name: Table(_address(name), *setup, Random(), partial(self._on_report, name))
            for name in names
        }

    def start(self) -> None:
        for player, occupant in self._occupants.items():
            if occupant.id and player.listener:
                self._router.sessions[occupant.id] = player.listener
        seats = tuple(
            m.NewSeat(seat, self._occupants[p], self._plan.game.stacks[seat - 1], m.SeatClocks(0))
            for seat, p in self._players.items()
        )
        for name, table in self._tables.items():
            table.receive(m.SeatPlayers(seats, is_announced=False))
            self._deal(name)

    def stop(self) -> None:
        self._deals = iter(())
        self._router.sessions.clear()
        for table in self._tables.values():
            table.receive(m.Stop())

    def snapshot_for(self, player: MatchPlayer, table: str) -> TableSnapshot:
        return self._tables[table].snapshot_for(self._occupants[player].id)

    def run_command(self, player: MatchPlayer, command: TableCommand) -> Address:
        number, router, name = self._occupants[player].id or 0, self._router, command.table or ""
        if name not in self._tables:
            address = table_meant(command, router.location_of(number), router.open_turns(number))
            name = address["table"]
        if isinstance(command, BettingCommand):
            self._tables[name].bet(number, command)
        else:
            self._tables[name].look(number)
        return _address(name)

    def _on_report(self, table: str, report: m.Report) -> None:
        match report:
            case m.HandPlayed():  # A match stores nothing.
                self._tables[table].receive(m.HandSaved(report.record.id, is_stored=True))
            case m.HandEnded(record=None):
                deal = self._in_play.pop(table)
                self._listener.abandon(f"Merlion ran into a fault in deal {deal + 1:,}.")
            case m.HandEnded(record=HandRecord() as record):
                self._listener.hand_played(self._in_play.pop(table), record)
                self._deal(table)
                if not self._in_play:
                    self._listener.rotation_played()
            case m.TimedOut():
                reason = f"did not act within {self._plan.seconds:g} s."
                self._listener.disqualify(self._players[report.seat], reason)

    def _deal(self, table: str) -> None:
        if (deal := next(self._deals, None)) is not None:
            self._in_play[table] = deal
            seed = self._plan.seed_of(deal, "cards")
            self._tables[table].receive(deal_with_fresh_stacks(self._plan.game, deal, seed))


def _address(table: str) -> Address:
    return Address(game=GAME, run=RUN, table=table)
