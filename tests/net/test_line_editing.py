"""These tests type at the telnet adapter, and look at what a window would show."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from twisted.conch.telnet import DO, DONT, EC, ECHO, EL, IAC, SGA, WILL, WONT

from merlion.net.telnet import KEY_LIMIT_SECONDS, MAX_KEYS
from merlion.net.terminal.history import MAX_CHARACTERS, MAX_LINES
from tests.support.room import Room
from tests.support.telnet_client import TelnetClient

UP, DOWN, RIGHT, LEFT, HOME, END = (f"\x1b[{letter}" for letter in "ABCDHF")
DELETE, BACKSPACE, ENTER = "\x1b[3~", "\x7f", "\r\0"
CTRL_A, CTRL_C, CTRL_D, CTRL_E, CTRL_K, CTRL_U, CTRL_W = "\x01\x03\x04\x05\x0b\x15\x17"


def editing(room, **options):
    client = TelnetClient(room, **options)
    client.send("editing on\r\n")
    return client


@pytest.fixture
def ann(room):
    return editing(room)


@pytest.fixture
def netcat(room):
    return TelnetClient(room, accepts=None)


class TestEditing:
    """A client that sends each key has its line edited and drawn by the room."""

    @pytest.mark.parametrize("how", ["send", "type"])
    @pytest.mark.parametrize(
        ("keys", "line", "column"),
        [
            (f"abc{BACKSPACE}\b", "a", 1),
            (f"ac{LEFT}b", "abc", 2),
            (f"abc{HOME}{DELETE}{RIGHT}{CTRL_D}", "b", 1),
            (f"b{CTRL_A}a{CTRL_E}c", "abc", 3),
            ("b\x1b[1~a\x1b[4~c\x1bOD\x1bOD", "abc", 1),
            (f"a{LEFT * 3}{BACKSPACE}{END}{RIGHT}{DELETE}", "a", 1),
            (f"one two{LEFT * 3}{CTRL_U}", "two", 0),
            (f"one two{LEFT * 4}{CTRL_K}", "one", 3),
            (f"one two  {CTRL_W}x", "one x", 5),
            ("a bc de\x1b[1;5D\x1b[1;5D\x1b[1;5C!", "a bc! de", 5),
            (f"你好é{LEFT}{BACKSPACE}", "你é", 2),
            (f"ae\u0301o\u0308{BACKSPACE}{LEFT}", "ae\u0301", 1),
            (f"a👩\u200d💻{BACKSPACE}", "a", 1),
            ("a\x1b[15~\x1b[[A\x1b[1;2P\x1b[200~b\x1b[201~\x07\u202e\x9b", "ab", 2),
        ],
    )
    def test_keys_in_one_packet_or_split_across_many(self, ann, how, keys, line, column):
        getattr(ann, how)(keys)
        assert (ann.rows[-1], ann.window.cursor) == (f"Command: {line}", len("Command: ") + column)

    def test_escape_takes_no_later_key_with_it(self, ann):
        assert ann.type("pi\x1bng") == "Command: ping"
        ann.send("\x1b[1;\r")
        assert ann.rows[-2] == "The room is here."

    @pytest.mark.parametrize("how", ["send", "type"])
    @pytest.mark.parametrize("ending", ["\r\0", "\r\n", "\n", "\r"])
    def test_each_line_ending_enters_one_line(self, ann, how, ending):
        getattr(ann, how)(f"ping{ending}" * 2)
        assert ann.rows[-5:] == ["Command: ping", "The room is here."] * 2 + ["Command:"]

    def test_telnets_own_commands_erase(self, ann):
        ann.send(b"x" + IAC + EL + b"ab" + IAC + EC)
        assert ann.rows[-1] == "Command: a"

    def test_an_event_is_shown_above_the_line_and_the_cursor_stays(self, room, ann):
        (bob,) = room.seat("Bob")
        ann.type(f"guest Ann{ENTER}watch main{ENTER}say a line longer than his{LEFT * 3}")
        bob.ask("say hi")
        assert ann.rows[-2:] == ["[main] <Bob> hi", "Command: say a line longer than his"]
        ann.type(f"t{ENTER}")
        assert bob.last("chat")["text"] == "a line longer than this"

    def test_a_long_line_scrolls_and_is_shown_whole_when_entered(self, room):
        ann = editing(room, columns=30)
        height = len(ann.rows)
        assert ann.type("ping 一二三四五六七八九十") == "Command: <五六七八九十"
        assert ann.type(HOME) == "Command: ping 一二三四五六>"
        assert len(ann.rows) == height
        ann.resize(40)
        assert ann.rows[-1] == "Command: ping 一二三四五六七八九十"
        ann.resize(30)
        ann.type(ENTER)
        assert "".join(ann.rows[height - 1 :]).startswith("Command: ping 一二三四五六七八九十Error")

    def test_a_paste_that_is_too_long_is_refused_and_the_connection_goes_on(self, ann):
        ann.send("ping" + " " * 9000 + ENTER)
        assert ann.rows[-2:] == ["Error: A line holds 4,096 bytes at most.", "Command:"]
        assert b"The room is here" in ann.send(f"ping{ENTER}")

    def test_a_long_paste_waits_for_a_slow_store_and_loses_nothing(self, room, ann):
        room.worker.is_held = True
        ann.send("guest Ann\r" + "ping\r" * 40 + "pi")
        assert ann.transport.producerState == "paused"
        room.worker.release()
        assert (ann.rows.count("The room is here."), ann.rows[-1]) == (40, "Command: pi")

    def test_bytes_that_are_not_utf_8_are_named_as_the_fault(self, ann):
        ann.send(b"say \xe9!\r")
        assert ann.rows[-3:-1] == ["Command: say ?!", "Error: That line is not valid UTF-8."]

    def test_plain_display_has_no_escape_codes(self, ann):
        ann.type(f"display plain{ENTER}")
        assert b"\x1b" not in ann.send(f"{UP}{HOME}{CTRL_K}list{ENTER}")

    @pytest.mark.parametrize("key", [CTRL_C, CTRL_D])
    def test_ctrl_c_gives_up_a_line_and_only_an_empty_one_hangs_up(self, ann, key):
        assert ann.type(f"quit{CTRL_D}{CTRL_C}") == "Command:"
        assert not ann.transport.disconnecting
        assert ann.type(key) == ""
        assert ann.transport.disconnecting

    @settings(max_examples=30)
    @given(
        st.lists(
            st.sampled_from([LEFT, RIGHT, HOME, END, DELETE, BACKSPACE, CTRL_K, CTRL_W, "x" * 15])
            | st.text("a \t你é\u0301", min_size=1)
        )
    )
    def test_no_editing_leaves_its_row_or_leaves_anything_behind(self, packets):
        ann = editing(Room(), columns=24)
        before = ann.rows
        for packet in (*packets, END + CTRL_U):
            ann.send(packet)
        assert ann.rows == before


class TestHistory:
    """Up and Down bring back lines, but never a secret."""

    def test_up_and_down_stop_at_the_ends_and_keep_the_draft(self, ann):
        ann.type(f"list{ENTER}jion main{ENTER}jion main{ENTER}{ENTER}dra")
        shown = [ann.type(key).removeprefix("Command: ") for key in [UP] * 3 + [DOWN] * 3]
        assert shown == ["jion main", "list", "list", "jion main", "dra", "dra"]

    @pytest.mark.parametrize(
        "keys",
        [
            "register Ann hunter2",
            " LOGIN Ann hunter2",
            "logn Ann hunter2",
            "password old hunter2",
            "resume 3dd8",
            "claim 4MACPEY6PBR3",
            '{"cmd": "login", "name": "Ann", "password": "hunter2"}',
            "hunter2",
            f"login Ann{ENTER}list of words",
        ],
    )
    def test_no_line_that_may_hold_a_secret_is_kept(self, ann, keys):
        assert ann.type(f"ping{ENTER}{keys}{ENTER}{UP}") == "Command: ping"

    @pytest.mark.parametrize(("length", "kept"), [(12, MAX_LINES), (MAX_CHARACTERS // 8, 8)])
    def test_it_is_bounded(self, ann, length, kept):
        for number in range(kept + 2):
            ann.send(f"rules {number}".ljust(length) + ENTER)
        ann.send(UP * (kept + 2) + HOME)
        assert ann.rows[-1].split()[:3] == ["Command:", "rules", "2"]


class TestWholeLines:
    """A client that shows its own line has erasures obeyed, and other keys dropped."""

    @pytest.mark.parametrize("how", ["send", "type"])
    def test_no_key_leaves_junk_in_a_command_or_in_chat(self, room, netcat, how):
        (bob,) = room.seat("Bob")
        getattr(netcat, how)(f"oops{CTRL_U}guest Ann{UP}\nwatch main\n")
        getattr(netcat, how)(f"say good {LEFT}\x1bOHluck{CTRL_W}game{DELETE}\n")
        assert bob.last("chat")["text"] == "good game"

    def test_netcat_is_offered_nothing_for_an_arrow(self, netcat):
        assert netcat.send(f"{UP}ping\n") == b"The room is here.\r\n"

    def test_a_line_that_never_ends_closes_the_connection(self, netcat):
        assert b"4,096 bytes at most" in netcat.send("x" * 5000)
        assert netcat.transport.disconnecting


class TestNegotiation:
    """Editing begins only at a sign of a telnet client or of a person."""

    @pytest.mark.parametrize("sign", ["editing on\r\n", f"{UP}\r\n", IAC + DO + SGA])
    def test_what_turns_it_on(self, room, sign):
        ann = TelnetClient(room)
        assert IAC not in ann.received + ann.send("guest Ann\r\n")
        ann.send(sign)
        assert (ann.enabled, ann.rows[-1]) == ({ECHO, SGA}, "Command:")

    def test_once_it_is_turned_off_it_stays_off_until_asked_for(self, ann):
        ann.type(f"editing off{ENTER}{UP}register Ann{ENTER}secret{ENTER}secret{ENTER}")
        assert (ann.enabled, ann.rows[-1]) == (set(), "")
        assert ann.send("editing\r\n") == b"Error: Usage: editing on|off\r\n"
        assert ann.type(f"editing on{ENTER}") == "Command:"

    def test_a_client_that_keeps_to_whole_lines_keeps_its_own_echo(self, room):
        ann = editing(room, accepts=[ECHO])
        assert (ann.enabled, ann.send("ping\r\n")) == (set(), b"The room is here.\r\n")

    def test_a_client_may_go_back_to_whole_lines(self, ann):
        ann.enabled.remove(SGA)
        ann.send(IAC + DONT + SGA)
        assert (ann.enabled, ann.send("ping\r\n")) == (set(), b"The room is here.\r\n")

    @pytest.mark.parametrize(
        "lines", ["editing on\nediting off\nediting on\n", "register Ann\nsecret\npassword\n"]
    )
    def test_answers_that_come_late_start_no_loop(self, room, lines):
        ann = TelnetClient(room)
        assert ann.send(lines).count(IAC) <= 6
        assert ann.enabled == {ECHO, SGA}


class TestPasswords:
    """A new password is asked for twice when it was typed unseen, and otherwise once."""

    def test_a_person_types_it_twice_and_goes_on_with_editing(self, room):
        ann = TelnetClient(room)
        ann.send("register Ann\r\n")
        assert ann.type(f"oops{CTRL_U}sécret x{CTRL_W}{BACKSPACE}{UP}{LEFT}") == "Password:"
        assert ann.type(ENTER) == "Password again:"
        assert ann.type(f"sécret{ENTER}") == "Command:"
        assert b"cret" not in ann.received
        assert room.connect().ask("login Ann sécret")

    def test_a_slip_sets_nothing_and_both_are_asked_for_again(self, room, ann):
        ann.type(f"register Ann old{ENTER}password{ENTER}old{ENTER}nwe{ENTER}new{ENTER}")
        assert ann.rows[-5:] == [
            "Old password:",
            "New password:",
            "Password again:",
            "Those differ, so type the new password twice more.",
            "New password:",
        ]
        ann.type(f"new{ENTER}new{ENTER}")
        assert room.connect().ask("login Ann new")

    def test_signing_in_asks_once(self, room, ann):
        room.connect().ask("register Ann secret")
        ann.type(f"login Ann{ENTER}secret{ENTER}")
        assert b"You are Ann" in ann.received

    def test_an_event_redraws_the_prompt_and_ctrl_c_gives_up(self, room, ann):
        (bob,) = room.seat("Bob")
        ann.type(f"guest Ann{ENTER}watch main{ENTER}register Ann{ENTER}sec")
        bob.ask("say hi")
        assert ann.rows[-2:] == ["[main] <Bob> hi", "Password:"]
        ann.type(f"{CTRL_C}ping{ENTER}")
        assert ann.rows[-4:-1] == ["Password: ^C", "Command: ping", "The room is here."]

    @pytest.mark.parametrize("how", ["send", "type"])
    @pytest.mark.parametrize("gap", [" ", "\n"])
    def test_a_script_through_netcat_is_asked_once(self, room, netcat, how, gap):
        getattr(netcat, how)(f"register Ann{gap}old\npassword\nold\nx{CTRL_U}new\tone\nping\n")
        assert netcat.rows[-2] == "The room is here."
        assert room.connect().ask("login Ann new\tone")

    def test_a_script_through_telnet_is_asked_once_and_keeps_its_whole_lines(self, room):
        script = TelnetClient(room)
        asked = script.send("register Ann\r\n")
        assert (asked.startswith(IAC + WILL + ECHO), asked.count(b"Password: ")) == (True, 1)
        script.send("secret")
        assert IAC + WONT + ECHO + b"You are Ann" in script.send(ENTER)
        assert (script.enabled, script.send("ping\r\n")) == (set(), b"The room is here.\r\n")


class TestFloods:
    """Keys cost the room only so much."""

    def test_a_key_that_is_held_down_is_no_flood(self, room, ann):
        ann.send("say " + "x" * 500)
        for key in [LEFT, RIGHT] * MAX_KEYS:
            ann.send(key)
            room.wait(1 / 60)
        assert not ann.transport.disconnecting

    @pytest.mark.parametrize(
        "keys",
        [UP + ENTER, HOME + END, BACKSPACE + "你", "\0", "editing on\n", IAC + DO + b"\x63"],
    )
    @pytest.mark.parametrize("per_packet", [1, 3000])
    def test_a_flood_is_closed_before_much_is_sent(self, room, keys, per_packet):
        ann = editing(room, columns=9999)
        ann.window.write = len
        ann.send("say " + "你" * 1300 + ENTER + UP)
        for _ in range(3000 // per_packet):
            ann.send(keys * per_packet)
        assert b"Keys came faster than anyone types" in ann.received
        assert ann.transport.disconnecting
        assert len(ann.received) < 50_000 * KEY_LIMIT_SECONDS
