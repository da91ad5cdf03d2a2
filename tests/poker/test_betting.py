import pytest

from merlion.poker import CALL, CHECK, FixedLimitHoldem, IllegalAction, Move, raise_to
from tests.support.notation import FIXED_LIMIT, OMAHA, deal, offered, play, stacks

LIMPED_FIVE_WAYS = "3 call, 4 call, 5 call, 1 call, 2 check"


def test_the_least_raise_adds_the_largest_raise_of_the_street():
    hand = play(deal("50/100", [9000] * 3), "3 raise 350")
    assert offered(hand) == (1, 300, (600, 9000))
    assert offered(play(hand, "1 call, 2 call")) == (1, 0, (100, 8650))


def test_the_least_raise_is_not_cut_down_to_fit_an_opponent():
    assert offered(deal("50/100", [120, 9000])) == (2, 50, (200, 9000))


def test_a_stack_of_29_facing_22_may_fold_call_or_go_all_in():
    hand = play(deal("1/2", [200, 29]), "2 call, 1 raise 22")
    assert offered(hand) == (2, 20, (29, 29))


def test_a_short_shove_does_not_reopen_the_betting_for_the_raiser():
    hand = play(deal("100/200", [650, 9000, 9000]), "3 raise 600, 1 shove, 2 call")
    assert offered(hand) == (3, 50, None)


@pytest.mark.parametrize(("a_plays", "c_may"), [("call", None), ("raise 300", (400, 8900))])
def test_short_all_ins_add_up_to_a_full_raise(a_plays, c_may):
    hand = play(deal("50/100", [9000, 225, 9000, 300, 9000]), LIMPED_FIVE_WAYS)
    play(hand, "1 bet 100, 2 shove, 3 call, 4 shove, 5 call")
    assert offered(hand) == (1, 100, (300, 8900))
    play(hand, f"1 {a_plays}")
    assert (hand.actor, hand.options.raise_range) == (3, c_may)


def test_short_all_ins_do_not_change_the_size_of_the_least_raise():
    hand = play(deal("50/100", [9000, 600, 750, 900, 9000]), LIMPED_FIVE_WAYS)
    play(hand, "1 bet 300, 2 shove, 3 shove, 4 shove")
    assert offered(hand) == (5, 800, (1100, 8900))


def test_a_limper_may_not_raise_a_short_shove():
    hand = play(deal("2000/4000", [90000, 90000, 90000, 7500]), "3 call, 4 shove, 1 fold, 2 call")
    assert offered(hand) == (3, 3500, None)


def test_a_checker_may_not_raise_an_all_in_of_less_than_a_bet():
    hand = play(deal("50/100", [9000, 130, 9000]), "3 call, 1 call, 2 check, 1 check, 2 shove")
    assert offered(hand) == (3, 30, (130, 8900))
    assert offered(play(hand, "3 call")) == (1, 30, None)


def test_nobody_may_raise_when_no_opponent_could_put_in_more():
    hand = play(deal("5/10", [1000, 80, 100]), "3 shove")
    assert offered(hand) == (1, 95, None)


def test_the_last_player_with_chips_is_not_asked_again():
    hand = deal("5/10", [1000, 1000, 100], {3: "AsAd", 2: "KsKd"})
    play(hand, "3 shove, 1 raise 300, 2 call, 1 fold")
    assert stacks(hand) == [700, 1100, 300]


def test_the_last_player_with_chips_is_asked_only_when_behind():
    assert deal("10/20", [7, 1000]).actor is None
    assert offered(deal("10/20", [15, 1000])) == (2, 10, None)


def test_the_big_blind_may_raise_an_unraised_pot():
    assert offered(play(deal("1/2", [200] * 3), "3 call, 1 call")) == (2, 0, (4, 200))


def test_a_fold_with_nothing_to_call_is_binding():
    assert stacks(play(deal("1/2", [200, 200]), "2 call, 1 fold")) == [198, 202]


