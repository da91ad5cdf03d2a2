"""Pots that are halved between the best high hand and the best low."""

from merlion import poker
from tests.support.notation import call_down, check_down, deal, play, stacks


def parts(pot):
    return [
        ("low" if p.is_low else "high", {w.seat: w.amount for w in p.winners}) for p in pot.parts
    ]


def test_the_odd_chip_goes_to_high_and_a_tied_low_is_quartered():
    cards = {2: "As3sKdKh", 3: "Ad3d9c9d", 4: "QdQhJcTc"}
    hand = deal("2/33", [100] * 4, cards, "2c5d8hKcQs", "flo8")
    check_down(play(hand, "3 call, 4 call, 1 fold"))
    (pot,) = hand.result.pots
    assert pot.amount == 101
    assert parts(pot) == [("high", {2: 51}), ("low", {2: 25, 3: 25})]
    assert pot.winners == (poker.Share(2, 76), poker.Share(3, 25))


def test_with_only_two_low_cards_on_the_board_high_takes_it_all():
    hand = deal("1/2", [100, 100], {1: "As3s4d6h", 2: "KdKh9c9d"}, "2c5dThKcQs", "plo8")
    assert stacks(call_down(hand)) == [98, 102]
    assert hand.result.pots[0].parts == ()


def test_two_hole_cards_must_play_in_each_half():
    hole, board = poker.parse_cards("KdKhQd6s"), poker.parse_cards("Ac2d3h4s5c")
    assert poker.PotLimitOmahaHiLo().holding(hole, board) == ("pair",)


def test_each_half_may_use_different_hole_cards():
    hole, board = poker.parse_cards("As3sKdKh"), poker.parse_cards("2c5d8hKcQs")
    assert poker.PotLimitOmahaHiLo().holding(hole, board) == ("three of a kind", "8-5-3-2-A low")


def test_a_side_pot_with_no_low_among_its_players_goes_whole_to_high():
    cards = {1: "KdKh9c9d", 2: "QdQhJcTc", 3: "As3sJdJh"}
    hand = deal("1/2", [100, 100, 6], cards, "2c5d8hKcQs", "plo8")
    check_down(play(hand, "3 shove, 1 call, 2 call, 1 bet 10, 2 call"))
    main, side = hand.result.pots
    assert parts(main) == [("high", {1: 9}), ("low", {3: 9})]
    assert (side.winners, side.parts) == ((poker.Share(1, 20),), ())


def test_a_hand_is_mucked_only_if_it_can_win_neither_half():
    cards = {1: "KdKh9c9d", 2: "As3sJdJh", 3: "QdQhJcTc", 4: "Ad4d6c6d", 5: "Ah3hTdTh"}
    hand = call_down(deal("1/2", [100] * 5, cards, "2c5d8hKcQs", "flo8"))
    assert (hand.shown, hand.mucked) == ((1, 2, 5), (3, 4))
    assert stacks(hand) == [103, 101, 98, 98, 100]


def test_a_wheel_can_take_both_halves_in_stud():
    hand = deal("2/4", [100, 100], {1: "As2d3c", 2: "KsKdQc"}, "4hKh 5sQd 9c7c Tc2h", "stud8")
    call_down(hand)
    assert parts(hand.result.pots[0]) == [("high", {2: 2}), ("low", {1: 2})]
    hand = deal("2/4", [100, 100], {1: "As2d3c", 2: "KsKdQc"}, "4hKh 5sJd 9c7c Tc2h", "stud8")
    assert stacks(call_down(hand)) == [102, 98]
