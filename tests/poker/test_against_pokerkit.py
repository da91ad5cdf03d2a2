"""PokerKit plays the same random hands, and must agree except where its rules are known to differ.

Short big blinds and big-blind antes, which it posts differently, are not dealt here.
"""

import pokerkit
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pokerkit import Automation

from merlion import poker
from tests.support.notation import FIXED_LIMIT, NO_LIMIT, OMAHA, stacks
from tests.support.random_hands import legal_action, seeds

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")

BY_HAND = {Automation.HOLE_DEALING, Automation.BOARD_DEALING, Automation.CARD_BURNING}
GAMES = {
    NO_LIMIT: (pokerkit.NoLimitTexasHoldem, [10]),
    FIXED_LIMIT: (pokerkit.FixedLimitTexasHoldem, [10, 20]),
    OMAHA: (pokerkit.PotLimitOmahaHoldem, [10]),
}


def deal_both(variant, chips, ante, rng):
    count = len(chips)
    positions = poker.Positions(2, 2, 1) if count == 2 else poker.Positions(count, 1, 2)
    chips[positions.big_blind - 1] += 10 + ante
    deck = poker.shuffled_deck(rng.randbytes(8))
    stakes = poker.Stakes(5, 10, ante=ante)
    ours = poker.Hand(variant, stakes, dict(enumerate(chips, 1)), positions, deck)

    game, bets = GAMES[variant]
    automations = tuple(set(Automation) - BY_HAND)
    theirs = game(automations, True, ante, (5, 10), *bets, mode=pokerkit.Mode.CASH_GAME)(
        chips, count
    )
    for seat in range(1, count + 1):
        theirs.deal_hole("".join(ours.cards_seen_by(seat)[seat]), seat - 1)
    return ours, theirs


def is_known_difference(hand, our_range, their_range):
    this_street = [acted for acted in hand.actions if acted.street == hand.street]
    raises = [acted for acted in this_street if acted.move in ("bet", "raise")]
    someone_shoved = any(not hand.player(acted.seat).stack for acted in raises)
    if our_range and their_range:
        # It does not count a short small blind as full in pot limit.
        posted = sum(post.amount for post in hand.posts if post.kind == "small_blind")
        expected_most = min(their_range[1] + 5 - posted, hand.options.all_in)
        return (hand.variant, hand.board, our_range) == (OMAHA, (), (their_range[0], expected_most))
    if hand.variant == FIXED_LIMIT:
        # It has no half-bet rule, and does not count the big blind toward the cap.
        return someone_shoved or (not hand.board and len(raises) == 3 and their_range)
    # It lets a limper or checker raise an all-in of less than a full bet.
    own_moves = [acted for acted in this_street if acted.seat == hand.actor]
    opening_price = 0 if hand.board else 10
    return their_range and own_moves and hand.options.price < opening_price + 10


def follow_the_dealer(ours, theirs):
    if theirs.actor_index is not None:
        # It asks the last player with chips for a check that can change nothing.
        assert theirs.check_or_call().amount == 0
    already_dealt = len(ours.board)
    if isinstance(ours.advance(), poker.Dealt):
        theirs.burn_card("??")
        theirs.deal_board("".join(ours.board[already_dealt:]))


@settings(max_examples=300)
@given(
    st.sampled_from(list(GAMES)),
    st.lists(st.integers(1, 40) | st.integers(1, 300), min_size=2, max_size=9),
    st.sampled_from([0, 0, 3]),
    seeds,
)
def test_random_hands_agree(variant, chips, ante, rng):
    ours, theirs = deal_both(variant, chips, ante, rng)
    while ours.result is None:
        if ours.actor is None:
            follow_the_dealer(ours, theirs)
            continue
        options = ours.options
        assert (ours.actor, options.call) == (
            theirs.actor_index + 1,
            theirs.checking_or_calling_amount,
        )
        their_range = theirs.can_complete_bet_or_raise_to() and (
            theirs.min_completion_betting_or_raising_to_amount,
            theirs.max_completion_betting_or_raising_to_amount,
        )
        if options.raise_range != (their_range or None):
            assert is_known_difference(ours, options.raise_range, their_range)

        action = legal_action(options, rng)
        if action == poker.FOLD:
            theirs.fold()
        elif action.amount and theirs.can_complete_bet_or_raise_to(action.amount):
            theirs.complete_bet_or_raise_to(action.amount)
        else:
            action = poker.CALL
            theirs.check_or_call()
        ours.act(action)

    assert not theirs.status
    # It gives all odd chips to one winner.
    odd_chips = sum(pot.amount % len(pot.winners) for pot in ours.result.pots)
    assert stacks(ours) == pytest.approx(theirs.stacks, abs=odd_chips)
