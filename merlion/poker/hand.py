"""This module plays one hand of poker, from the posts to the payout."""

from collections.abc import Mapping, Sequence

from merlion.poker.actions import Action, IllegalAction, Options, Street
from merlion.poker.betting import BettingRound
from merlion.poker.cards import DECK, UNKNOWN, Card, Cards
from merlion.poker.player import HandPlayer
from merlion.poker.positions import Positions, clockwise_from
from merlion.poker.posting import blind_shortfall, post_forced_bets
from merlion.poker.pots import settle
from merlion.poker.showdown import Showdown
from merlion.poker.stakes import Stakes
from merlion.poker.steps import Acted, Dealt, Mucked, Result, Shown
from merlion.poker.variants import BOARD_CARDS, Variant
from merlion.poker.view import PlayerView, SeatView
from merlion.poker.visibility import visible_cards

MIN_PLAYERS, MAX_PLAYERS = 2, 10

_REAL_CARDS = frozenset(DECK)
_STREET_AFTER = {0: (Street.FLOP, 3), 3: (Street.TURN, 4), 4: (Street.RIVER, 5)}


class Hand:
    """This is one hand of poker.

    Call `act` while there is an `actor`, and `advance` while there is none, up to a `result`.

    `stacks` maps seat numbers to chips. Each seat, from the button's left, takes all its hole
    cards from the top of `deck`, and the next five are the board.

    With `competition`, the customs of the Annual Computer Poker Competition apply: every live
    hand is shown, a fold with nothing to call is a check, any raise reopens the betting, and a
    street holds 64 actions at most.
    """

    def __init__(
        self,
        variant: Variant,
        stakes: Stakes,
        stacks: Mapping[int, int],
        positions: Positions,
        deck: Sequence[Card],
        *,
        competition: bool = False,
    ) -> None:
        _check_seating(stacks, positions)
        cards = _top_cards(deck, variant.cards_needed(len(stacks)))
        seats = clockwise_from(positions.button, stacks)
        size = variant.hole_cards

        self.variant = variant
        self.stakes = stakes
        self.positions = positions
        self.starting_stacks = {seat: stacks[seat] for seat in seats}
        self.board: Cards = ()
        self.actions: list[Acted] = []
        self.result: Result | None = None

        self._players = {seat: HandPlayer(seat, stacks[seat]) for seat in seats}
        self._hole_cards = {seat: cards[n * size : (n + 1) * size] for n, seat in enumerate(seats)}
        self._competition_players = len(seats) if competition else 0
        self._whole_board = cards[-BOARD_CARDS:]
        self._showdown = Showdown(variant, self._hole_cards, self._whole_board)

        self.posts = post_forced_bets(self._players, stakes, positions)
        self._round = BettingRound(
            variant,
            Street.PREFLOP,
            [self._players[seat] for seat in clockwise_from(positions.big_blind, seats)],
            least_bet=variant.least_bet(stakes, Street.PREFLOP),
            pot=sum([post.amount for post in self.posts]),
            price=stakes.big_blind,
            shortfall=blind_shortfall(self._players, stakes, positions),
            competition_players=self._competition_players,
        )

    @property
    def actor(self) -> int | None:
        """This is the seat to act."""
        return self._round.actor

    @property
    def options(self) -> Options | None:
        return self._round.options

    @property
    def street(self) -> Street:
        return self._round.street

    @property
    def pot(self) -> int:
        """This counts every chip put in, this street's bets too."""
        return self._round.pot

    @property
    def shown(self) -> tuple[int, ...]:
        """These are the seats whose cards are face up, in the order shown."""
        return tuple(self._showdown.shown)

    @property
    def mucked(self) -> tuple[int, ...]:
        """These are the seats that gave up their cards unseen at the showdown."""
        return tuple(self._showdown.mucked)

    @property
    def is_betting_over(self) -> bool:
        """True if nobody will be asked to act again."""
        betting = self._round
        return betting.actor is None and (
            betting.street == Street.RIVER or betting.players_with_chips < 2
        )

    def player(self, seat: int) -> PlayerView:
        """Return a seat's chips as the betting left them. Winnings are in `result`."""
        player = self._players[seat]
        return PlayerView(seat, self.starting_stacks[seat], player.stack, player.bet, player.folded)

    def stack(self, seat: int) -> int:
        return self._players[seat].stack

    def is_facing_a_bet(self, seat: int) -> bool:
        """True if a seat that can still act would have to pay to stay in, as things stand."""
        player = self._players[seat]
        can_act = self.actor is not None and player.stack > 0 and not player.folded
        return can_act and player.bet < self._round.price

    def cards_seen_by(self, viewer: int | None) -> dict[int, Cards]:
        """Return the hole cards that a seat may see, by seat. A spectator is None."""
        return visible_cards(self._hole_cards, self._showdown.shown, viewer)

    def view(self) -> SeatView:
        """Return all that the seat to act may know."""
        seat, options = self.actor, self.options
        if seat is None or options is None:
            raise IllegalAction("It is nobody's turn.")
        return SeatView(
            variant=self.variant,
            stakes=self.stakes,
            positions=self.positions,
            seat=seat,
            cards=self.cards_seen_by(seat)[seat],
            street=self.street,
            board=self.board,
            pot=self.pot,
            players=tuple(map(self.player, self._players)),
            actions=tuple(self.actions),
            options=options,
        )

    def act(self, action: Action) -> Acted:
        """Play for the seat to act. Raises IllegalAction, and changes nothing, if it may not."""
        acted = self._round.act(action)
        self.actions.append(acted)
        return acted

    def muck(self, seat: int) -> None:
        """Give up a seat's claim at the showdown, as a player in a recorded hand may have."""
        if not self.is_betting_over or self.result or self._players[seat].folded:
            raise IllegalAction("Only a live hand can be mucked, once the betting is over.")
        if seat not in self._showdown.mucked:
            self._showdown.mucked.append(seat)

    def advance(self) -> Dealt | Shown | Mucked | Result:
        """Take the dealer's next step: deal a street, turn a hand over, or pay."""
        if self._round.actor is not None or self.result:
            raise IllegalAction("The dealer has nothing to do.")
        live = [player for player in self._players.values() if not player.folded]
        if len(live) > 1:
            if self.is_betting_over and not self._showdown.has_begun:
                self._begin_showdown(live)
            if self._showdown.to_reveal:
                return self._showdown.reveal_next()
            if len(self.board) < BOARD_CARDS:
                return self._deal_street(live)
        self.result = settle(list(self._players.values()), self.pot, self._showdown.judge)
        return self.result

    def _begin_showdown(self, live: list[HandPlayer]) -> None:
        seats = [player.seat for player in live]
        aggressor = self._round.aggressor
        first = seats.index(aggressor) if aggressor in seats else 0
        all_must_show = bool(self._competition_players) or not all(player.stack for player in live)
        self._showdown.begin(seats[first:] + seats[:first], all_must_show=all_must_show)

    def _deal_street(self, live: list[HandPlayer]) -> Dealt:
        street, size = _STREET_AFTER[len(self.board)]
        self.board = self._whole_board[:size]
        for player in self._players.values():
            player.bet = 0
            player.acted_at = None
        self._round = BettingRound(
            self.variant,
            street,
            live,
            least_bet=self.variant.least_bet(self.stakes, street),
            pot=self.pot,
            competition_players=self._competition_players,
        )
        return Dealt(self.board)


def _check_seating(stacks: Mapping[int, int], positions: Positions) -> None:
    if not MIN_PLAYERS <= len(stacks) <= MAX_PLAYERS:
        raise ValueError(f"a hand needs {MIN_PLAYERS} to {MAX_PLAYERS} players, not {len(stacks)}")
    if min(stacks.values()) < 1:
        raise ValueError("every player needs at least one chip")
    if positions.big_blind not in stacks or positions.big_blind == positions.small_blind:
        raise ValueError("the big blind must be dealt in, on a seat of its own")


def _top_cards(deck: Sequence[Card], count: int) -> Cards:
    cards = tuple(deck[:count])
    if len(cards) < count:
        raise ValueError(f"the hand needs {count} cards, not {len(cards)}")
    if len(_REAL_CARDS.intersection(cards)) + cards.count(UNKNOWN) < count:
        odd = next(c for c in cards if c != UNKNOWN and (c not in DECK or cards.count(c) > 1))
        raise ValueError(f"{odd} is dealt twice" if odd in DECK else f"{odd!r} is not a card")
    return cards
