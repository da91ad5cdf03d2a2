"""PokerKit plays the same random hands of the eleven PHH variants, and must agree.

The exceptions are the differences that docs/histories.md lists. Each is recognised here by its
cause. Set EXAMPLES for more hands of each variant.
"""

import os
from collections import Counter
from random import Random

import pokerkit
import pytest
from pokerkit import Automation

from merlion import poker
from merlion.poker.variants import VARIANTS
from tests.support.notation import stacks
from tests.support.random_hands import legal_action

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")

HANDS = int(os.environ.get("EXAMPLES", "30"))
GAMES = pokerkit.HandHistory.game_types
PHH_VARIANTS = {each.phh_code: each for each in VARIANTS.values() if each.phh_code in GAMES}
BY_HAND = {Automation.HOLE_DEALING, Automation.BOARD_DEALING, Automation.CARD_BURNING}


def deal_both(variant, rng):
    count = rng.choice([2, 3, variant.max_seats, rng.randint(2, variant.max_seats)])
    chips = [rng.randint(1, rng.choice([40, 300, 300, 3000])) for _ in range(count)]
    positions = poker.Positions(2, 2, 1) if count == 2 else poker.Positions(count, 1, 2)
    stakes = variant.stakes_at(poker.Stakes(5, 10, ante=rng.choice([0, 0, 3])))
    # A short big blind would change every price that follows.
    chips[positions.big_blind - 1] += 10 + stakes.ante
    deck = poker.shuffled_deck(rng.randbytes(8), None, variant.deck)
    ours = poker.Hand(variant, stakes, dict(enumerate(chips, 1)), positions, deck)

    forced = stakes.bring_in or (5, 10)
    bets = (10, 20) if variant.caps else (10,)
    automations = tuple(set(Automation) - BY_HAND)
    game = GAMES[variant.phh_code]
    theirs = game(automations, True, stakes.ante, forced, *bets, mode=pokerkit.Mode.CASH_GAME)
    return ours, theirs(chips, count)


def cards_of(hand, seat):
    return hand.cards_seen_by(seat)[seat]


def live(hand):
    return [seat for seat in hand.starting_stacks if not hand.player(seat).folded]


def deal_alike(ours, theirs):
    """Give PokerKit the cards that we have dealt and it has not. Return any difference."""
    while theirs.status and theirs.street_index <= ours.street:
        dealt = len(theirs.board_cards)
        if theirs.can_burn_card("??"):
            theirs.burn_card("??")
        elif (at := theirs.hole_dealee_index) is not None and not theirs.can_stand_pat_or_discard():
            held = set(map(repr, theirs.hole_cards[at]))
            new = [card for card in cards_of(ours, at + 1) if card not in held]
            if not new:
                assert ours.board
                return "shared card"
            theirs.deal_hole("".join(new), at)
        elif theirs.board_dealing_count:
            theirs.deal_board("".join(ours.board[dealt:]))
        elif theirs.actor_index is not None and not ours.actor:
            # It asks the last player with chips to act, though nobody could answer.
            assert sum(bool(ours.stack(seat)) for seat in live(ours)) == 1
            if theirs.can_post_bring_in():
                theirs.post_bring_in()
            else:
                assert theirs.check_or_call().amount == 0
        else:
            break
    return None


def raise_difference(hand, our_range, their_range):
    """Name the reason why the two offer different raises."""
    this_street = [acted for acted in hand.actions if acted.street == hand.street]
    raises = [acted for acted in this_street if acted.move in ("bet", "raise")]
    if hand.options.is_bring_in:
        deepest = sorted(hand.stack(seat) for seat in live(hand))[-2]
        is_short = min(deepest, hand.options.all_in) <= hand.stakes.bring_in
        return is_short and not our_range and "completion by or against a short stack"
    if hand.variant.caps:
        bet = hand.stakes.min_bet if hand.street < 2 else hand.stakes.big_bet
        if any(not hand.stack(a.seat) and a.amount % bet for a in raises):
            return "half-bet rule"
        blind = not hand.street and not hand.stakes.bring_in
        return len(raises) + blind == 4 and their_range and not our_range and "cap"
    if our_range and their_range:
        posted = sum(post.amount for post in hand.posts if post.kind == "small_blind")
        most = min(their_range[1] + 5 - posted, hand.options.all_in)
        is_first_pot_limit = hand.variant.betting == "pot_limit" and not hand.street
        return is_first_pot_limit and our_range == (their_range[0], most) and "short blind"
    if our_range:
        # Short all-ins since this seat acted add up to a full raise.
        return sum(not hand.stack(acted.seat) for acted in raises) > 1 and "short all-ins"
    has_acted = any(acted.seat == hand.actor for acted in this_street)
    owed = hand.options.price - hand.player(hand.actor).bet
    return their_range and has_acted and owed < hand.stakes.min_bet and "reopening"


