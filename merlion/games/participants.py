"""A game keeps one record of each player in it, whether or not they have a seat."""

from collections.abc import Container
from random import Random
from typing import Protocol

from attrs import Factory, define

from merlion.games.settings import GameSettings
from merlion.history.saved import SavedPlayer
from merlion.npc.nicknames import pick_nickname
from merlion.npc.strategies import HOLDEM_ONLY, STRATEGIES
from merlion.protocol.rows import Address
from merlion.table.messages import Occupant, Order, SeatClocks, SeatStatus


class TableRef(Protocol):
    """This is as much of a `TableLink` as a participant's record needs."""

    address: Address
    number: int
    seats_in_hand: tuple[int, ...]

    def send(self, order: Order) -> None: ...

    def look(self, player: int) -> None: ...


@define(eq=False, kw_only=True)
class Participant:
    """This is a person or an NPC in a game. `stack` and `clocks` are as of their last hand.

    `Absences` sets the flags, and works out from them the `status` that their table is given.
    """

    occupant: Occupant
    clocks: SeatClocks
    stack: int = 0
    table: TableRef | None = None
    seat: int = 0
    status: SeatStatus = Factory(SeatStatus)
    is_connected: bool = True
    is_sitting_out: bool = False
    sits_out_at_big_blind: bool = False
    is_unattended: bool = False  # Their hands are checked or folded without asking.
    is_leaving: bool = False

    @property
    def name(self) -> str:
        return self.occupant.name

    @property
    def id(self) -> int:
        """The player's id, or 0 for an NPC."""
        return self.occupant.id or 0

    @property
    def is_in_hand(self) -> bool:
        """True when they are part of a hand in play, folded or not."""
        return self.table is not None and self.seat in self.table.seats_in_hand

    @property
    def is_broke(self) -> bool:
        """True when they keep a seat with no chips, which only a cash game allows."""
        return False

    def saved_identity(self) -> SavedPlayer:
        return SavedPlayer(
            name=self.name, player=self.occupant.account, strategy=self.occupant.strategy
        )


def new_npc(settings: GameSettings, rng: Random, names_taken: Container[str]) -> Occupant:
    return _npc(pick_nickname(rng, names_taken), None, settings, rng)


def restored_occupant(row: SavedPlayer, settings: GameSettings, rng: Random) -> Occupant:
    if row.player is None:
        return _npc(row.name, row.strategy, settings, rng)
    return Occupant(row.name, row.player)


def _npc(name: str, strategy: str | None, settings: GameSettings, rng: Random) -> Occupant:
    if strategy not in STRATEGIES or (strategy in HOLDEM_ONLY and not settings.is_holdem):
        (strategy,) = rng.choices(list(settings.npc_mix), list(settings.npc_mix.values()))
    return Occupant(name, is_marked_npc=not settings.hide_npcs, strategy=strategy)