def test_a_call_of_nothing_is_a_check_and_a_first_raise_is_a_bet():
    hand = play(deal("1/2", [200, 200]), "2 call, 1 call, 1 raise 2, 2 bet 4")
    assert [a.move for a in hand.actions] == [Move.CALL, Move.CHECK, Move.BET, Move.RAISE]


@pytest.mark.parametrize("action", [CHECK, raise_to(3), raise_to(201), raise_to(4.5)])
def test_a_refusal_says_what_is_legal_and_keeps_the_turn(action):
    hand = deal("1/2", [200] * 3)
    with pytest.raises(IllegalAction, match="You may fold, call 2, or raise to between 4 and 200"):
        hand.act(action)
    assert (hand.actor, hand.pot, hand.actions) == (3, 3, [])


def test_all_in_is_a_call_where_raising_is_closed():
    assert play(deal("1/2", [500, 100]), "2 shove").options.shove() == CALL


class TestPotLimit:
    def test_the_most_is_a_call_plus_the_pot_after_it(self):
        hand = deal("5/10", [9000] * 3, variant=OMAHA)
        assert offered(hand) == (3, 10, (20, 35))
        assert offered(play(hand, "3 raise 35")) == (1, 30, (60, 115))
        assert offered(play(hand, "1 call, 2 call")) == (1, 0, (10, 105))

    def test_short_blinds_count_as_full_before_the_flop_only(self):
        hand = deal("100/200", [40, 100, 9000, 9000], variant=OMAHA)
        assert offered(hand) == (3, 200, (400, 700))
        assert offered(play(hand, "3 call, 4 call")) == (3, 0, (200, 540))

    def test_antes_count(self):
        assert offered(deal("5/10", [900] * 3, variant=OMAHA, ante=2)) == (3, 10, (20, 41))

    def test_all_in_for_more_than_the_pot_is_refused(self):
        with pytest.raises(IllegalAction, match="between 20 and 35"):
            play(deal("5/10", [9000] * 3, variant=OMAHA), "3 shove")


class TestFixedLimit:
    def test_bets_double_on_the_turn(self):
        hand = deal("5/10", [900, 900], variant=FIXED_LIMIT)
        assert offered(hand) == (2, 5, (20, 20))
        assert offered(play(hand, "2 call, 1 check")) == (1, 0, (10, 10))
        assert offered(play(hand, "1 check, 2 check")) == (1, 0, (20, 20))

    def test_four_bets_a_street_with_the_big_blind_as_the_first(self):
        hand = deal("5/10", [900, 900], variant=FIXED_LIMIT)
        assert offered(play(hand, "2 raise 20, 1 raise 30, 2 raise 40")) == (1, 10, None)
        play(hand, "1 call, 1 bet 10, 2 raise 20, 1 raise 30, 2 raise 40")
        assert offered(hand) == (1, 10, None)

    def test_the_cap_is_a_setting(self):
        hand = deal("5/10", [900, 900], variant=FixedLimitHoldem(cap=5))
        assert offered(play(hand, "2 raise 20, 1 raise 30, 2 raise 40")) == (1, 10, (50, 50))

    @pytest.mark.parametrize(("short_stack", "raiser_may"), [(24, None), (25, (35, 35))])
    def test_half_a_bet_reopens_the_betting(self, short_stack, raiser_may):
        hand = deal("5/10", [short_stack, 900, 900], variant=FIXED_LIMIT)
        play(hand, "3 raise 20, 1 shove, 2 call")
        assert hand.options.raise_range == raiser_may

    @pytest.mark.parametrize(("short_stack", "is_capped"), [(34, False), (35, True)])
    def test_half_a_bet_counts_toward_the_cap(self, short_stack, is_capped):
        hand = deal("5/10", [short_stack, 900, 900, 900], variant=FIXED_LIMIT)
        play(hand, "3 raise 20, 4 raise 30, 1 shove")
        assert (hand.options.raise_range is None) == is_capped


def test_a_clipped_raise_is_whole_chips():
    hand = deal("1/2", [100, 100])
    assert hand.act(hand.options.clipped_raise(7.75)).amount == 8
