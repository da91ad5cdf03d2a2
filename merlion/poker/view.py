"""This module defines what the player to act knows."""

from msgspec import Struct

from merlion.poker.actions import Options, Street
from merlion.poker.cards import Cards
from merlion.poker.positions import Positions
from merlion.poker.stakes import Stakes
from merlion.poker.steps import Acted, Drew
from merlion.poker.variants.variant import Variant


class PlayerView(Struct, frozen=True):
    """This is what everyone may know of one seat.

    `bet` is this street's total. `starting_stack` is the stack before posting. `up_cards` are
    those dealt face up in stud, which stay known after a fold.
    """

    seat: int
    starting_stack: int
    stack: int
    bet: int
    folded: bool
    up_cards: Cards = ()


class SeatView(Struct, frozen=True, kw_only=True):
    """This is all that the seat to act may know.

    `players` run from the button's left. `pot` counts this street's bets too. `cards` include the
    seat's own up cards, and `draws` have its own discards.
    """

    variant: Variant
    stakes: Stakes
    positions: Positions
    seat: int
    cards: Cards
    street: Street
    board: Cards
    pot: int
    players: tuple[PlayerView, ...]
    actions: tuple[Acted, ...]
    options: Options
    draws: tuple[Drew, ...] = ()
