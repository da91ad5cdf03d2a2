import re

import pytest

from merlion.acpc.gamedef import BadGameFile, GameDef, parse_gamedef, read_gamedef
from merlion.poker import FixedLimitHoldem, NoLimitHoldem, Stakes

NO_LIMIT = {"numPlayers": "2", "stack": "20000 20000", "blind": "100 50", "firstPlayer": "2 1 1 1"}
LIMIT = {
    "numPlayers": "3",
    "blind": "5 10 0",
    "raiseSize": "10 10 20 20",
    "firstPlayer": "3 1 1 1",
    "maxRaises": "3 4 4 4",
}


def game_file(betting, **changes):
    keys = (LIMIT if betting == "limit" else NO_LIMIT) | {"numRounds": "4"} | changes
    lines = [f"{key} = {value}" for key, value in keys.items() if value is not None]
    return "\n".join(["GAMEDEF", betting, *lines, "END GAMEDEF", ""])


def test_the_usual_games():
    no_limit = GameDef(NoLimitHoldem(), Stakes(50, 100), (20_000, 20_000))
    assert parse_gamedef(game_file("nolimit")) == no_limit
    limit = GameDef(FixedLimitHoldem(4), Stakes(5, 10), (20_000,) * 3)
    assert parse_gamedef(game_file("limit")) == limit


def test_caps_by_street_bet_sizes_and_stacks_by_position():
    game = parse_gamedef(game_file("limit", maxRaises="3 3 4 2", raiseSize="20 20 30 30"))
    assert (game.variant.caps, game.stakes.min_bet, game.stakes.big_bet) == ((4, 3, 4, 2), 20, 30)
    assert parse_gamedef(game_file("nolimit", stack="400 1,200")).stacks == (400, 1200)


def test_a_file_as_people_save_it(tmp_path):
    text = "# mine\n" + game_file("nolimit").upper().replace(" = ", "=") + "anything after"
    (tmp_path / "a.game").write_text(text, "utf-8-sig", newline="\r\n")
    assert read_gamedef(tmp_path / "a.game") == parse_gamedef(game_file("nolimit"))


@pytest.mark.parametrize(
    ("betting", "changes", "cause"),
    [
        ("limit", {"numRounds": "1", "numRanks": "4"}, "numRounds = 1 (hold'em takes 4); numRanks"),
        ("limit", {"numPlayers": "11"}, "numPlayers = 11"),
        ("limit", {"blind": "1 1 1"}, "blind = 1 1 1"),
        ("limit", {"raiseSize": "10 20 30 40"}, "raiseSize = 10 20 30 40"),
        ("limit", {"stack": "100 200 300"}, "stack = 100 200 300"),
        ("limit", {"raiseSize": None}, "raiseSize is missing"),
        ("nolimit", {"firstPlayer": "1 1 1 1"}, "firstPlayer = 1 1 1 1"),
        ("nolimit", {"maxRaises": "3 3 3 3"}, "maxRaises = 3 3 3 3"),
        ("nolimit", {"stack": "100 100"}, "more than the big blind"),
        ("nolimit", {"stack": "100"}, "stack has 1 numbers, and needs 2"),
        ("nolimit", {"stack": "a b"}, "stack: 'a' is not a whole number"),
        ("nolimit", {"blinds": "1 2"}, "line 8: 'blinds' is not a known key. Did you mean 'blind'"),
    ],
)
def test_what_is_unsupported_is_named(betting, changes, cause):
    with pytest.raises(BadGameFile, match=re.escape(cause)):
        parse_gamedef(game_file(betting, **changes))
