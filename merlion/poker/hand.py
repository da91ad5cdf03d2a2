"""This module plays one hand of poker, from the posts to the payout."""

from collections.abc import Iterable, Mapping, Sequence
from copy import copy
from typing import Final, SupportsInt

from mypy_extensions import mypyc_attr

from merlion.poker import dealing, posting
from merlion.poker.actions import STREETS, Action, IllegalAction, Move, Options, Street
from merlion.poker.betting import BettingRound
from merlion.poker.cards import Card, Cards
from merlion.poker.opener import best_showing_position, bring_in_position
from merlion.poker.player import HandPlayer
from merlion.poker.positions import Positions, clockwise_from
from merlion.poker.pots import settle
from merlion.poker.showdown import Showdown
from merlion.poker.stakes import Stakes
from merlion.poker.steps import Acted, Dealt, Drew, Mucked, Posted, Result, Shown
from merlion.poker.variants.variant import MIN_PLAYERS, Betting, ForcedBets, Round, Variant
from merlion.poker.view import PlayerView, SeatView
from merlion.poker.visibility import visible_cards, visible_draws

_BLINDS: Final = ForcedBets.BLINDS
_BRING_IN: Final = ForcedBets.BRING_IN
_FIXED_LIMIT: Final = Betting.FIXED_LIMIT


