"""What must hold for any stacks and any play."""

import pytest
from hypothesis import given, settings

from merlion import poker
from tests.support.random_hands import hands, legal_action, seeds


def state_of(hand):
    players = [hand.player(seat) for seat in hand.starting_stacks]
    return players, hand.pot, hand.actor, hand.options, list(hand.actions)


def play_out(hand, rng, before_each_action=lambda: None):
    # Every raise but an all-in adds a big blind, which bounds the length of a hand.
    most_raises = max(hand.starting_stacks.values()) // hand.stakes.big_blind + 10
    for _ in range((most_raises + 10) * len(hand.starting_stacks)):
        if hand.result:
            return
        if hand.actor is None:
            hand.advance()
        else:
            before_each_action()
            hand.act(legal_action(hand.options, rng))
        assert hand.pot + sum(p.stack for p in state_of(hand)[0]) == sum(
            hand.starting_stacks.values()
        )
    pytest.fail("the hand did not end")


@settings(max_examples=600)
@given(hands(), seeds)
def test_every_hand_ends_with_its_chips_conserved(hand, rng):
    play_out(hand, rng)
    result = hand.result
    assert sum(result.stacks.values()) == sum(hand.starting_stacks.values())
    returned = result.returned.amount if result.returned else 0
    assert sum(pot.amount for pot in result.pots) + returned == hand.pot
    for pot in result.pots:
        assert sum(share.amount for share in pot.winners) == pot.amount
        assert not any(hand.player(share.seat).folded for share in pot.winners)
    dead_money = hand.stakes.ante if hand.stakes.big_blind_ante else 0
    for seat, start in hand.starting_stacks.items():
        at_risk = sum(min(start, other) for other in hand.starting_stacks.values())
        assert 0 <= result.stacks[seat] <= at_risk + dead_money


@settings(max_examples=300)
@given(hands(), seeds)
def test_every_offered_action_is_accepted_and_every_other_changes_nothing(hand, rng):
    def try_everything():
        options, before = hand.options, state_of(hand)
        player = hand.player(hand.actor)
        assert player.stack > 0
        assert not player.folded
        least, most = options.raise_range or (1, 0)
        assert most <= options.all_in == player.bet + player.stack
        amounts = {-1, 0, options.price, least - 1, least, most, most + 1, options.all_in}
        offered = {poker.raise_to(n): least <= n <= most for n in amounts}
        offered |= {poker.FOLD: True, poker.CALL: True, poker.CHECK: not options.call}
        for action, is_offered in offered.items():
            if is_offered:
                assert copy_of(hand).act(action).seat == hand.actor
            else:
                with pytest.raises(poker.IllegalAction):
                    hand.act(action)
        assert state_of(hand) == before

    play_out(hand, rng, try_everything)


@settings(max_examples=200)
@given(hands(), seeds)
def test_while_anyone_can_act_each_seat_sees_its_own_cards_alone(hand, rng):
    def look():
        assert hand.cards_seen_by(None) == {}
        assert all(list(hand.cards_seen_by(seat)) == [seat] for seat in hand.starting_stacks)
        assert len(hand.view().board) == (0, 3, 4, 5)[hand.street]

    play_out(hand, rng, look)
    assert not any(hand.player(seat).folded for seat in hand.cards_seen_by(None))


def copy_of(hand):
    """The same hand at the same point, though with other cards."""
    deck = poker.shuffled_deck(b"copy")
    copy = poker.Hand(hand.variant, hand.stakes, hand.starting_stacks, hand.positions, deck)
    for acted in [*hand.actions, None]:
        while copy.actor is None:
            copy.advance()
        if acted:
            copy.act(poker.Action(acted.move, acted.amount))
    return copy
