"""This module moves one hand of poker on, from the posts to the payout."""

from collections.abc import Iterable, Mapping, Sequence
from copy import copy
from typing import Any, Self

from mypy_extensions import mypyc_attr

from merlion.poker import dealing, posting
from merlion.poker.actions import Action, IllegalAction, Options, Street
from merlion.poker.betting import BettingRound
from merlion.poker.cards import Card, Cards
from merlion.poker.hand_rules import rules_for
from merlion.poker.moves import Move
from merlion.poker.opener import best_showing_position, bring_in_position
from merlion.poker.player import HandPlayer
from merlion.poker.positions import Positions, clockwise_from
from merlion.poker.pots import settle
from merlion.poker.showdown import Showdown
from merlion.poker.stakes import Stakes
from merlion.poker.steps import Acted, Dealt, Drew, Mucked, Posted, Result, Shown
from merlion.poker.variants.variant import MIN_PLAYERS, Variant
from merlion.poker.visibility import visible_draws
from merlion.poker.whole_numbers import whole_number


@mypyc_attr(allow_interpreted_subclasses=True, serializable=True)
class HandState:
    """This is the compiled base class of `Hand`, which documents its arguments."""

    def __init__(
        self,
        variant: Variant,
        stakes: Stakes,
        stacks: Mapping[Any, Any],
        positions: Positions,
        deck: Sequence[Card],
        *,
        competition: object = False,
        straddle: object = False,
        bomb_pot: int = 0,
        run_twice: Iterable[int] | None = None,
        posts: Sequence[Posted] | None = None,
        is_recorded: bool = False,
    ) -> None:
        chips = _checked_stacks(variant, stacks, positions)
        seats = list(chips)
        if (straddle or bomb_pot or run_twice is not None) and not variant.has_flop:
            raise ValueError(f"{variant.name} has no flop, and so no house options")
        if bomb_pot:
            stakes = stakes.with_only_an_ante(bomb_pot)
        self._rules = rules = rules_for(variant, stakes, len(seats))
        if straddle and rules.is_fixed_limit:
            raise ValueError(f"{variant.name} is fixed limit, and so has no straddle")

        self.variant = variant
        self.stakes = stakes = rules.stakes
        self.positions = positions
        self.starting_stacks = chips
        self.is_bomb_pot = bomb_pot > 0
        self.run_twice = set() if run_twice is None else set(run_twice)
        self.second_board: Cards = ()
        self.actions: list[Acted] = []
        self.result: Result | None = None

        self._competition_players = len(seats) if competition else 0
        self._deck = dealing.checked_deck(deck, rules, run_twice is not None, is_recorded)
        self._in_order = dealing.deal_in(self._deck, rules, chips)
        self._players = {player.seat: player for player in self._in_order}
        self.board = self._deck.take(rules.streets[0].board_cards)
        self._showdown = Showdown(variant, self._players)
        self._draws: list[Drew] = []
        self._to_draw: list[int] = []
        self._second_street = 0  # the next to be dealt again, if the hand is run twice

        if posts is not None:
            due = list(posts)
        elif bomb_pot:
            due = posting.antes_due(seats, bomb_pot)
        else:
            due = posting.posts_due(variant, stakes, positions, seats)
            if straddle and (post := posting.straddle_due(stakes, positions, chips)):
                due.append(post)
        self.posts = posting.take_posts(self._players, due, stakes.big_blind_ante)
        self._round = _first_round(self, due)
        if not bomb_pot:
            self._round.open()

    @property
    def actor(self) -> int | None:
        """This is the seat to act."""
        return self._round.actor

    @property
    def options(self) -> Options | None:
        return self._round.options

    @property
    def street(self) -> Street:
        return self._round.rules.street

    @property
    def pot(self) -> int:
        """This counts every chip put in, this street's bets too."""
        return self._round.pot

    @property
    def is_betting_over(self) -> bool:
        """True if nobody will be asked to act again, even to draw."""
        return _is_betting_over(self)

    def act(self, action: Action) -> Acted:
        """Play for the seat to act. Raises IllegalAction, and changes nothing, if it may not.

        At a draw, any action stands pat. That is returned as a check, but is not in `actions`.
        """
        if self._to_draw:
            return Acted(self.street, self.draw(()).seat, Move.CHECK, 0, 0)
        acted = self._round.act(action)
        self.actions.append(acted)
        return acted

    def draw(self, discards: Iterable[Card]) -> Drew:
        """Swap cards for the seat to act, and return what the table sees. Raises IllegalAction."""
        if not self._to_draw:
            raise IllegalAction("It is not time to draw.")
        cards, seat = tuple(discards), self._to_draw[0]
        drawn = dealing.draw(self._deck, self.variant, self._players[seat], cards)
        self._draws.append(Drew(self.street, self._to_draw.pop(0), len(cards), cards, drawn))
        _open_betting(self)
        return visible_draws(self._draws[-1:], None)[0]

    def advance(self) -> Dealt | Shown | Mucked | Result:
        """Take the dealer's next step: deal a street, turn a hand over, or pay."""
        if self._round.actor is not None or self.result is not None:
            raise IllegalAction("The dealer has nothing to do.")
        live = [player for player in self._in_order if not player.folded]
        if len(live) > 1:
            if not self._showdown.has_begun and _is_betting_over(self):
                _begin_showdown(self, live)
            if self._showdown.to_reveal:
                return self._showdown.reveal_next(self.board)
            if not self._round.rules.is_last:
                return _deal_street(self, live)
            if 0 < self._second_street < len(self._rules.streets):
                return _deal_second_board(self)
        boards = [self.board, self.second_board] if self.second_board else [self.board]
        self.result = settle(self._in_order, self._round.pot, self._showdown, boards)
        return self.result

    def copy(self) -> Self:
        """Return a hand that plays on from here by itself, with the same cards to come."""
        twin = copy(self)
        twin.actions, twin._draws = self.actions.copy(), self._draws.copy()
        twin.run_twice, twin._to_draw = self.run_twice.copy(), self._to_draw.copy()
        twin._in_order = [player.copy() for player in self._in_order]
        twin._players = {player.seat: player for player in twin._in_order}
        twin._deck = self._deck.copy()
        twin._round = self._round.copy(twin._players)
        twin._showdown = self._showdown.copy(twin._players)
        return twin


