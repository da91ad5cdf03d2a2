"""This package says how good a hand is, and what it is called.

Every ranking rates a hand as a positive number, of which the greater wins. That is so of lows too.
"""

from collections.abc import Callable

from attrs import frozen

from merlion.poker.cards import Cards
from merlion.poker.ranking import high, low, pairs


@frozen
class Ranking:
    """This is one way to compare hands.

    `rate` takes hole cards and a board, and gives 0 where they make no hand that counts. `label`
    names what it gave.
    """

    name: str
    rate: Callable[[Cards, Cards], int]
    label: Callable[[int], str]
    aces_are_low: bool = False


HIGH = Ranking("high", high.high_strength, high.label)
OMAHA_HIGH = Ranking("omaha_high", high.omaha_strength, high.label)
SHORT_DECK = Ranking("short_deck", high.short_deck_strength, high.short_deck_label)
PAIRS = Ranking("pairs", pairs.pairs_strength, pairs.label)
ACE_TO_FIVE = Ranking("ace_to_five", low.ace_to_five, low.ace_to_five_label, aces_are_low=True)
DEUCE_TO_SEVEN = Ranking("deuce_to_seven", low.deuce_to_seven, low.deuce_to_seven_label)
BADUGI = Ranking("badugi", low.badugi, low.badugi_label, aces_are_low=True)
EIGHT_OR_BETTER = Ranking("eight_or_better", low.eight_or_better, low.eight_or_better_label)
OMAHA_EIGHT = Ranking("omaha_eight_or_better", low.omaha_eight, low.eight_or_better_label)
