"""Only what a player chose to put in counts as voluntary, in any variant."""

from merlion.history.statistics import Tally, statistics_of, tally_of
from tests.history.random_records import recorded
from tests.support.notation import check_down, deal, play

DOORS = {1: "AsAd9c", 2: "KsKd2c", 3: "QsQd8c"}


def figures(player, *hands):
    tally = sum((tally_of(recorded(hand), player) for hand in hands), Tally())
    return statistics_of("Ann", None, tally)


def vpip_and_pfr(hand):
    rows = (figures(seat, hand) for seat in hand.starting_stacks)
    return [(row.vpip, row.pfr) for row in rows]


def stud(actions):
    return play(deal("5/10", [100] * 3, DOORS, "3h 4h 5h", "stud"), actions)


def test_an_ante_and_a_bring_in_are_not_voluntary_and_a_completion_is_a_raise():
    hand = stud("2 call, 3 call, 1 raise 10, 2 fold, 3 fold")
    assert vpip_and_pfr(hand) == [(100, 100), (0, 0), (100, 0)]


def test_a_bring_in_who_completes_or_calls_a_completion_has_entered():
    assert vpip_and_pfr(stud("2 raise 10, 3 fold, 1 fold"))[1] == (100, 100)
    hand = stud("2 call, 3 fold, 1 raise 10, 2 call, 1 raise 10, 2 fold")
    assert vpip_and_pfr(hand)[1] == (100, 0)


def test_a_bet_in_a_game_with_no_blinds_enters_and_raises():
    hand = play(deal("1/1", [9, 9], board="", variant="kuhn"), "1 raise 1, 2 call")
    assert vpip_and_pfr(hand) == [(100, 100), (100, 0)]


def test_a_straddle_is_a_blind():
    hand = play(deal("1/2", [50] * 3, house={"straddle": True}), "1 call, 2 fold, 3 check")
    assert vpip_and_pfr(check_down(hand)) == [(100, 0), (0, 0), (0, 0)]


def test_a_bomb_pot_is_no_chance_to_enter():
    bomb_pot = check_down(deal("1/2", [50, 50], house={"bomb_pot": 4}))
    raised = play(deal("1/2", [50, 50]), "2 raise 6, 1 fold")
    both = figures(2, bomb_pot, raised)
    assert (both.hands, both.vpip, both.pfr, figures(2, bomb_pot).vpip) == (2, 100, 100, None)


def test_the_low_half_is_a_showdown_won():
    hand = deal("1/2", [50, 50], {1: "KdKhQdQh", 2: "As3s9c9d"}, "2c 5d 8h Kc Qs", "flo8")
    check_down(play(hand, "2 call"))
    assert [figures(seat, hand).showdowns_won for seat in (1, 2)] == [1, 1]
