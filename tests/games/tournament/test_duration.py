from math import isfinite
from statistics import median

import pytest

from merlion.games.tournament.duration import likely_seconds
from merlion.games.tournament.settings import TournamentSettings
from merlion.games.tournament.simulation import simulate

YEAR = 365 * 86_400


def cup(**keys):
    return TournamentSettings(id="cup", **{"break_seconds": 0, **keys})


@pytest.mark.parametrize(
    ("keys", "players"),
    [
        ({"levels": "turbo"}, 27),
        ({"levels": "regular"}, 9),
        ({"levels": "deep"}, 9),
        ({"levels": "regular", "pace": 3}, 18),
        ({"levels": ((200, 400),), "level_seconds": YEAR}, 18),
    ],
)
def test_the_estimate_is_near_the_simulated_median(keys, players):
    simulated = median(simulate(cup(**keys), players, seed).seconds for seed in range(5))
    assert likely_seconds(cup(**keys), players) == pytest.approx(simulated, rel=0.25)


def test_only_the_listed_breaks_that_are_reached_count():
    first, second, last = (50, 100, 0, 5), (100, 200, 0, 1440), (200, 400)
    with_breaks = cup(levels=(first, ("break", 10), second, ("break", 60), last))
    without = cup(levels=(first, second, last))
    assert likely_seconds(with_breaks, 9) == pytest.approx(likely_seconds(without, 9) + 600)


def test_breaks_by_the_clock_count():
    play = likely_seconds(cup(), 27)
    with_two = cup(break_after_seconds=play / 2.5, break_seconds=300)
    assert likely_seconds(with_two, 27) == pytest.approx(play + 600)
    assert likely_seconds(cup(break_after_seconds=0, break_seconds=300), 27) == play


def test_a_level_has_its_own_length_or_else_the_usual_one():
    own = cup(levels=((50, 100, 0, 2), (100, 200, 0, 2)), level_seconds=900)
    usual = cup(levels=((50, 100), (100, 200)), level_seconds=120)
    assert likely_seconds(own, 9) == likely_seconds(usual, 9)


def test_extra_chips_count_as_deeper_stacks_do():
    levels = ((50, 100),)
    with_rebuys = likely_seconds(cup(levels=levels), 9, extra_chips=90_000)
    assert with_rebuys == likely_seconds(cup(levels=levels, stack=20_000), 9)
    assert with_rebuys > likely_seconds(cup(levels=levels), 9)


def test_a_larger_field_takes_longer():
    seconds = [likely_seconds(cup(), players) for players in range(1, 200)]
    assert seconds[0] == 0
    assert seconds == sorted(set(seconds))


def test_a_pace_of_0_is_taken_as_1():
    assert likely_seconds(cup(pace=0), 9) == likely_seconds(cup(), 9)


@pytest.mark.parametrize("level_seconds", [0.01, YEAR])
@pytest.mark.parametrize("stack", [1, 10**9])
def test_extreme_settings_have_an_estimate(level_seconds, stack):
    settings = cup(levels=((0, 1),), level_seconds=level_seconds, stack=stack, pace=100)
    seconds = likely_seconds(settings, 100_000)
    assert isfinite(seconds)
    assert seconds > 0
