"""Straddles, bomb pots and second boards."""

import pytest

from merlion import poker
from tests.support.notation import call_down, deal, deal_on, offered, play, stacks

STRADDLE, BOMB_POT = {"straddle": True}, {"bomb_pot": 4}
ACES_AND_KINGS = {1: "AsAd", 2: "KsKd"}


def posts(hand):
    return [(post.seat, post.kind, post.amount) for post in hand.posts]


def test_a_straddle_is_live_and_the_least_raise_doubles_it():
    hand = deal("1/2", [100] * 4, house=STRADDLE)
    assert posts(hand)[-1] == (3, "straddle", 4)
    assert offered(hand) == (4, 4, (8, 100))
    assert offered(play(hand, "4 call, 1 call, 2 call")) == (3, 0, (8, 100))
    assert offered(play(hand, "3 check")) == (1, 0, (2, 96))


def test_with_three_players_the_button_straddles():
    hand = deal("1/2", [100] * 3, house=STRADDLE)
    assert (posts(hand)[-1], hand.actor) == ((3, "straddle", 4), 1)


def test_a_straddle_counts_toward_a_pot_sized_raise():
    assert offered(deal("1/2", [100] * 4, variant="plo", house=STRADDLE)) == (4, 4, (8, 15))


@pytest.mark.parametrize("stacks", [[100, 100], [100, 100, 3]])
def test_there_is_no_straddle_heads_up_or_for_less(stacks):
    assert "straddle" not in [post.kind for post in deal("1/2", stacks, house=STRADDLE).posts]


def test_a_bomb_pot_has_antes_alone_and_starts_on_the_flop():
    hand = deal("1/2", [100, 100, 3], house=BOMB_POT | STRADDLE, ante=2, big_blind_ante=True)
    assert posts(hand) == [(1, "ante", 4), (2, "ante", 4), (3, "ante", 3)]
    assert offered(hand) == (1, 0, (2, 96))
    assert (hand.street, len(hand.board), hand.actions) == (poker.Street.FLOP, 3, [])
    assert [pot.amount for pot in call_down(hand).result.pots] == [9, 2]


def test_each_board_takes_half_and_the_first_the_odd_chip():
    cards, boards = {2: "AsAd", 3: "KsKd"}, "2c7d9hJs3s Kc8d4h5sTc"
    hand = deal("1/2", [100] * 3, cards, boards, house={"run_twice": [2, 3]})
    assert stacks(play(hand, "3 shove, 1 fold, 2 call")) == [99, 101, 100]
    (pot,) = hand.result.pots
    assert [(part.board, part.winners) for part in pot.parts] == [
        (1, (poker.Share(2, 101),)),
        (2, (poker.Share(3, 100),)),
    ]


def test_only_the_rest_of_the_board_is_dealt_twice():
    hand = deal("1/2", [100, 100], ACES_AND_KINGS, "2c7d9h Js3s Kc8d", house={"run_twice": [1, 2]})
    assert stacks(play(hand, "2 call, 1 check, 1 shove, 2 call")) == [100, 100]
    assert hand.second_board == poker.parse_cards("2c7d9h Kc8d")


def test_a_side_pot_and_a_low_are_halved_on_each_board():
    cards = {1: "KdKh9c9d", 2: "QdQhJcTc", 3: "As3sJdJh"}
    hand = deal("1/2", [9, 9, 7], cards, "2c5d8hKcQs QcTd4h4s7c", "plo8", {"run_twice": [1, 2, 3]})
    assert stacks(play(hand, "3 shove, 1 shove, 2 call")) == [6 + 2, 10 + 2, 5]


@pytest.mark.parametrize(
    ("agreed", "actions"),
    [
        ([1], "2 shove, 1 call"),
        ([1, 2], "2 call, 1 check" + ", 1 check, 2 check" * 2 + ", 1 shove, 2 call"),
        ([1, 2], "2 shove, 1 fold"),
    ],
    ids=["one has not agreed", "all in on the river", "no showdown"],
)
def test_the_board_is_run_once(agreed, actions):
    hand = play(deal("1/2", [100, 100], house={"run_twice": agreed}), actions)
    deal_on(hand)
    assert (hand.second_board, hand.result.pots[0].parts) == ((), ())


@pytest.mark.parametrize(("players", "second_board"), [(8, 5), (9, 0)])
def test_a_second_board_needs_enough_cards(players, second_board):
    hand = deal("1/2", [2] * players, variant="plo5", house={"run_twice": range(10)})
    assert len(call_down(hand).second_board) == second_board


@pytest.mark.parametrize("house", [STRADDLE, BOMB_POT, {"run_twice": [1, 2, 3]}])
@pytest.mark.parametrize("variant", ["stud", "badugi", "leduc"])
def test_a_game_with_no_flop_refuses_them(variant, house):
    with pytest.raises(ValueError, match=f"{variant} has no flop"):
        deal("1/2", [100] * 3, board="", variant=variant, house=house)


def test_fixed_limit_refuses_a_straddle():
    with pytest.raises(ValueError, match="flhe is fixed limit, and so has no straddle"):
        deal("1/2", [100] * 3, variant="flhe", house=STRADDLE)