def act_alike(ours, theirs, rng, seen):
    """Take one turn in both. Return a difference that keeps them from going on together."""
    options = ours.options
    if options.draw:
        assert ours.actor == theirs.stand_patter_or_discarder_index + 1
        discards = rng.sample(cards_of(ours, ours.actor), rng.randint(0, options.draw))
        ours.draw(discards)
        theirs.stand_pat_or_discard("".join(discards))
        return None

    assert ours.actor == theirs.actor_index + 1
    assert options.is_bring_in == theirs.can_post_bring_in()
    call = theirs.effective_bring_in_amount or theirs.checking_or_calling_amount
    if options.call != call:
        assert max(theirs.bets) < ours.stakes.bring_in == options.price
        return "short bring-in"
    their_range = theirs.can_complete_bet_or_raise_to() and (
        theirs.min_completion_betting_or_raising_to_amount,
        theirs.max_completion_betting_or_raising_to_amount,
    )
    if their_range and ours.variant.name == "flo8":  # It plays this as pot limit.
        their_range = their_range[0], their_range[0]
    if options.raise_range != (their_range or None):
        difference = raise_difference(ours, options.raise_range, their_range)
        assert difference, (options, their_range)
        seen[difference] += 1

    action = legal_action(options, rng)
    if action == poker.FOLD and not options.is_bring_in:
        theirs.fold()
    elif action.amount and theirs.can_complete_bet_or_raise_to(action.amount):
        theirs.complete_bet_or_raise_to(action.amount)
    else:
        action = poker.CALL
        theirs.post_bring_in() if options.is_bring_in else theirs.check_or_call()
    ours.act(action)
    return None


def payout_difference(ours, theirs):
    assert not theirs.status
    if stacks(ours) == theirs.stacks:
        return None
    pots = ours.result.pots
    shares = [part for pot in pots for part in pot.parts or [pot]]
    odd_chips = sum(len(part.winners) - 1 for part in shares) + sum(bool(p.parts) for p in pots)
    if stacks(ours) == pytest.approx(theirs.stacks, abs=odd_chips):
        return "odd chips"
    assert pots[0].parts, (stacks(ours), theirs.stacks)
    assert any(pot.strength and not pot.parts for pot in pots), (stacks(ours), theirs.stacks)
    return "side pot with no low"


def play_both(variant, rng, seen):
    """Return the difference that parted the two, or None if they end on the same stacks."""
    ours, theirs = deal_both(variant, rng)
    while ours.result is None:
        if difference := deal_alike(ours, theirs):
            return difference
        if ours.actor is None:
            ours.advance()
        elif difference := act_alike(ours, theirs, rng, seen):
            return difference
    return payout_difference(ours, theirs)


def test_there_are_eleven():
    assert len(PHH_VARIANTS) == len(GAMES) == 11


@pytest.mark.parametrize("code", PHH_VARIANTS)
def test_random_hands_agree(code):
    seen = Counter()
    for seed in range(HANDS):
        try:
            ending = play_both(PHH_VARIANTS[code], Random(f"{code} {seed}"), seen)
        except Exception as error:
            error.add_note(f"in hand {seed}")
            raise
        seen[ending or "same stacks"] += 1
    print(code, dict(seen))
    assert seen["same stacks"] > 0.7 * HANDS
