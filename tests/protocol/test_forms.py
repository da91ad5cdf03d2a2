import inspect

from merlion.protocol import events
from merlion.protocol.as_json import as_json
from merlion.protocol.commands import Login, Password, Request, Resume
from merlion.protocol.plain_text import plain
from merlion.protocol.replies import SignedIn
from merlion.protocol.text.events import event_lines
from merlion.protocol.text.layout import columns


def test_every_event_has_a_text_form():
    kinds = [kind for _, kind in inspect.getmembers(events) if hasattr(kind, "channel")]
    assert len(kinds) > 10
    assert [kind for kind in kinds if kind not in event_lines.registry] == []


def test_a_broadcast_is_encoded_once():
    event = events.Closing(reason="Goodbye.", reconnect=False)
    assert as_json(event, "closing") is as_json(event, "closing")
    assert as_json(events.Closing(reason="Other.", reconnect=True), "closing") == (
        b'{"merlion":["closing",{"reason":"Other.","reconnect":true}]}'
    )


def test_plain_text_has_no_control_codes_line_breaks_or_direction_marks():
    assert plain("a\x1b[2Jb\r\nc\u2028d \x07 \u202ee\x9bf") == "a[2Jb c d ef"


def test_plain_text_keeps_other_scripts_and_emoji():
    text = "你好 \u0645\u06cc\u200c\u0631\u0648\u0645 👩\u200d🚀"
    assert plain(text) == text


def test_columns_line_up_wide_characters():
    assert list(columns([("李明", "5"), ("Ann", "100")], "<>")) == ["李明    5", "Ann   100"]


def test_no_password_or_token_shows_in_a_log():
    signed_in = SignedIn(name="Ann", chips=1, registered=True, games=(), token="hush")
    request = Request(name="login", command=Login(name="Ann", password="hush"))
    text = repr([signed_in, request, Password(old="hush", new="hush"), Resume(token="hush")])
    assert (text.count("Ann"), "hush" in text) == (2, False)
