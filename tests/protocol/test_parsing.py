import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from merlion.protocol import commands as c
from merlion.protocol.as_json import as_json
from merlion.protocol.catalogue import BY_WORD
from merlion.protocol.parsing import parse
from merlion.protocol.plain_text import plain
from merlion.protocol.replies import Error


def read(line):
    return parse(line.encode() if isinstance(line, str) else line, {"main"}.__contains__)


@pytest.mark.parametrize(
    "line",
    [
        "raise 1200",
        "RAISE to 1,200",
        "r 1.2k",
        "  bet   1 200 ",
        "raise\tTO $1,200.00",
        "\ufeffraise 1200 chips",
        '{"cmd": "raise", "amount": 1200, "table": null, "from_a_later_release": 1}',
    ],
)
def test_one_raise_typed_many_ways(line):
    assert read(line).command == c.Raise(amount=1200)


@pytest.mark.parametrize(
    ("line", "command"),
    [
        ("fold @main", c.Fold(table="main")),
        ("r 2K @other", c.Raise(amount=2000, table="other")),
        ("All In", c.AllIn()),
        ("sit out @main", c.SitOut(table="main")),
        ("call 20", c.Call(price=20)),
        ("join main:1 1,000", c.Join(game="main", run=1, chips=1000)),
        ('{"cmd": "join", "game": "main:1"}', c.Join(game="main", run=1)),
        ("leave @main", c.Leave(game="main")),
        ("say nice  hand @main", c.Say(text="nice  hand", table="main")),
        ("say nice hand @alice", c.Say(text="nice hand @alice")),
        ("login Ann two words @main", c.Login(name="Ann", password="two words @main")),
        ("history", c.History()),
    ],
)
def test_words(line, command):
    assert read(line).command == command


def test_a_blank_line_is_no_command():
    assert read("  \t") is None


def test_the_reply_channel_is_the_commands_full_name():
    assert [read(line).name for line in ("bet 5", "r 5", "LS")] == ["bet", "raise", "list"]


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        ("rasie 100", "Did you mean 'raise'?"),
        ("xyzzy", "Try 'help'"),
        ("raise", "Usage: raise AMOUNT"),
        ("fold now", "Usage: fold"),
        ("raise lots", "'lots' is not a whole number"),
        ("raise 2.5", "not a whole number"),
        ("raise 1.000", "not a whole number"),
        ("raise 1,20", "not a whole number"),
        ("raise " + "9" * 4000, "not a whole number"),
        ("join main 0", "'chips' must be a whole number from 1 to 1,000,000,000,000, not 0."),
        ("grant Ann -500", "'chips' must be a whole number from 1 to 1,000,000,000,000, not -500."),
        ("history 0", "'limit' must be a whole number of 1 or more, not 0."),
        ("display pink", "'style' must be one of colour, plain, not 'pink'."),
        ('{"cmd": "raise", "amount": 1e999}', "a number too large"),
        (b"say \xff\xfe", "not valid UTF-8"),
        ('{"cmd": "fold"', "not valid JSON"),
        ('{"cmd": "say", "text": "\\ud800"}', "not valid JSON"),
        ("[1, 2]", "is an object"),
        ("[" * 4000, "JSON"),
        ('{"cmd": 7}', "needs 'cmd'"),
        ('{"cmd": "raise"}', "'amount' is missing"),
        ('{"cmd": "raise", "amount": "300"}', "'amount' must be a whole number, not '300'"),
        ('{"cmd": "raise", "amount": true}', "'amount' must be a whole number, not true"),
        ('{"cmd": "me", "id": {}}', "'id' must be"),
    ],
)
def test_bad_input_is_explained(line, complaint):
    error = read(line)
    assert error.code == "bad_command"
    assert complaint in error.message


def test_an_error_echoes_the_id():
    assert read('{"cmd": "nonsense", "id": 0}').id == 0


def test_secrets_stay_out_of_a_commands_repr():
    assert "hunter2" not in repr(read("login Ann hunter2")) + repr(read("resume hunter2"))


scalars = st.none() | st.booleans() | st.integers() | st.floats() | st.text()
fields = st.sampled_from(["id", "game", "table", "amount", "chips", "name", "limit", "turn", "run"])
lines = st.one_of(
    st.binary(),
    st.tuples(st.sampled_from(list(BY_WORD)), st.text()).map(" ".join),
    st.builds(
        lambda cmd, rest: json.dumps({"cmd": cmd, **rest}),
        st.sampled_from(list(BY_WORD)),
        st.dictionaries(fields, scalars | st.lists(scalars, max_size=2)),
    ),
)


@given(lines)
def test_any_line_gives_a_request_or_a_harmless_error(line):
    outcome = read(line)
    if isinstance(outcome, Error):
        assert outcome.message == plain(outcome.message)
        assert json.loads(as_json(outcome, "error"))["merlion"][1]["code"] == "bad_command"
    else:
        assert outcome is None or isinstance(outcome.command, c.Command)
