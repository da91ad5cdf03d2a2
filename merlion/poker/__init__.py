"""This package has the rules of one hand of poker, with no clocks, names or I/O.

The names in `__all__` are public, and later releases keep them working. The modules behind
them are internal.
"""

from merlion.poker.actions import (
    CALL,
    CHECK,
    FOLD,
    SEVENTH_STREET,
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
from merlion.poker.steps import (
    Acted,
    Dealt,
    Drew,
    Mucked,
    Posted,
    PostKind,
    Pot,
    PotPart,
    Result,
    Share,
    Shown,
)
from merlion.poker.variants import variant_named
from merlion.poker.variants.draw import Badugi, SingleDraw, TripleDraw
from merlion.poker.variants.holdem import FixedLimitHoldem, NoLimitHoldem, ShortDeckHoldem
from merlion.poker.variants.omaha import (
    FixedLimitOmahaHiLo,
    PotLimitFiveCardOmaha,
    PotLimitOmaha,
    PotLimitOmahaHiLo,
)
from merlion.poker.variants.small_games import Kuhn, Leduc
from merlion.poker.variants.stud import Razz, SevenCardStud, SevenCardStudHiLo
from merlion.poker.variants.variant import Variant
from merlion.poker.view import PlayerView, SeatView

__all__ = [
    "CALL",
    "CHECK",
    "FOLD",
    "SEVENTH_STREET",
    "Acted",
    "Action",
    "Badugi",
    "Dealt",
    "Drew",
    "FixedLimitHoldem",
    "FixedLimitOmahaHiLo",
    "Hand",
    "IllegalAction",
    "Kuhn",
    "Leduc",
    "Move",
    "Mucked",
    "NoLimitHoldem",
    "Options",
    "PlayerView",
    "Positions",
    "PostKind",
    "Posted",
    "Pot",
    "PotLimitFiveCardOmaha",
    "PotLimitOmaha",
    "PotLimitOmahaHiLo",
    "PotPart",
    "Razz",
    "Result",
    "SeatView",
    "SevenCardStud",
    "SevenCardStudHiLo",
    "Share",
    "ShortDeckHoldem",
    "Shown",
    "SingleDraw",
    "Stakes",
    "Street",
    "TripleDraw",
    "Variant",
    "parse_cards",
    "raise_to",
    "shuffled_deck",
    "variant_named",
]
