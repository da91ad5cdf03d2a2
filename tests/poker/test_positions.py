from hypothesis import given
from hypothesis import strategies as st

from merlion.poker.positions import Positions, clockwise_from, next_positions, positions_for


def test_when_the_button_of_three_busts_the_last_big_blind_takes_the_button_and_small_blind():
    assert next_positions(Positions(1, 2, 3), {2, 3}) == (Positions(3, 3, 2), {2, 3})


def test_the_small_blind_and_then_the_button_are_dead_after_the_big_blind_busts():
    left = {1, 2, 4, 5}
    second, _ = next_positions(Positions(1, 2, 3), left)
    third, _ = next_positions(second, left)
    assert (second, third) == (Positions(2, 3, 4), Positions(3, 4, 5))


def test_two_players_alternate_blinds_around_one_who_sits_out():
    second, _ = next_positions(Positions(1, 1, 3), {1, 3})
    third, _ = next_positions(second, {1, 3})
    assert (second, third) == (Positions(3, 3, 1), Positions(1, 1, 3))


def test_a_newcomer_between_the_button_and_the_small_blind_waits_one_hand():
    second, dealt = next_positions(Positions(1, 2, 4), {1, 2, 3, 4, 5})
    assert (second, dealt) == (Positions(2, 4, 5), {1, 2, 4, 5})
    assert 3 in next_positions(second, {1, 2, 3, 4, 5})[1]


def test_a_third_player_ends_heads_up_play():
    assert next_positions(Positions(1, 1, 2), {1, 2, 3}) == (Positions(1, 2, 3), {1, 2, 3})


def test_someone_who_awaits_the_big_blind_is_dealt_in_only_as_the_big_blind():
    second, dealt = next_positions(Positions(1, 2, 3), {1, 2, 3, 4}, {5})
    assert dealt == {1, 2, 3, 4}
    assert next_positions(second, dealt, {5}) == (Positions(3, 4, 5), {1, 2, 3, 4, 5})


def test_nobody_waits_for_a_big_blind_that_could_never_come():
    assert next_positions(Positions(1, 2, 3), {4}, {1})[1] == {1, 4}


@given(st.lists(st.sets(st.integers(1, 10), min_size=2), min_size=2, max_size=30))
def test_whoever_comes_and_goes_the_big_blind_moves_on_by_exactly_one_player(tables):
    last = positions_for(min(tables[0]), tables[0])
    for seats in tables[1:]:
        positions, dealt = next_positions(last, seats)
        assert positions.big_blind == clockwise_from(last.big_blind, seats)[0] != last.big_blind
        assert len(dealt) >= 2
        assert dealt <= seats
        order = clockwise_from(positions.button, dealt)
        if len(dealt) == 2:
            assert order == [positions.big_blind, positions.small_blind]
        else:
            blinds = [s for s in (positions.small_blind, positions.big_blind) if s in dealt]
            assert order[: len(blinds)] == blinds
        last = positions