@mypyc_attr(allow_interpreted_subclasses=True, serializable=True)
class Hand:
    """This is one hand of poker.

    Call `act` while there is an `actor`, and `advance` while there is none, up to a `result`. While
    `options.draw` is set, the actor may `draw` instead.

    `stacks` maps seat numbers to chips. Each seat, from the button's left, takes all its first
    cards from the top of `deck`. Every later card is the next, with none burnt.

    With `competition`, the customs of the Annual Computer Poker Competition apply: every live
    hand is shown, a fold with nothing to call is a check, any raise reopens the betting, and a
    street holds 64 actions at most.

    The house options are for the games with a flop. With `straddle`, the seat left of the big
    blind straddles if it can. A `bomb_pot` is an ante in place of the blinds and the first round.
    `run_twice` has the seats that will deal two boards, from as many more cards as `deck` holds.

    A recorded hand may list its own forced bets as `posts`. Its deck `is_recorded` if it has just
    the cards that were dealt, in that order.
    """

    def __init__(
        self,
        variant: Variant,
        stakes: Stakes,
        stacks: Mapping[int, int],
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
        if straddle and variant.betting is _FIXED_LIMIT:
            raise ValueError(f"{variant.name} is fixed limit, and so has no straddle")
        if bomb_pot:
            stakes = stakes.with_only_an_ante(bomb_pot)

        self.variant = variant
        self.stakes = stakes = variant.stakes_at(stakes)
        self.positions = positions
        self.starting_stacks = chips
        self.is_bomb_pot = bomb_pot > 0
        self.run_twice = set() if run_twice is None else set(run_twice)
        self.second_board: Cards = ()
        self.actions: list[Acted] = []
        self.result: Result | None = None
        self.actor: int | None = None
        self.options: Options | None = None

        self._rounds: tuple[Round, ...] = variant.rounds
        self._competition_players = len(seats) if competition else 0
        self._deck = dealing.checked_deck(
            deck, variant, len(seats), run_twice is not None, is_recorded
        )
        self._players = dealing.deal_in(self._deck, variant, chips)
        self.board = self._deck.take(self._rounds[0].board)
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
        self.posts = posting.take_posts(self._players, due, bool(stakes.big_blind_ante))
        self._round = _first_round(self, due)
        if not bomb_pot:
            _open_betting(self)

    @property
    def street(self) -> Street:
        return self._round.street

    @property
    def pot(self) -> int:
        """This counts every chip put in, this street's bets too."""
        return self._round.pot

    @property
    def cards_each(self) -> int:
        """This is the number of cards that each live player holds."""
        return len(self._round.players[0].cards)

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
        """True if nobody will be asked to act again, even to draw."""
        return _is_betting_over(self)

    def player(self, seat: SupportsInt) -> PlayerView:
        """Return a seat's chips as the betting left them. Winnings are in `result`."""
        player = self._players[int(seat)]
        up = self.variant.up_cards(player.cards) if self.variant.forced_bets is _BRING_IN else ()
        starting_stack = self.starting_stacks[player.seat]
        return PlayerView(player.seat, starting_stack, player.stack, player.bet, player.folded, up)

    def stack(self, seat: SupportsInt) -> int:
        return self._players[int(seat)].stack

    def is_facing_a_bet(self, seat: SupportsInt) -> bool:
        """True if a seat that can still act would have to pay to stay in, as things stand."""
        player = self._players[int(seat)]
        can_act = self.actor is not None and player.stack > 0 and not player.folded
        return can_act and player.bet < self._round.price

    def cards_seen_by(self, viewer: SupportsInt | None) -> dict[int, Cards]:
        """Return the whole hands that a seat may see, by seat. A spectator is None."""
        cards = {seat: player.cards for seat, player in self._players.items()}
        return visible_cards(cards, self._showdown.shown, None if viewer is None else int(viewer))

    def draws_seen_by(self, viewer: int | None) -> tuple[Drew, ...]:
        """Return the draws so far, with the cards of a seat's own. A spectator is None."""
        return visible_draws(self._draws, viewer) if self._draws else ()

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
            players=tuple([self.player(each) for each in self._players]),
            actions=tuple(self.actions),
            options=options,
            draws=self.draws_seen_by(seat),
        )

    def act(self, action: Action) -> Acted:
        """Play for the seat to act. Raises IllegalAction, and changes nothing, if it may not.

        At a draw, any action stands pat. That is returned as a check, but is not in `actions`.
        """
        if self._to_draw:
            return Acted(self.street, self.draw(()).seat, Move.CHECK, 0, 0)
        betting = self._round
        acted = betting.act(action)
        self.actions.append(acted)
        self.actor, self.options = betting.actor, betting.options
        return acted

    def draw(self, discards: Iterable[Card]) -> Drew:
        """Swap cards for the seat to act, and return what the table sees. Raises IllegalAction."""
        if not self._to_draw:
            raise IllegalAction("It is not time to draw.")
        cards, seat = tuple(discards), self._to_draw[0]
        drawn = dealing.draw(self._deck, self.variant, self._players[seat], cards)
        self._draws.append(Drew(self.street, self._to_draw.pop(0), len(cards), cards, drawn))
        _open_betting(self)
        return self.draws_seen_by(None)[-1]

    def muck(self, seat: SupportsInt) -> None:
        """Give up a seat's claim at the showdown, as a player in a recorded hand may have."""
        player = self._players[int(seat)]
        if not _is_betting_over(self) or self.result or player.folded:
            raise IllegalAction("Only a live hand can be mucked, once the betting is over.")
        if player.seat not in self._showdown.mucked:
            self._showdown.mucked.append(player.seat)

    def advance(self) -> Dealt | Shown | Mucked | Result:
        """Take the dealer's next step: deal a street, turn a hand over, or pay."""
        if self.actor is not None or self.result is not None:
            raise IllegalAction("The dealer has nothing to do.")
        live = [player for player in self._players.values() if not player.folded]
        if len(live) > 1:
            if not self._showdown.has_begun and _is_betting_over(self):
                _begin_showdown(self, live)
            if self._showdown.to_reveal:
                return self._showdown.reveal_next(self.board)
            if self._round.street + 1 < len(self._rounds):
                return _deal_street(self, live)
            if 0 < self._second_street < len(self._rounds):
                return _deal_second_board(self)
        boards = [self.board, self.second_board] if self.second_board else [self.board]
        self.result = settle(list(self._players.values()), self._round.pot, self._showdown, boards)
        return self.result

    def copy(self) -> "Hand":
        """Return a hand that plays on from here by itself, with the same cards to come."""
        twin = copy(self)
        twin.actions, twin._draws = self.actions.copy(), self._draws.copy()
        twin.run_twice, twin._to_draw = self.run_twice.copy(), self._to_draw.copy()
        twin._players = {seat: player.copy() for seat, player in self._players.items()}
        twin._deck = self._deck.copy()
        twin._round = self._round.copy(twin._players)
        twin._showdown = self._showdown.copy(twin._players)
        return twin


def _checked_stacks(
    variant: Variant, stacks: Mapping[int, int], positions: Positions
) -> dict[int, int]:
    """Return the stacks from the button's left, or raise ValueError."""
    if not MIN_PLAYERS <= len(stacks) <= variant.max_seats:
        span = f"{MIN_PLAYERS} to {variant.max_seats}"
        raise ValueError(f"a hand needs {span} players, not {len(stacks)}")
    if min(stacks.values()) < 1:
        raise ValueError("every player needs at least one chip")
    return {int(seat): int(stacks[seat]) for seat in clockwise_from(positions.button, stacks)}


