"""This module decides which of a record's cards an export may give."""

from attrs import frozen

from merlion.history.record import HandRecord, RecordedAction
from merlion.poker import Move, Street
from merlion.poker.cards import Cards
from merlion.poker.visibility import visible_cards


@frozen
class Placing:
    """This is where an entrant finished in a tournament."""

    name: str
    place: int
    prize: int


@frozen
class RecordView:
    """This is a record as one reader may see it.

    A format takes hole cards from `cards` alone, never from the record.

    `dealt_cards` are those that the reader knew from the deal. For a tournament's hand, `room`
    tells its room from any other, and `placings` are of those who played no hand after it.
    """

    record: HandRecord
    cards: dict[int, Cards]
    dealt_cards: dict[int, Cards]
    room: str = ""
    placings: tuple[Placing, ...] = ()

    @classmethod
    def of_player(cls, record: HandRecord, player: int) -> "RecordView":
        seat = next((row.seat for row in record.seats if row.player == player), None)
        cards = cls.with_all_cards(record).cards
        return cls(record, visible_cards(cards, record.shown, seat), visible_cards(cards, (), seat))

    @classmethod
    def with_all_cards(cls, record: HandRecord) -> "RecordView":
        cards = {row.seat: row.cards for row in record.seats}
        return cls(record, cards, cards)

    @property
    def bet_sizes(self) -> tuple[int, int]:
        big_blind = self.record.blinds[1]
        return self.record.bet_sizes or (big_blind, 2 * big_blind)

    @property
    def streets(self) -> list[tuple[Street, Cards, list[RecordedAction]]]:
        """This lists each street that was dealt, with its new board cards and its betting."""
        board, actions = self.record.board, self.record.actions
        dealt = zip(Street, ((), board[:3], board[3:4], board[4:]), strict=True)
        return [
            (street, cards, [action for action in actions if action.street == street])
            for street, cards in dealt
            if cards or street == Street.PREFLOP
        ]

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
