"""The label under a seat says what its player last did, or which part of the pot they won."""

import pytest

from tests.support.node import run_script
from tests.support.table_streams import streams_of

# Each pot lists its parts, as the board, the half and the winning seat. Then come the two labels.
SHOWDOWNS = (
    ([(1, "high", 1)], ["", ""]),
    ([(1, "high", 1), (1, "low", 2)], ["high", "low"]),
    ([(1, "high", 2), (1, "low", 2)], ["", "high + low"]),
    ([(1, "high", 1), (1, "low", 2), (2, "high", 2)], ["", ""]),
)


def finished_table(parts):
    rows = [{"board": b, "half": half, "winners": [{"seat": seat}]} for b, half, seat in parts]
    is_run_twice = any(row["board"] == 2 for row in rows)
    return {"pots": [{"parts": rows}], "second_board": ["As"] if is_run_twice else []}


def test_a_winner_is_labelled_with_the_halves_that_they_won_on_a_single_board():
    tables = [finished_table(parts) for parts, _ in SHOWDOWNS]
    assert run_script("browser_showdown.js", tables) == [labels for _, labels in SHOWDOWNS]


@pytest.mark.parametrize("game", ["mix", "house options"])
def test_a_reload_at_a_turn_keeps_each_seats_last_move(game):
    stream = max(streams_of(game), key=lambda steps: sum(s.channel == "your_turn" for s in steps))
    turns = [index for index, step in enumerate(stream) if step.channel == "your_turn"]
    reloads = [[("table", stream[index].expected)] for index in turns]
    live, *reloaded = run_script("browser_tracker.js", [[step[:2] for step in stream], *reloads])
    moves = [live[index]["moves"] for index in turns]
    assert [states[0]["moves"] for states in reloaded] == moves
    assert len({move for row in moves for move in row.values()}) > 3
