"""These are the hold'em games, with two hole cards and a board of five."""

from merlion.poker.cards import deck_of
from merlion.poker.ranking import SHORT_DECK
from merlion.poker.variants.variant import FixedLimit, Variant

BOARD_CARDS = 5
_SUMMARY = "Make the best five cards from your two and the five on the board."


class NoLimitHoldem(Variant):
    """This is no-limit Texas hold'em."""

    name = "nlhe"
    title = "No-limit hold'em"
    short_title = "No-limit"
    summary = _SUMMARY
    phh_code = "NT"
    tracker_title = "Hold'em No Limit"


class FixedLimitHoldem(FixedLimit):
    """This is fixed-limit hold'em."""

    name = "flhe"
    title = "Fixed-limit hold'em"
    short_title = "Limit"
    summary = _SUMMARY
    phh_code = "FT"
    tracker_title = "Hold'em Limit"


class ShortDeckHoldem(Variant):
    """This is no-limit hold'em with the 36 cards from six to ace."""

    name = "short"
    title = "Short-deck hold'em"
    short_title = "Short deck"
    summary = (
        f"{_SUMMARY} The deck runs from six to ace. A flush beats a full house, and A-6-7-8-9 is "
        "the lowest straight."
    )
    phh_code = "NS"
    tracker_title = "6+ Hold'em No Limit"
    deck = deck_of(ranks=9)
    ranking = SHORT_DECK
