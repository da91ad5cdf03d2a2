"""This package has the rules of one hand of poker, with no clocks, names or I/O.

The names in `__all__` are public, and later releases keep them working. The modules behind
them are internal.
"""

from merlion.poker.actions import (
    CALL,
    CHECK,
    FOLD,
    Action,
    IllegalAction,
    Move,
    Options,
    Street,
    raise_to,
)
from merlion.poker.cards import parse_cards
from merlion.poker.deck import shuffled_deck
from merlion.poker.hand import Hand
from merlion.poker.positions import Positions
from merlion.poker.stakes import Stakes
from merlion.poker.steps import Acted, Dealt, Mucked, Posted, PostKind, Pot, Result, Share, Shown
from merlion.poker.variants import FixedLimitHoldem, NoLimitHoldem, PotLimitOmaha, Variant
from merlion.poker.view import PlayerView, SeatView

__all__ = [
    "CALL",
    "CHECK",
    "FOLD",
    "Acted",
    "Action",
    "Dealt",
    "FixedLimitHoldem",
    "Hand",
    "IllegalAction",
    "Move",
    "Mucked",
    "NoLimitHoldem",
    "Options",
    "PlayerView",
    "Positions",
    "PostKind",
    "Posted",
    "Pot",
    "PotLimitOmaha",
    "Result",
    "SeatView",
    "Share",
    "Shown",
    "Stakes",
    "Street",
    "Variant",
    "parse_cards",
    "raise_to",
    "shuffled_deck",
]
