import re

import pytest

from merlion.acpc.gamedef import BadGameFile, GameDef, parse_gamedef, read_gamedef
from merlion.poker import FixedLimitHoldem, Kuhn, Leduc, NoLimitHoldem, Stakes
from merlion.poker.variants.custom import Definition, definition_of

NO_LIMIT = {"numPlayers": "2", "stack": "20000 20000", "blind": "100 50", "firstPlayer": "2 1 1 1"}
LIMIT = {
    "numPlayers": "3",
    "blind": "5 10 0",
    "raiseSize": "10 10 20 20",
    "firstPlayer": "3 1 1 1",
    "maxRaises": "3 4 4 4",
}
KUHN = {
    "blind": "1 1 1",
    "raiseSize": "1",
    "firstPlayer": "1",
    "maxRaises": "1",
    "numRounds": "1",
    "numSuits": "1",
    "numRanks": "4",
    "numHoleCards": "1",
    "numBoardCards": "0",
}
LEDUC = KUHN | {
    "numPlayers": "2",
    "raiseSize": "2 4",
    "maxRaises": "2 2",
    "numRounds": "2",
    "numSuits": "2",
    "numRanks": "3",
    "numBoardCards": "0 1",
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


def test_kuhn_and_leduc_keep_their_names():
    assert parse_gamedef(game_file("limit", **KUHN)).variant == Kuhn()
    assert parse_gamedef(game_file("limit", **LEDUC)).variant == Leduc()


@pytest.mark.parametrize(
    ("betting", "changes"),
    [
        ("limit", KUHN | {"numRanks": "5"}),
        ("limit", KUHN | {"maxRaises": "2"}),
        ("limit", LEDUC | {"firstPlayer": "1 2"}),
        ("limit", LEDUC | {"raiseSize": "2 2"}),
        ("limit", {"blind": "1 1 1"}),
        ("limit", {"raiseSize": "10 20 30 40"}),
        ("limit", {"raiseSize": "5 5 20 20"}),
        ("limit", {"numRanks": "9"}),
        ("nolimit", {"blind": "2 4", "firstPlayer": "1 2 2 2"}),
        ("nolimit", {"blind": "0 0"}),
        ("nolimit", {"maxRaises": "3 3 3 3"}),
        ("nolimit", {"numHoleCards": "3"}),
    ],
)
def test_a_game_that_differs_in_any_way_is_custom(betting, changes):
    assert parse_gamedef(game_file(betting, **changes)).variant.name == "custom"


def test_numbers_that_are_left_out_or_left_over_are_read_as_the_dealer_reads_them():
    changes = {"numRounds": "2", "numBoardCards": "0 3 1 1", "firstPlayer": "2", "maxRaises": "3"}
    game = parse_gamedef(game_file("nolimit", stack=None, blind="50 100 0", **changes))
    assert game.stacks == (2**31 - 1,) * 2
    assert definition_of(game.variant) == Definition(
        ranks=13,
        suits=4,
        hole_cards=2,
        board_cards=(0, 3),
        blinds=(50, 100),
        openers=(1, 0),
        raises=(3, 64),
    )


def test_remarks_are_passed_over_and_lines_that_set_nothing_are_listed():
    usual = game_file("nolimit", numPlayers="2 players", firstPlayer="2 // the button")
    game = parse_gamedef(f"Heads-up, from 2013\n; a remark\nante = 5\n{usual}")
    assert (game, game.skipped_lines) == (parse_gamedef(game_file("nolimit")), (1, 3))


@pytest.mark.parametrize(
    ("betting", "changes", "cause"),
    [
        ("limit", {"numPlayers": "11"}, "line 3: numPlayers must be from 2 to 10, not 11"),
        ("limit", {"numPlayers": None}, "numPlayers is missing"),
        ("limit", {"numRounds": "5"}, "line 8: numRounds must be from 1 to 4, not 5"),
        ("limit", {"numRounds": "2"}, "numBoardCards is missing"),
        ("limit", {"numHoleCards": "4"}, "line 9: numHoleCards must be from 1 to 3, not 4"),
        ("limit", {"numBoardCards": "2 2 2 2"}, "line 9: numBoardCards adds up to 8"),
        ("limit", {"numRanks": "2"}, "line 9: numRanks and numSuits make a deck of 8 cards, but"),
        ("limit", {"firstPlayer": "4"}, "line 6: firstPlayer must be from 1 to 3, not 4"),
        ("limit", {"raiseSize": None}, "raiseSize is missing"),
        ("limit", {"raiseSize": "10 0 20 20"}, "line 5: raiseSize is 0 in round 2"),
        ("limit", {"blind": "50,100"}, "line 4: blind needs 3 numbers, with spaces between"),
        ("limit", {"blind": "-1 2 0"}, "line 4: blind must be from 0 to"),
        ("limit", {"maxRaises": ""}, "line 7: maxRaises needs 4 numbers, not 0"),
        ("nolimit", {"stack": "99 100"}, "line 4: stack is 99 for player 1, whose blind is 100"),
        ("nolimit", {"stack": "100 50"}, "line 4: stack equals every player's blind"),
        ("nolimit", {"stack": "100"}, "line 4: stack needs 2 numbers, not 1"),
        ("nolimit", {"stack": "a b"}, "line 4: stack takes whole numbers, with spaces between"),
        ("nolimit", {"blinds": "1 2"}, "line 8: 'blinds' is not a known key. Did you mean 'blind'"),
        ("nolimit", {"max_raise": "1"}, "Did you mean 'maxRaises'"),
        ("no limit", {}, "line 2: 'no' is not a known key. Did you mean 'nolimit'"),
    ],
)
def test_a_bad_file_is_refused_by_line_and_cause(betting, changes, cause):
    with pytest.raises(BadGameFile, match=re.escape(cause)):
        parse_gamedef(game_file(betting, **changes))
