"""This module works out the deck that deals a recorded hand.

A file may deal a card as unknown, and name it later in a discard or a show. So all its steps are
read for their cards before any is played.
"""

from collections import Counter
from collections.abc import Iterator
from itertools import islice

from merlion.history.replay.script import BadHand, DealBoard, DealHole, Discard, Fold, HandScript
from merlion.poker import Shown
from merlion.poker.cards import UNKNOWN, Card, Cards


class SeatCards:
    """These are all the cards `dealt` to one seat, in order, and its `discards` at each draw."""

    def __init__(self) -> None:
        self.dealt: list[Card] = []
        self.discards: list[Cards] = []
        self.has_folded = False
        self.has_shown = False
        self.has_withheld = False
        self._held: list[int] = []  # indexes into `dealt`

    @property
    def held(self) -> list[Card]:
        return [self.dealt[at] for at in self._held]

    @property
    def is_unshown(self) -> bool:
        """True if the seat had its turn to show, and kept a card hidden to the end."""
        if self.has_shown:
            return UNKNOWN in self.held
        return self.has_withheld

    def deal(self, cards: Cards) -> None:
        self._held += range(len(self.dealt), len(self.dealt) + len(cards))
        self.dealt += cards

    def discard(self, cards: Cards) -> None:
        self._learn(cards)
        for card in cards:
            if card not in self.held:
                raise ValueError("these are not the cards that were dealt")
            del self._held[self.held.index(card)]
        self.discards.append(cards)

    def show(self, cards: Cards) -> None:
        self._learn(cards)
        if UNKNOWN in cards:
            self.has_withheld = True
        else:
            self.has_shown = True

    def _learn(self, cards: Cards) -> None:
        for card in cards:
            if card != UNKNOWN and card not in self.held:
                if UNKNOWN not in self.held:
                    raise ValueError("these are not the cards that were dealt")
                self.dealt[self._held[self.held.index(UNKNOWN)]] = card


class RecordedCards:
    """These are a script's cards, by seat and on the board. Raises BadHand if they conflict."""

    def __init__(self, script: HandScript) -> None:
        self.seats = {seat: SeatCards() for seat in script.stacks}
        self._script = script
        self._board: list[Card] = []
        for text, step in script.steps:
            try:
                match step:
                    case DealHole(seat, cards):
                        self.seats[seat].deal(cards)
                    case Discard(seat, cards):
                        self.seats[seat].discard(cards)
                    case Shown(seat, cards):
                        self.seats[seat].show(cards)
                    case Fold(seat):
                        self.seats[seat].has_folded = True
                    case DealBoard(cards):
                        if UNKNOWN in cards:
                            raise ValueError("board cards must be known")
                        self._board += cards
            except ValueError as error:
                raise BadHand(f"{text!r}: {error}") from error

    def deck(self) -> list[Card]:
        """Return the cards in the order in which the engine deals them.

        Unknown cards follow, so that a hand with too few is refused at the step that lacks one.
        """
        variant, second_board = self._script.variant, self._script.second_board
        dealt_again = [card for card in second_board if card not in self._board]
        deck = [*self._in_dealing_order(), *dealt_again]
        if variant.has_draws:
            # Discards come round again once the deck, less a burn card a round, has run out.
            is_reshuffled = len(deck) + len(variant.rounds) > len(variant.deck)
            live = [c for seat in self.seats.values() if not seat.has_folded for c in seat.held]
            for card, count in Counter(live if is_reshuffled else deck).items():
                if count > 1 and card != UNKNOWN:
                    raise BadHand(f"{card} is dealt twice")
        return deck + [UNKNOWN] * variant.cards_needed(len(self.seats))

    def _in_dealing_order(self) -> Iterator[Card]:
        variant, board = self._script.variant, iter(self._board)
        seats = [(iter(seat.dealt), iter(seat.discards)) for seat in self.seats.values()]
        for number, each in enumerate(variant.rounds):
            count = each.up + (each.down if number else variant.hole_cards)
            for dealt, discards in seats:
                yield from islice(dealt, len(next(discards, ())) if each.draw else count)
            yield from islice(board, each.board)
        yield from board  # Stud has a shared card when the deck is short.
