"""The draw games. The cards named after the hands are the top of the deck."""

from random import Random

import pytest

from merlion import poker
from tests.support.notation import call_down, deal, deal_on, offered, play, stacks

HANDS = {1: "KcQd7h3s2c", 2: "9c8d5h4s2d", 3: "AcAdJhTs6c"}


def at_the_draw(variant="triple_draw", stacks=(100, 100, 100)):
    hand = play(deal("1/2", stacks, HANDS, "5c4d 7s", variant), "3 call, 1 call, 2 check")
    deal_on(hand)
    return hand


def test_each_live_player_draws_from_the_buttons_left_and_then_the_betting_opens():
    hand = play(at_the_draw(), "1 draw Kc Qd, 2 draw 9c, 3 draw")
    assert hand.cards_seen_by(1) == {1: poker.parse_cards("7h5c4d3s2c")}
    assert hand.cards_seen_by(2) == {2: poker.parse_cards("8d7s5h4s2d")}
    assert offered(hand) == (1, 0, (2, 2))


def test_the_table_is_told_how_many_cards_and_never_which():
    hand = at_the_draw()
    assert hand.draw(["Kc", "Qd"]) == poker.Drew(1, 1, 2)
    assert hand.view().draws == hand.draws_seen_by(None) == (poker.Drew(1, 1, 2),)
    assert hand.draws_seen_by(1) == (poker.Drew(1, 1, 2, ("Kc", "Qd"), ("5c", "4d")),)


@pytest.mark.parametrize("action", [poker.FOLD, poker.CHECK, poker.CALL, poker.raise_to(7)])
def test_any_betting_action_stands_pat(action):
    hand = at_the_draw()
    hand.act(action)
    assert (hand.actor, hand.draws_seen_by(1)) == (2, (poker.Drew(1, 1, 0),))
    assert (hand.player(1).folded, hand.stack(1)) == (False, 98)


@pytest.mark.parametrize(
    ("discards", "message"),
    [(["Kc", "9c"], "You do not hold 9c. You have Kc Qd 7h 3s 2c."), (["Kc"] * 2, "Kc twice")],
)
def test_a_wrong_discard_is_named_and_the_turn_is_kept(discards, message):
    hand = at_the_draw()
    with pytest.raises(poker.IllegalAction, match=message):
        hand.draw(discards)
    assert (hand.actor, hand.view().cards) == (1, poker.parse_cards(HANDS[1]))


@pytest.mark.parametrize(
    ("variant", "bets"), [("triple_draw", [2, 4, 4]), ("badugi", [2, 4, 4]), ("single_draw", [2])]
)
def test_the_small_bet_is_for_the_first_two_rounds(variant, bets):
    hand = play(deal("1/2", [100, 100], variant=variant), "2 call, 1 check")
    for bet in bets:
        assert offered(play(hand, "1 draw, 2 draw"))[2][0] == bet
        play(hand, "1 check, 2 check")
    assert sum(stacks(hand)) == 200


def test_players_who_are_all_in_draw_and_show_only_after_the_last_draw():
    hand = play(deal("1/2", [4, 4], HANDS, "5c4d", "triple_draw"), "2 shove, 1 call")
    play(hand, "1 draw, 2 draw, 1 draw, 2 draw, 1 draw Kc Qd")
    assert (hand.shown, hand.is_betting_over) == ((), False)
    assert stacks(play(hand, "2 draw")) == [8, 0]
    assert hand.shown == (1, 2)


def test_nobody_draws_once_the_others_have_folded():
    hand = play(deal("1/2", [4, 4], variant="badugi"), "2 shove, 1 fold")
    assert (stacks(hand), hand.draws_seen_by(None)) == ([2, 6], ())


def test_an_ace_is_high_even_in_a_wheel():
    hand = deal("1/2", [100, 100], {1: "Ac2d3h4s5c", 2: "KcQdJh9s8c"}, "", "single_draw")
    assert stacks(call_down(hand)) == [98, 102]


def test_any_badugi_beats_any_three_cards():
    hand = deal("1/2", [100, 100], {1: "KcQdJhTs", 2: "Ac2c3d4h"}, "", "badugi")
    assert stacks(call_down(hand)) == [102, 98]


@pytest.mark.parametrize("variant", [poker.SingleDraw(), poker.TripleDraw(), poker.Badugi()])
@pytest.mark.parametrize("seed", range(25))
def test_when_the_deck_runs_out_nobody_gets_back_a_card_of_their_own(variant, seed):
    seats, rng = range(1, variant.max_seats + 1), Random(seed)
    deck, positions = poker.shuffled_deck(bytes([seed])), poker.Positions(seats[-1], 1, 2)
    hand = poker.Hand(variant, poker.Stakes(1, 2), dict.fromkeys(seats, 100), positions, deck)
    while deal_on(hand) is not None and not hand.result:
        if most := hand.options.draw:
            hand.draw(rng.sample(hand.view().cards, most - (seed % 2) * rng.randint(0, 2)))
        else:
            hand.act(poker.CALL)
    assert sum(drew.count for drew in hand.draws_seen_by(None)) + len(seats) * hand.cards_each > 52
    for seat in seats:
        thrown = set()
        for drew in hand.draws_seen_by(seat):
            thrown.update(drew.discards)
            assert not thrown.intersection(drew.drawn)
    held = [card for seat in seats for card in hand.cards_seen_by(seat)[seat]]
    assert len(set(held)) == len(held) == len(seats) * variant.hole_cards
