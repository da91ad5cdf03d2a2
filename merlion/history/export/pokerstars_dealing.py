"""This module writes the lines of PokerStars' text that start a street and deal its cards."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from merlion.history.export.view import RecordView, StreetView
from merlion.poker import Drew
from merlion.poker.cards import UNKNOWN, Cards
from merlion.poker.dealing import cards_kept


class StreetWords(NamedTuple):
    """These are a street's heading, if it has one, and how the summary says who folded on it."""

    heading: str
    fold: str


_WORDS = {
    "preflop": StreetWords("HOLE CARDS", "before Flop"),
    "third street": StreetWords("3rd STREET", "on the 3rd Street"),
    "fourth street": StreetWords("4th STREET", "on the 4th Street"),
    "fifth street": StreetWords("5th STREET", "on the 5th Street"),
    "sixth street": StreetWords("6th STREET", "on the 6th Street"),
    "seventh street": StreetWords("RIVER", "on the River"),
    "predraw": StreetWords("DEALING HANDS", "before the Draw"),
    "draw": StreetWords("", "after the Draw"),
    "first draw": StreetWords("FIRST DRAW", "after the 1st Draw"),
    "second draw": StreetWords("SECOND DRAW", "after the 2nd Draw"),
    "third draw": StreetWords("THIRD DRAW", "after the 3rd Draw"),
}


def street_words(name: str) -> StreetWords:
    return _WORDS.get(name) or StreetWords(name.upper(), f"on the {name.title()}")


def bracketed(*groups: Cards) -> str:
    return " ".join(f"[{' '.join(cards)}]" for cards in groups if cards)


class DealingWriter:
    """This writes one hand's streets in order, since each line repeats the cards before it."""

    def __init__(self, view: RecordView, names: Mapping[int, str]) -> None:
        self._view = view
        self._names = names
        self._board: Cards = ()
        self._seen: dict[int, Cards] = dict.fromkeys(names, ())

    def street(self, street: StreetView) -> Iterator[str]:
        if heading := street_words(street.name).heading:
            is_run_twice = self._view.record.second_board and self._is_after_the_betting(street)
            cards = bracketed(self._board, street.board) if street.board else ""
            yield f"*** {'FIRST ' if is_run_twice else ''}{heading} *** {cards}".rstrip()
        self._board += street.board
        for seat, dealt in street.dealt.items():
            yield from self._deal(seat, tuple(card for card in dealt if card != UNKNOWN))
        for draw in street.draws:
            yield from self._draw(draw)

    def second_board(self) -> Iterator[str]:
        board, count = self._view.record.second_board, 0
        for street in self._view.streets() if board else ():
            earlier, count = board[:count], count + len(street.board)
            if self._is_after_the_betting(street):
                cards = bracketed(earlier, board[len(earlier) : count])
                yield f"*** SECOND {street_words(street.name).heading} *** {cards}"

    def _is_after_the_betting(self, street: StreetView) -> bool:
        return street.street > self._view.last_betting

    def _deal(self, seat: int, cards: Cards) -> Iterator[str]:
        if cards:
            yield f"Dealt to {self._names[seat]} {bracketed(self._seen[seat], cards)}"
            self._seen[seat] += cards

    def _draw(self, draw: Drew) -> Iterator[str]:
        name, cards = self._names[draw.seat], f"{draw.count} card{'s' * (draw.count > 1)}"
        if draw.count:
            yield f"{name}: discards {cards} {bracketed(draw.discards)}".rstrip()
            self._seen[draw.seat] = cards_kept(self._seen[draw.seat], draw.discards)
            yield from self._deal(draw.seat, draw.drawn)
        elif self._seen[draw.seat]:
            yield f"{name}: stands pat on {bracketed(self._seen[draw.seat])}"
        else:
            yield f"{name}: stands pat"
