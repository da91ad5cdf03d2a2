"""This module decides which of a record's cards an export may give."""

from collections.abc import Iterator
from itertools import islice

from attrs import frozen

from merlion.history.record import HandRecord, RecordedAction, RecordedSeat
from merlion.poker import Drew, Move, Street
from merlion.poker.actions import STREETS
from merlion.poker.cards import UNKNOWN, Cards
from merlion.poker.dealing import cards_kept, in_order
from merlion.poker.visibility import visible_cards, visible_draws


@frozen
class Placing:
    """This is where an entrant finished in a tournament."""

    name: str
    place: int
    prize: int


@frozen
class StreetView:
    """This is a street as one reader saw it, with the new cards of each seat and of the board.

    A card `dealt` out of their sight is unknown, and so is absent from `draws`.
    """

    street: Street
    name: str
    dealt: dict[int, Cards]
    board: Cards
    draws: list[Drew]
    actions: list[RecordedAction]


@frozen
class RecordView:
    """This is a record as one reader may see it.

    A format takes players' cards from `cards` and `streets` alone, never from the record. `cards`
    are the whole hands as they ended, and `draws` have only the cards that the reader saw.

    `own_seats` are those whose cards the reader knew from the deal. For a tournament's hand, `room`
    tells its room from any other, and `placings` are of those who played no hand after it.
    """

    record: HandRecord
    cards: dict[int, Cards]
    draws: tuple[Drew, ...]
    own_seats: tuple[int, ...]
    room: str = ""
    placings: tuple[Placing, ...] = ()

    @classmethod
    def of_player(cls, record: HandRecord, player: int) -> "RecordView":
        seat = next((row.seat for row in record.seats if row.player == player), None)
        whole = cls.with_all_cards(record)
        cards = visible_cards(whole.cards, record.shown, seat)
        return cls(record, cards, visible_draws(whole.draws, seat), () if seat is None else (seat,))

    @classmethod
    def with_all_cards(cls, record: HandRecord) -> "RecordView":
        cards = {row.seat: row.cards for row in record.seats}
        return cls(record, cards, tuple(record.all_draws), tuple(cards))

    @property
    def bet_sizes(self) -> tuple[int, int]:
        big_blind = self.record.blinds[1]
        return self.record.bet_sizes or (big_blind, 2 * big_blind)

    def streets(self, *, with_shown_cards: bool = False) -> Iterator[StreetView]:
        """Yield each street that was dealt.

        `with_shown_cards` fills in the hands that were shown later, except in a draw game, where
        that would tell which cards were kept.
        """
        record, variant = self.record, self.record.rules
        known = self.cards if with_shown_cards and not variant.has_draws else self.own_seats
        hands = {row.seat: iter(self._dealt_to(row, row.seat in known)) for row in record.seats}
        board = iter(record.board)
        for street, each in zip(STREETS[: record.street + 1], variant.rounds, strict=False):
            count = each.up + (each.down if street else variant.hole_cards)
            dealt = {seat: tuple(islice(cards, count)) for seat, cards in hands.items()}
            # The last street takes what is left, which in stud is a card shared by everyone.
            new_board = islice(board, None if street == record.street else each.board)
            yield StreetView(
                street,
                each.name,
                {seat: cards for seat, cards in dealt.items() if cards},
                tuple(new_board),
                [draw for draw in self.draws if draw.street == street],
                [action for action in record.actions if action.street == street],
            )

    @property
    def last_betting(self) -> Street:
        return self.record.actions[-1].street if self.record.actions else Street.PREFLOP

    @property
    def folded_on(self) -> dict[int, Street]:
        return {a.seat: a.street for a in self.record.actions if a.move == Move.FOLD}

    @property
    def showdown(self) -> list[int]:
        """These are the seats that showed, in order, and then those that mucked."""
        done = {*self.folded_on, *self.record.shown}
        mucked = [row.seat for row in self.record.seats if row.seat not in done]
        return [*self.record.shown, *mucked] if self.record.shown else []

    def _dealt_to(self, row: RecordedSeat, is_known: bool) -> Cards:
        """Return a seat's cards in the order dealt, before any draw."""
        variant, cards = self.record.rules, row.cards
        if not is_known:
            return tuple(card if card in variant.up_cards(cards) else UNKNOWN for card in cards)
        for draw in reversed(self.draws):
            if draw.seat == row.seat:
                cards = in_order(cards_kept(cards, draw.drawn) + draw.discards, variant)
        return cards
