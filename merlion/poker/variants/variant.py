"""A variant is data: its deck, forced bets, rounds, betting structure, rankings and titles."""

from enum import StrEnum, auto
from typing import ClassVar

from attrs import frozen

from merlion.poker.actions import Street
from merlion.poker.cards import DECK, Cards
from merlion.poker.ranking import HIGH, PAIRS, Ranking
from merlion.poker.stakes import Stakes

MIN_PLAYERS, MAX_PLAYERS = 2, 10


class Betting(StrEnum):
    """This is a betting structure."""

    NO_LIMIT = auto()
    POT_LIMIT = auto()
    FIXED_LIMIT = auto()


class ForcedBets(StrEnum):
    """This is how a pot is started. A bring-in comes with antes, and the up cards decide who opens.

    `BY_POSITION` takes the variant's own `blinds`.
    """

    BLINDS = auto()
    BRING_IN = auto()
    ANTES = auto()
    BY_POSITION = auto()


@frozen
class Round:
    """This is a round of betting, and the cards that come before it.

    Each live player gets `down` cards and then `up` cards, or takes a `draw`. In the first round,
    the variant's `hole_cards` are the cards dealt down. `opener` counts from the button's left.
    """

    name: str
    board: int = 0
    down: int = 0
    up: int = 0
    draw: bool = False
    is_big_bet: bool = False
    opener: int | None = None


FLOP_ROUNDS = (
    Round("preflop"),
    Round("flop", board=3),
    Round("turn", board=1, is_big_bet=True),
    Round("river", board=1, is_big_bet=True),
)


@frozen
class Variant:
    """This is the base class of the variants. Its rules are those of no-limit hold'em.

    With a `low_ranking`, each pot is halved between the two rankings. `summary` is the rules card
    that players see. `phh_code` and `tracker_title` name the variant in exported hands.
    """

    name: ClassVar[str] = ""
    title: ClassVar[str] = ""
    short_title: ClassVar[str] = ""
    summary: ClassVar[str] = ""
    phh_code: ClassVar[str] = ""
    tracker_title: ClassVar[str] = ""

    betting: ClassVar[Betting] = Betting.NO_LIMIT
    forced_bets: ClassVar[ForcedBets] = ForcedBets.BLINDS
    blinds: ClassVar[tuple[int, ...]] = ()
    deck: ClassVar[Cards] = DECK
    hole_cards: ClassVar[int] = 2
    rounds: ClassVar[tuple[Round, ...]] = FLOP_ROUNDS
    ranking: ClassVar[Ranking] = HIGH
    low_ranking: ClassVar[Ranking | None] = None
    max_seats: ClassVar[int] = MAX_PLAYERS
    usual_blinds: ClassVar[tuple[int, int]] = (50, 100)  # in a match between bots

    # These are added up from `rounds` for each subclass.
    board_cards: ClassVar[int] = 5
    _draws: ClassVar[int] = 0
    _later_cards: ClassVar[int] = 0

    def __init_subclass__(cls) -> None:
        cls.board_cards = sum(each.board for each in cls.rounds)
        cls._draws = sum(each.draw for each in cls.rounds)
        cls._later_cards = sum(each.down + each.up for each in cls.rounds)

    def deck_for(self, players: int) -> Cards:
        return self.deck

    def cards_needed(self, players: int) -> int:
        """Return the most cards that a hand can take from the deck, with one board."""
        each = self.hole_cards * (1 + self._draws) + self._later_cards
        return min(players * each + self.board_cards, len(self.deck_for(players)))

    def stakes_at(self, stakes: Stakes) -> Stakes:
        """Return what this variant is played for at a table with these stakes."""
        return stakes

    def strength(self, hole: Cards, board: Cards) -> int:
        """Rate a hand for the pot, or for its high half. The greater wins, even in lowball.

        Five-card hands need five cards, so a board of three will do in hold'em and Omaha.
        """
        return self.ranking.rate(hole, board)

    def low_strength(self, hole: Cards, board: Cards) -> int:
        """Rate a hand for the low half of a pot. The greater wins, and 0 has no claim."""
        return self.low_ranking.rate(hole, board) if self.low_ranking else 0

    def holding(self, hole: Cards, board: Cards) -> tuple[str, ...]:
        """Name a hand as it stands: the high, then any low. Before a flop there is no name."""
        if not hole or (self.board_cards and not board):
            return ()
        ranking = PAIRS if self.ranking is HIGH and len(hole + board) < 5 else self.ranking
        low = self.low_strength(hole, board)
        lows = (self.low_ranking.label(low),) if self.low_ranking and low else ()
        return (ranking.label(ranking.rate(hole, board)), *lows)

    def up_cards(self, cards: Cards) -> Cards:
        """Return those of a player's cards, in the order dealt, that were dealt face up."""
        up: Cards = ()
        dealt = self.hole_cards
        for each_round in self.rounds:
            dealt += each_round.down + each_round.up
            up += cards[dealt - each_round.up : dealt]
        return up

    def board_size(self, street: int) -> int:
        return sum(each_round.board for each_round in self.rounds[: street + 1])

    @property
    def has_draws(self) -> bool:
        return self._draws > 0

    @property
    def has_flop(self) -> bool:
        """True for the games with blinds, a flop, a turn and a river."""
        return self.rounds == FLOP_ROUNDS and self.forced_bets is ForcedBets.BLINDS

    @property
    def house_options(self) -> tuple[str, ...]:
        """These are the options that a cash table may have, by their keys in the config."""
        straddle = () if self.betting is Betting.FIXED_LIMIT else ("straddle",)
        return (*straddle, "run_twice", "bomb_pot_every") if self.has_flop else ()

    @property
    def is_holdem(self) -> bool:
        return self.has_flop and self.hole_cards == 2 and self.ranking is HIGH

    def least_bet(self, stakes: Stakes, street: Street) -> int:
        return stakes.min_bet

    def is_full_raise(self, increase: int, least_raise: int) -> bool:
        return increase >= least_raise

    @property
    def caps(self) -> tuple[int, ...] | None:
        """This is the number of bets allowed on each street, if there is a limit."""
        return None

    def raise_limit(self, least: int, pot_sized: int, all_in: int) -> int:
        """Return the most that a player may raise to, before their stack is counted."""
        return all_in


@frozen
class PotLimit(Variant):
    """This is the base class of the pot-limit variants."""

    betting = Betting.POT_LIMIT

    def raise_limit(self, least: int, pot_sized: int, all_in: int) -> int:
        return max(least, pot_sized)


@frozen
class FixedLimit(Variant):
    """This is the base class of the fixed-limit variants.

    `cap` is the bets allowed on a street, or on each in turn. The big blind is the first.
    """

    betting = Betting.FIXED_LIMIT
    usual_blinds = (5, 10)
    cap: int | tuple[int, ...] = 4

    def least_bet(self, stakes: Stakes, street: Street) -> int:
        return stakes.big_bet if self.rounds[street].is_big_bet else stakes.min_bet

    def is_full_raise(self, increase: int, least_raise: int) -> bool:
        return 2 * increase >= least_raise

    @property
    def caps(self) -> tuple[int, ...]:
        return (self.cap,) * len(self.rounds) if isinstance(self.cap, int) else self.cap

    def raise_limit(self, least: int, pot_sized: int, all_in: int) -> int:
        return least
