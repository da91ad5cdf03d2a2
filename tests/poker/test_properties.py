"""What must hold in every variant, for any stacks, house options and play."""

import re
from itertools import chain
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from merlion import poker
from merlion.poker.variants import VARIANTS
from merlion.poker.variants.stud import Stud
from tests.support.random_hands import hands, legal_action, seeds

CARD = re.compile(r"'([2-9TJQKA][cdhs])'")
each_variant = pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)


def any_hand(data, variant):
    return data.draw(hands([variant], house_options=True))


def state_of(hand):
    players = [hand.player(seat) for seat in hand.starting_stacks]
    cards = [(hand.cards_seen_by(seat), hand.draws_seen_by(seat)) for seat in hand.starting_stacks]
    return players, hand.pot, hand.actor, hand.options, list(hand.actions), hand.board, cards


def steps_of(hand, rng):
    """Play at random, and yield each step. In some hands everyone stays, so the deck runs out."""
    is_loose = rng.random() < 0.3
    # Every raise but an all-in adds a big blind, which bounds the length of a hand.
    most_raises = max(hand.starting_stacks.values()) // hand.stakes.big_blind + 10
    for _ in range((most_raises + 10) * len(hand.starting_stacks)):
        if hand.result:
            return
        if hand.actor is None:
            yield hand.advance()
        elif hand.options.draw:
            least = hand.options.draw - 1 if is_loose else 0
            yield hand.draw(rng.sample(hand.view().cards, rng.randint(least, hand.options.draw)))
        else:
            yield hand.act(poker.CALL if is_loose else legal_action(hand.options, rng))
    pytest.fail("the hand did not end")


@each_variant
@settings(max_examples=60)
@given(st.data(), seeds)
def test_every_hand_ends_with_its_chips_conserved(variant, data, rng):
    hand = any_hand(data, variant)
    total = sum(hand.starting_stacks.values())
    for _ in steps_of(hand, rng):
        assert hand.pot + sum(map(hand.stack, hand.starting_stacks)) == total
    result = hand.result
    assert sum(result.stacks.values()) == total
    returned = result.returned.amount if result.returned else 0
    assert sum(pot.amount for pot in result.pots) + returned == hand.pot
    for pot in result.pots:
        assert not pot.parts or sum(part.amount for part in pot.parts) == pot.amount
        for part in (pot, *pot.parts):
            assert sum(share.amount for share in part.winners) == part.amount
            assert not any(hand.player(share.seat).folded for share in part.winners)
            assert not {share.seat for share in part.winners} & set(hand.mucked)
    dead_money = hand.stakes.ante if hand.stakes.big_blind_ante else 0
    for seat, start in hand.starting_stacks.items():
        at_risk = sum(min(start, other) for other in hand.starting_stacks.values())
        assert 0 <= result.stacks[seat] <= at_risk + dead_money


@each_variant
@settings(max_examples=20)
@given(st.data(), seeds)
def test_every_offered_action_is_accepted_and_every_other_changes_nothing(variant, data, rng):
    hand = any_hand(data, variant)
    for _ in chain([None], steps_of(hand, rng)):
        if hand.actor is not None:
            before = state_of(hand)
            try_every_draw(hand)
            if not hand.options.draw:
                try_every_bet(hand)
            assert state_of(hand) == before


def try_every_bet(hand):
    options, player = hand.options, hand.player(hand.actor)
    assert player.stack > 0
    assert not player.folded
    least, most = options.raise_range or (1, 0)
    assert most <= options.all_in == player.bet + player.stack
    amounts = {-1, 0, options.price, least - 1, least, most, most + 1, options.all_in}
    offered = {poker.raise_to(n): least <= n <= most for n in amounts}
    offered |= {poker.FOLD: True, poker.CALL: True, poker.CHECK: not options.call}
    for action, is_offered in offered.items():
        if is_offered:
            assert hand.copy().act(action).seat == hand.actor
        else:
            with pytest.raises(poker.IllegalAction):
                hand.act(action)


def try_every_draw(hand):
    held = hand.view().cards
    other = next(card for card in hand.variant.deck if card not in held)
    for discards in ((), held[:1], held, held[:1] * 2, (*held[:1], other)):
        if hand.options.draw and len(set(discards) & set(held)) == len(discards):
            assert hand.copy().draw(discards).count == len(discards)
        else:
            with pytest.raises(poker.IllegalAction):
                hand.draw(discards)


@each_variant
@settings(max_examples=25)
@given(st.data(), seeds)
def test_nobody_sees_a_card_that_is_neither_theirs_nor_face_up(variant, data, rng):
    hand = any_hand(data, variant)
    ever_held = {seat: set() for seat in hand.starting_stacks}
    for step in chain([None], steps_of(hand, rng)):
        held = {seat: hand.cards_seen_by(seat)[seat] for seat in ever_held}
        live = [card for seat in held if not hand.player(seat).folded for card in held[seat]]
        assert len({*live, *hand.board}) == len(live) + len(hand.board), "a card is out twice"
        assert hand.actor is None or not hand.shown
        assert not any(hand.player(seat).folded for seat in hand.shown)

        public = {*hand.board, *hand.second_board, *chain(*map(held.get, hand.shown))}
        if isinstance(variant, Stud):
            public.update(*(cards[2:6] for cards in held.values()))
        seen_by_all = step, hand.cards_seen_by(None), hand.draws_seen_by(None)
        assert cards_in(seen_by_all, [*map(hand.player, held)]) <= public
        for seat, own in ever_held.items():
            own.update(held[seat])
            view = hand.view() if seat == hand.actor else None
            assert (
                cards_in(hand.cards_seen_by(seat), hand.draws_seen_by(seat), view) <= public | own
            )


def cards_in(*values):
    return set(CARD.findall(repr(values)))


@each_variant
@settings(max_examples=20)
@given(st.data(), st.integers(0, 40), st.integers(0, 2**32))
def test_a_copy_plays_on_like_its_original_and_leaves_it_alone(variant, data, steps, seed):
    hand = any_hand(data, variant)
    for _ in zip(range(steps), steps_of(hand, Random(seed)), strict=False):
        pass
    twin, before = hand.copy(), state_of(hand)
    played = list(steps_of(twin, Random(seed)))
    assert state_of(hand) == before
    assert list(steps_of(hand, Random(seed))) == played
    assert state_of(hand) == state_of(twin)
