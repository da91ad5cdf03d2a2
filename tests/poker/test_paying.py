from merlion.poker import Dealt, Mucked, Result, Share, Shown
from tests.support.notation import OMAHA, check_down, deal, deal_on, play, pots, stacks

ROYAL_BOARD = "As Ks Qs Js Ts"
CHECKED_TO_THE_RIVER = "3 call, 1 call, 2 check" + ", 1 check, 2 check, 3 check" * 2


def reveals(hand):
    return [(type(step), getattr(step, "seat", None)) for step in deal_on(hand)]


def test_a_short_stack_wins_the_main_pot_and_the_next_best_the_side_pot():
    hand = deal("25/50", [1000, 1000, 100], {1: "KsKd", 2: "QsQd", 3: "AsAd"})
    check_down(play(hand, "3 shove, 1 call, 2 call, 1 bet 200, 2 call"))
    assert stacks(hand) == [1100, 700, 300]


def test_folded_chips_fill_a_pot_but_never_make_one():
    hand = deal("50/100", [10_000] * 5, board=ROYAL_BOARD)
    play(hand, "3 raise 200, 4 shove, 5 call, 1 call, 2 fold, 3 fold")
    assert pots(hand) == [30_300]
    assert stacks(hand) == [10_100, 9900, 9800, 10_100, 10_100]


def test_odd_chips_go_one_each_from_the_buttons_left():
    hand = deal("2/4", [100] * 4, board=ROYAL_BOARD)
    check_down(play(hand, "3 call, 4 call, 1 fold"))
    assert stacks(hand) == [98, 101, 101, 100]


def test_each_pot_is_split_on_its_own():
    cards = {1: "AsKd", 2: "AdKs", 3: "4h5d", 4: "4d6h"}
    hand = play(deal("1/2", [20, 20, 5, 10], cards), "3 shove, 4 shove, 1 shove, 2 call")
    assert pots(hand) == [20, 15, 20]
    assert stacks(hand) == [28, 27, 0, 0]


def test_an_uncalled_bet_goes_back_before_pots_are_formed():
    hand = play(deal("1/2", [200, 200]), "2 shove, 1 fold")
    assert stacks(hand) == [198, 202]
    assert (hand.result.returned, pots(hand)) == (Share(2, 198), [4])


def test_omaha_plays_exactly_two_hole_cards():
    cards = {1: "AhKcQd4s", 2: "8c8d5s5c"}
    hand = deal("1/2", [100, 100], cards, board="2h 7h 9h Jh 3s", variant=OMAHA)
    assert stacks(check_down(play(hand, "2 call"))) == [98, 102]


def test_the_last_aggressor_on_the_river_shows_first_and_a_beaten_hand_is_mucked():
    hand = play(deal("1/2", [200] * 3, {1: "AsAd", 2: "KsKd", 3: "QsQd"}), CHECKED_TO_THE_RIVER)
    play(hand, "1 check, 2 bet 4, 3 call, 1 call")
    assert reveals(hand) == [(Shown, 2), (Mucked, 3), (Shown, 1), (Result, None)]
    assert sorted(hand.cards_seen_by(None)) == [1, 2]
    assert sorted(hand.cards_seen_by(3)) == [1, 2, 3]


def test_with_no_river_bet_the_first_seat_left_of_the_button_shows_first():
    hand = deal("1/2", [200] * 3, {1: "QsQd", 2: "QcQh", 3: "4h5d"})
    play(hand, "3 raise 6, 1 call, 2 call" + ", 1 check, 2 check, 3 check" * 3)
    assert reveals(hand) == [(Shown, 1), (Shown, 2), (Mucked, 3), (Result, None)]


def test_once_betting_ends_with_an_all_in_every_hand_is_shown_before_the_board():
    hand = play(deal("1/2", [200, 100], {1: "4h5d", 2: "AsAd"}), "2 shove, 1 call")
    assert reveals(hand) == [(Shown, 2), (Shown, 1), *[(Dealt, None)] * 3, (Result, None)]


def test_an_all_in_hand_stays_hidden_while_others_still_bet():
    hand = deal("1/2", [200, 200, 50], {1: "AsAd", 2: "KsKd", 3: "QsQd"})
    play(hand, "3 shove, 1 call, 2 call" + ", 1 check, 2 check" * 2 + ", 1 check")
    assert hand.cards_seen_by(None) == {}
    assert reveals(play(hand, "2 check")) == [(Shown, 1), (Shown, 2), (Shown, 3), (Result, None)]


def test_a_pot_won_without_a_showdown_shows_nothing():
    hand = play(deal("1/2", [200] * 3), "3 raise 6, 1 fold, 2 fold")
    assert reveals(hand) == [(Result, None)]
    assert (hand.cards_seen_by(None), hand.board, hand.result.pots[0].strength) == ({}, (), None)