def _checked_stacks(
    variant: Variant, stacks: Mapping[Any, Any], positions: Positions
) -> dict[int, int]:
    """Return the stacks from the button's left, or raise ValueError."""
    if not MIN_PLAYERS <= len(stacks) <= variant.max_seats:
        span = f"{MIN_PLAYERS} to {variant.max_seats}"
        raise ValueError(f"a hand needs {span} players, not {len(stacks)}")
    chips = {}
    for seat in clockwise_from(positions.button, [whole_number(seat) for seat in stacks]):
        chips[seat] = stack = whole_number(stacks[seat])
        if stack < 1:
            raise ValueError("every player needs at least one chip")
    return chips


def _first_round(hand: HandState, due: list[Posted]) -> BettingRound:
    rules, players = hand._rules, hand._in_order
    price = bets = shortfall = first = 0
    for post in due:
        if post.kind is not posting.ANTE:
            player, amount = hand._players[post.seat], post.amount
            price, shortfall = max(price, amount), shortfall + amount - player.bet
            if post.kind is posting.STRADDLE or player.seat == hand.positions.big_blind:
                first = players.index(player) + 1
            bets = bets + 1 if post.kind is posting.STRADDLE else bets or 1
    if rules.is_stud:
        first = bring_in_position(hand.variant, players)
    betting = _new_round(hand, 0, players, first, sum([post.amount for post in hand.posts]))
    if rules.is_stud:
        betting.set_bring_in(hand.stakes.bring_in)
    elif not rules.is_fixed_limit:
        betting.set_blinds(price, bets, price, shortfall)
    else:
        least_raise = hand.stakes.big_blind if rules.has_blinds and price else 0
        betting.set_blinds(price, bets, least_raise, shortfall)
    return betting


def _new_round(
    hand: HandState, number: int, live: list[HandPlayer], first: int, pot: int
) -> BettingRound:
    street = hand._rules.streets[number]
    if street.opener is not None:
        first = len([player for player in hand._in_order[: street.opener] if not player.folded])
    order = live[first:] + live[:first] if first else live
    return BettingRound(hand._rules, street, order, pot, hand._competition_players)


def _open_betting(hand: HandState) -> None:
    """Ask the next player to draw, or open the street's betting once all have."""
    if hand._to_draw:
        player = hand._players[hand._to_draw[0]]
        hand._round.actor = player.seat
        hand._round.options = Options(0, None, 0, player.stack, False, len(player.cards))
    else:
        hand._round.open()


def _is_betting_over(hand: HandState) -> bool:
    betting = hand._round
    if betting.actor is not None:
        return False
    if betting.rules.is_last or betting.players_with_chips > 1:
        return betting.rules.is_last
    is_contested = len([player for player in betting.players if not player.folded]) > 1
    return not (is_contested and betting.rules.has_later_draw)


def _deal_street(hand: HandState, live: list[HandPlayer]) -> Dealt:
    street = hand._rules.streets[hand._round.rules.number + 1]
    hand.board += dealing.deal_round(hand._deck, hand._rules, street, live)
    for player in hand._in_order:
        player.bet, player.acted_at = 0, -1
    first = best_showing_position(hand.variant, live) if hand._rules.is_stud else 0
    hand._round = _new_round(hand, street.number, live, first, hand._round.pot)
    if street.has_draw:
        hand._to_draw = [player.seat for player in live]
    _open_betting(hand)
    return Dealt(hand.board)


def _begin_showdown(hand: HandState, live: list[HandPlayer]) -> None:
    order = hand._round.players if hand._rules.is_stud else live
    seats = [player.seat for player in order if not player.folded]
    aggressor = hand._round.aggressor
    first = seats.index(aggressor) if aggressor is not None and aggressor in seats else 0
    all_must_show = hand._competition_players > 0 or not all(player.stack for player in live)
    hand._showdown.begin(seats[first:] + seats[:first], all_must_show)
    if hand.run_twice and hand.run_twice.issuperset(seats):
        to_come = hand.variant.board_cards - len(hand.board)
        if 0 < 2 * to_come <= len(hand._deck.cards) - hand._deck.dealt:
            hand._second_street = hand._round.rules.number + 1


def _deal_second_board(hand: HandState) -> Dealt:
    street = hand._second_street
    shared = hand.second_board or hand.board[: hand.variant.board_size(street - 1)]
    hand.second_board = shared + hand._deck.take(hand._rules.streets[street].board_cards)
    hand._second_street += 1
    return Dealt(hand.board, hand.second_board)
