"""`merlion replay` reads whole files, and names what it cannot read."""

import gzip
import json
import tracemalloc
from pathlib import Path

import pytest
from click.testing import CliRunner

from merlion.cli.main import main
from merlion.history.phh import replay_phh
from merlion.textfile import opened, read_lines

HAND = """
variant = "NT"
antes = [0, 0]
blinds_or_straddles = [1, 2]
min_bet = 2
starting_stacks = [200, 200]
actions = ["d dh p1 ????", "d dh p2 ????", "p2 cbr 6", "p1 f"]
"""
RESULT = {"finishing_stacks": [198, 202], "net": [-2, 2]}
GAME = """GAMEDEF
nolimit
numPlayers = 2
stack = 20000 20000
blind = 100 50
firstPlayer = 2 1 1 1
END GAMEDEF
"""
STATE = "STATE:0:r300f:7c2d|AsKs:-100|100:one|two\n"


@pytest.fixture
def replay(tmp_path, monkeypatch):
    """Replay a file with this content."""
    monkeypatch.chdir(tmp_path)
    Path("holdem.game").write_text(GAME)

    def run(content, *options):
        if content is not None:
            Path("hands").write_bytes(content.encode() if isinstance(content, str) else content)
        return CliRunner().invoke(main, ["replay", "hands", *options], catch_exceptions=False)

    return run


def lines(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_a_file_is_read_however_it_was_saved(replay, encoding, newline):
    content = f"# Two\n[a]{HAND} [ 'b c' ] # last{HAND}".replace("\n", newline).encode(encoding)
    result = replay(content, "--json")
    assert lines(result) == [{"hand": "a", **RESULT}, {"hand": "b c", **RESULT}]
    assert result.exit_code == 0


def test_a_lone_hand_is_named_1_and_counted(replay):
    assert lines(replay(HAND + "[_notes]\nby = 'me'", "--json")) == [{"hand": "1", **RESULT}]
    assert replay(HAND).stdout == (
        "hands, hand 1: ends on [198, 202]\nHands: 1 correct, 0 at fault.\n"
    )


def test_a_header_inside_a_string_starts_no_hand(replay):
    notes = "_a = '''\n[8]\n\"\"\"\n[9]\n'''\n_b = \"'''\" # '''\n"
    assert [row["hand"] for row in lines(replay(f"[1]{HAND}{notes}[2]{HAND}", "--json"))] == [*"12"]


def test_it_goes_on_past_an_illegal_or_garbled_hand_and_exits_1(replay):
    result = replay(f"[7]{HAND.replace('cbr 6', 'cbr 3')}[8]\nvariant =\n[9]{HAND}", "--json")
    illegal, garbled, legal = lines(result)
    assert (result.exit_code, illegal["hand"], legal) == (1, "7", {"hand": "9", **RESULT})
    assert "between 4 and 200" in illegal["error"]
    assert "at line 9" in garbled["error"]


def test_it_exits_1_if_a_hand_ends_otherwise_than_recorded(replay):
    result = replay(HAND + "finishing_stacks = [199, 201]", "--json")
    mismatch = "ends on [198, 202], but records [199, 201]"
    assert (result.exit_code, lines(result)) == (1, [{"hand": "1", **RESULT, "mismatch": mismatch}])


def test_amounts_are_numbers_in_the_files_units(replay):
    cents = HAND.replace("[200, 200]", "[20.75, 31.40]") + "winnings = [0, 3.90]"
    assert lines(replay(cents, "--json")) == [
        {"hand": "1", "finishing_stacks": [18.75, 33.3], "net": [-2, 1.9], "rake": 0.1}
    ]
    assert "ends on [18.75, 33.3], after a rake of 0.1" in replay(cents).stdout


def test_unknown_stacks_leave_only_the_net(replay):
    unknown = HAND.replace("[200, 200]", "[inf, inf]")
    assert lines(replay(unknown, "--json")) == [{"hand": "1", **RESULT, "finishing_stacks": None}]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (None, "No such file"),
        ("", "no hands"),
        ("=", "TOML"),
        (HAND.encode() + b"_by = 'Ren\xe9'", "line 8 is not UTF-8"),
        ("[1]\n_note = '''\n" + "[2] # and so on\n" * 70_000, "more than 1,000,000 characters"),
        (gzip.compress(HAND.encode()), "a gzip archive"),
        ("\ufeffPokerStars Hand #1: Hold'em", "PokerStars hand history text"),
        ('{"ohh": {"spec_version": "1.4.7"}}', "Open Hand History"),
        (GAME, "an ACPC game file"),
        ("# name/game/hands/seed\n" + STATE, "an ACPC log. Give its game file with --gamedef"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_file_that_cannot_be_read_is_named_and_the_next_is_played(replay, content, cause):
    Path("good.phh").write_text(HAND)
    result = replay(content, "good.phh")
    assert (result.exit_code, "1 correct" in result.stdout) == (1, True)
    assert result.stderr.startswith("Error: hands: ")
    assert cause in result.stderr


def test_an_acpc_log_is_replayed_by_its_game_file(replay):
    all_in = "STATE:1:r200c/cr20000c//:AcAd|KsKh/2c7d9h/Js/3s:20000.000000|-20000.000000:two|one\n"
    log = f"# a match\n{STATE}\n{all_in}SCORE:-19900|19900:one|two\n"
    result = replay(log, "--json", "--gamedef", "holdem.game")
    assert [(row["hand"], row["net"]) for row in lines(result)] == [
        ("0", [-100, 100]),
        ("1", [20000, -20000]),
    ]
    assert result.exit_code == 0


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ("r300", "r150", "'r150': A raise must be to between 200 and 20,000"),
        ("r300", "r", "A raise must be to"),
        ("r300f", "r300", "stops before the hand ends"),
        ("r300f", "r300c", "stops before the hand ends"),
        ("r300f", "r300fc", "nobody's turn"),
        ("r300f", "x", "not an action"),
        ("r300f:7c2d|AsKs", "c/:7c2d|AsKs/3c4c5c", "No new round is due"),
        ("7c2d", "7c", "not the cards that the game file deals"),
        ("7c2d", "7cAs", "As is dealt twice"),
        ("-100|100", "-100|100|0", "3 players, but the game file has 2"),
        ("-100|100", "-50|50", "but records"),
        (":-100|100", "", "hand at line 1: it is not STATE:"),
    ],
)
def test_a_wrong_line_of_a_log_is_explained(replay, old, new, complaint):
    result = replay(STATE.replace(old, new) + STATE, "--gamedef", "holdem.game")
    assert (result.exit_code, "1 correct, 1 at fault" in result.stdout) == (1, True)
    assert complaint in result.stdout


def test_a_bad_game_file_is_named(replay):
    assert "none.game: cannot be read" in replay(STATE, "--gamedef", "none.game").stderr


def test_memory_does_not_grow_with_the_file(tmp_path):
    def peak(hands):
        path = tmp_path / "hands"
        path.write_text("".join(f"[{n}]{HAND}#{'.' * 5000}\n" for n in range(hands)))
        tracemalloc.start()
        with opened(path) as file:
            assert sum(outcome.net[1] for _, outcome in replay_phh(read_lines(file))) == 2 * hands
        _, most = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        return most

    assert peak(300) - peak(30) < 270 * 5000 / 4