def _first_round(hand: Hand, due: list[Posted]) -> BettingRound:
    variant, stakes, players = hand.variant, hand.stakes, list(hand._players.values())
    price = bets = shortfall = first = 0
    for post in due:
        if post.kind is not posting.ANTE:
            player, amount = hand._players[int(post.seat)], int(post.amount)
            price, shortfall = max(price, amount), shortfall + amount - player.bet
            if post.kind is posting.STRADDLE or player.seat == hand.positions.big_blind:
                first = players.index(player) + 1
            bets = bets + 1 if post.kind is posting.STRADDLE else bets or 1
    if variant.forced_bets is _BRING_IN:
        first = bring_in_position(variant, players)
    betting = _new_round(hand, 0, players, first, sum([post.amount for post in hand.posts]))
    if variant.forced_bets is _BRING_IN:
        betting.set_bring_in(stakes.bring_in)
    elif variant.betting is not _FIXED_LIMIT:
        betting.set_blinds(price, bets, price, shortfall)
    else:
        least_raise = int(stakes.big_blind) if variant.forced_bets is _BLINDS and price else 0
        betting.set_blinds(price, bets, least_raise, shortfall)
    return betting


def _new_round(
    hand: Hand, number: int, live: list[HandPlayer], first: int, pot: int
) -> BettingRound:
    street, opener = STREETS[number], hand._rounds[number].opener
    if opener is not None:
        first = len(
            [player for player in list(hand._players.values())[:opener] if not player.folded]
        )
    least_bet = int(hand.variant.least_bet(hand.stakes, street))
    order = live[first:] + live[:first] if first else live
    return BettingRound(hand.variant, street, order, least_bet, pot, hand._competition_players)


def _open_betting(hand: Hand) -> None:
    """Ask the next player to draw, or open the street's betting once all have."""
    if hand._to_draw:
        player = hand._players[hand._to_draw[0]]
        hand.actor = player.seat
        hand.options = Options(0, None, 0, player.stack, False, len(player.cards))
    else:
        hand._round.open()
        hand.actor, hand.options = hand._round.actor, hand._round.options


def _is_betting_over(hand: Hand) -> bool:
    if hand.actor is not None:
        return False
    later = hand._rounds[hand._round.street + 1 :]
    if not later or hand._round.players_with_chips > 1:
        return not later
    is_contested = len([player for player in hand._round.players if not player.folded]) > 1
    return not (is_contested and any(each.draw for each in later))


def _deal_street(hand: Hand, live: list[HandPlayer]) -> Dealt:
    number = int(hand._round.street) + 1
    this_round = hand._rounds[number]
    hand.board += dealing.deal_round(hand._deck, hand.variant, this_round, live)
    for player in hand._players.values():
        player.bet, player.acted_at = 0, -1
    is_stud = hand.variant.forced_bets is _BRING_IN
    first = best_showing_position(hand.variant, live) if is_stud else 0
    hand._round = _new_round(hand, number, live, first, hand._round.pot)
    if this_round.draw:
        hand._to_draw = [player.seat for player in live]
    _open_betting(hand)
    return Dealt(hand.board)


def _begin_showdown(hand: Hand, live: list[HandPlayer]) -> None:
    is_stud = hand.variant.forced_bets is _BRING_IN
    seats = [
        player.seat for player in (hand._round.players if is_stud else live) if not player.folded
    ]
    aggressor = hand._round.aggressor
    first = seats.index(aggressor) if aggressor is not None and aggressor in seats else 0
    all_must_show = hand._competition_players > 0 or not all(player.stack for player in live)
    hand._showdown.begin(seats[first:] + seats[:first], all_must_show)
    if hand.run_twice and hand.run_twice.issuperset(seats):
        to_come = hand.variant.board_cards - len(hand.board)
        if 0 < 2 * to_come <= len(hand._deck.cards) - hand._deck.dealt:
            hand._second_street = hand._round.street + 1


def _deal_second_board(hand: Hand) -> Dealt:
    street = hand._second_street
    shared = hand.second_board or hand.board[: hand.variant.board_size(street - 1)]
    hand.second_board = shared + hand._deck.take(hand._rounds[street].board)
    hand._second_street += 1
    return Dealt(hand.board, hand.second_board)
