"""These are the draw games, in which players swap cards that nobody else sees."""

from merlion.poker.ranking import BADUGI, DEUCE_TO_SEVEN
from merlion.poker.variants.variant import FixedLimit, Round, Variant

_DEUCE_TO_SEVEN = (
    "The lowest hand wins. Aces are high, and straights and flushes count against you, so "
    "7-5-4-3-2 in mixed suits is best."
)
_THREE_DRAWS = (
    Round("predraw"),
    Round("first draw", draw=True),
    Round("second draw", draw=True, is_big_bet=True),
    Round("third draw", draw=True, is_big_bet=True),
)


class SingleDraw(Variant):
    """This is no-limit deuce-to-seven lowball, with one draw."""

    name = "single_draw"
    title = "No-limit 2-7 single draw"
    short_title = "Single draw"
    summary = f"You get five cards, and may swap any of them once. {_DEUCE_TO_SEVEN}"
    phh_code = "N2L1D"
    tracker_title = "Single Draw 2-7 Lowball No Limit"
    hole_cards = 5
    rounds = (Round("predraw"), Round("draw", draw=True))
    ranking = DEUCE_TO_SEVEN
    max_seats = 7


class TripleDraw(FixedLimit):
    """This is fixed-limit deuce-to-seven lowball, with three draws."""

    name = "triple_draw"
    title = "2-7 triple draw"
    short_title = "Triple draw"
    summary = f"You get five cards, and may swap any of them three times. {_DEUCE_TO_SEVEN}"
    phh_code = "F2L3D"
    tracker_title = "Triple Draw 2-7 Lowball Limit"
    hole_cards = 5
    rounds = _THREE_DRAWS
    ranking = DEUCE_TO_SEVEN
    max_seats = 6


class Badugi(FixedLimit):
    """This is fixed-limit badugi, with four cards and three draws."""

    name = "badugi"
    title = "Badugi"
    short_title = "Badugi"
    summary = (
        "You get four cards, and may swap any of them three times. Only cards of different ranks "
        "and suits count. The most cards win, and then the lowest. Aces are low, so 4-3-2-A in "
        "four suits is best."
    )
    phh_code = "FB"
    tracker_title = "Badugi Limit"
    hole_cards = 4
    rounds = _THREE_DRAWS
    ranking = BADUGI
    max_seats = 8
