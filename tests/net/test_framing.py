"""These tests feed bytes to the telnet and TCP adapters, on in-memory transports."""

import weakref

import pytest
from hypothesis import given
from hypothesis import strategies as st
from twisted.conch.telnet import DO, DONT, ECHO, IAC, IP, LINEMODE, NAWS, SB, SE, SGA, WILL, WONT
from twisted.internet.testing import StringTransport

from merlion.net.output_limit import CLOSING_SECONDS, MAX_BACKLOG_BYTES
from merlion.net.tcp import TcpAdapter
from merlion.net.telnet import TelnetAdapter
from tests.support.room import Room, cash, league, tournament

A_HAND_IN_WORDS = """\
You have seat 2 at main.
main: No-limit hold'em 1/2
                      .-------------------------------.
                      |                               |
                      |                               |
                      |                               |         Bob
                      |                               |         200
                      '-------------------------------'       waiting
                                     Ann
                                     200
                                   waiting

[main] Hand 1. Ann has the button.
[main] Ann posts the small blind, 1.
[main] Bob posts the big blind, 2.
[main] Your cards: As Ad
main: No-limit hold'em 1/2, hand 1
                      .-------------------------------.
                      |             Pot 3             |
                      |                               |
                      |                               |         Bob
                      |                               |         198
                      '-------------------------------'        bet 2
                                  > Ann (D)
                                     199
                                 As Ad bet 1
[main] Your turn, with As Ad. You have 20 s, and 30 s in your time bank.
[main] > fold | call 1 | raise to 4-200 | allin
Error: You cannot raise to 1,200. You may fold, call 1, or raise to between 4
    and 200.
[main] Ann raises to 100.
[main] Bob raises to 200 and is all in.
main: No-limit hold'em 1/2, hand 1
                      .-------------------------------.
                      |            Pot 300            |
                      |                               |
                      |                               |         Bob
                      |                               |          0
                      '-------------------------------'    bet 200 all in
                                  > Ann (D)
                                     100
                                As Ad bet 100
[main] Your turn, with As Ad. You have 20 s, and 30 s in your time bank.
[main] > fold | call 100
[main] Ann calls 100 and is all in.
[main] Bob shows Ks Kd.
[main] Ann shows As Ad.
[main] Flop: 2c 7d 9h. Pot 400.
[main] Turn: 2c 7d 9h Js. Pot 400.
[main] River: 2c 7d 9h Js 3s. Pot 400.
[main] Ann wins 400 (pair).
[main] Bob is away.
Hand 1 at main: As Ad, +200
  No-limit hold'em.
  Preflop: Ann raises to 100, Bob raises to 200, Ann calls 100.
  Board: 2c 7d 9h Js 3s.
  Bob shows Ks Kd.
  Ann wins 400 (pair).
"""


class Terminal:
    """Types into a telnet adapter, and reads what it shows."""

    def __init__(self, room):
        self._room = room
        self.protocol = TelnetAdapter(room.lobby, room.clock)
        self.transport = room.plug_in(self.protocol)
        self.greeting = self.read()
        self.type(b"display plain\n")

    def read(self):
        self._room.clock.advance(0)
        data = self.transport.value()
        self.transport.clear()
        return data

    def type(self, data, chunk=None):
        for start in range(0, len(data), chunk or len(data)):
            self.protocol.dataReceived(data[start : start + (chunk or len(data))])
        return self.read()


whole_or_by_byte = pytest.mark.parametrize("chunk", [None, 1])


class TestTelnet:
    """Telnet handles negotiation, editing and passwords, and shows play as text."""

    def test_it_negotiates_nothing_unasked_so_netcat_sees_plain_text(self, room):
        terminal = Terminal(room)
        output = terminal.greeting + terminal.type(b"guest Ann\nlist\n")
        assert IAC not in output
        assert output.count(b"\n") == output.count(b"\r\n") > 4

    @whole_or_by_byte
    @pytest.mark.parametrize("ending", [b"\r\n", b"\n", b"\r\0"])
    def test_every_kind_of_line_ending(self, room, ending, chunk):
        assert "You are Zoë".encode() in Terminal(room).type(
            b"display colour\nguest " + "Zoë".encode() + ending, chunk
        )

    @pytest.mark.parametrize("answer", [IAC + DO + ECHO, IAC + DONT + ECHO, b""])
    def test_a_password_is_hidden_whether_or_not_the_client_answers(self, room, answer):
        terminal = Terminal(room)
        for command in (b"register Ann", b"LOGIN ann"):
            assert terminal.type(command + b"\r\n") == IAC + WILL + ECHO + b"Password: "
            output = terminal.type(answer + b"two words\r\n")
            assert output.startswith(IAC + WONT + ECHO + b"\r\nYou are Ann")
            assert b"two words" not in output

    @whole_or_by_byte
    def test_a_clients_options_do_not_disturb_the_line(self, room, chunk):
        window_size = IAC + WILL + NAWS + IAC + SB + NAWS + b"\0P\0\n" + IAC + SE
        unknown = IAC + WILL + LINEMODE + IAC + DO + LINEMODE
        output = Terminal(room).type(b"guest " + window_size + unknown + b"Ann\r\n", chunk)
        offers = IAC + DO + NAWS + IAC + WILL + SGA
        refusals = IAC + DONT + LINEMODE + IAC + WONT + LINEMODE
        assert output.startswith(offers + refusals + b"You are Ann")

    @whole_or_by_byte
    @pytest.mark.parametrize("rubbish", [IAC + b"\x01", IAC + SB + IAC + SE, IAC + SE])
    def test_a_malformed_sequence_gets_an_error_and_loses_nothing_else(self, room, rubbish, chunk):
        output = Terminal(room).type(b"guest A" + rubbish + b"nn\r\n", chunk)
        assert output.startswith(b"Error: A malformed telnet sequence was ignored.\r\nYou are Ann")

    @whole_or_by_byte
    def test_a_subnegotiation_that_never_ends_does_not_swallow_later_lines(self, room, chunk):
        output = Terminal(room).type(IAC + SB + b"\x18abc\r\nguest Ann\r\n", chunk)
        assert output.startswith(b"Error: A malformed telnet sequence was ignored.\r\nYou are Ann")

    @pytest.mark.parametrize("filler", [b"x", IAC + IAC])
    def test_a_long_subnegotiation_is_ignored(self, room, filler):
        long = IAC + SB + b"\x18" + filler * 10_000 + IAC + SE
        assert Terminal(room).type(long + b"guest Ann\r\n", 1000).startswith(b"You are Ann")

    def test_backspace_rubs_out_a_whole_character(self, room):
        assert b"You are Ann," in Terminal(room).type("guest Aé\x7fnx\bn\r\n".encode())

    @pytest.mark.parametrize("key", [IAC + IP, b"\x03", b"\x04"])
    def test_ctrl_c_and_ctrl_d_hang_up(self, room, key):
        terminal = Terminal(room)
        terminal.type(key)
        assert terminal.transport.disconnecting

    @given(st.lists(st.sampled_from([IAC, SB, SE, WILL, DO, ECHO, b"\r", b"\n"]) | st.binary()))
    def test_no_input_raises_or_brings_back_a_control_code(self, chunks):
        terminal = Terminal(Room())
        output = b"".join(terminal.type(chunk) for chunk in chunks if chunk)
        assert b"\x1b" not in output.replace(IAC + WONT + b"\x1b", b"").replace(
            IAC + DONT + b"\x1b", b""
        )

    def test_the_list_has_every_kind_of_game(self):
        listing = Terminal(Room(cash(), tournament(), league())).type(b"list\n").decode()
        assert listing.splitlines() == [
            "Cash game  Variant   Blinds  Buy-in  Players",
            "main       No-limit     1/2  40-200      0/6",
            "",
            "Tournament  Variant   Entry  Players  State",
            "cup:1       No-limit    100        0  starts on demand",
            "",
            "Fast-fold  Variant   Blinds  Players  State",
            "fast:1     No-limit  50/100        0  starts on demand",
            "",
        ]

    def test_a_tournament_and_a_league_read_as_sentences_from_entry_to_result(self):
        games = tournament(npcs=2, stack=20), league(npcs=6, duration_seconds=5, min_hands=1)
        room = Room(*games)
        ann = Terminal(room)
        story = ann.type(b"guest Ann\njoin cup\njoin fast\n")
        room.wait(11)
        story += ann.type(b"standings cup\nstandings fast\n")
        room.wait(900)
        story += ann.type(b"results\nstats\n")
        for phrase in (
            "You have entered cup:1.",
            "You have joined fast:1.",
            "Level 1: blinds 10/20",
            "Pool 200. Places paid: 1.",
            "fast:1 ends in 4 s.",
            "wins cup.",
            "wins fast.",
            "paid 100, won",
            "Big blinds per 100",
        ):
            assert phrase in story.decode()

    def test_a_hand_reads_as_sentences(self, stack_the_deck):
        stack_the_deck("KsKd AsAd 2c7d9hJs3s")
        room = Room(cash(pace=0), seed=2)
        (bob,) = room.seat("Bob")
        ann = Terminal(room)
        story = ann.type(b"guest Ann\njoin main\n")
        story += ann.type(b"RAISE to 1,200\nr 0.1k\n")
        bob.send("allin")
        story += ann.type(b"c\nhistory\n")
        assert story.decode().splitlines()[3:] == A_HAND_IN_WORDS.splitlines()


class TestTcp:
    """TCP limits its lines and its backlog, and closes cleanly."""

    def test_a_line_of_4_kib_is_read_and_a_longer_one_closes_the_connection(self, room):
        ann, bob = room.seat("Ann", "Bob")
        assert ann.send(b"me".ljust(4096) + b"\r")[0][0] == "me"
        assert [channel for channel, _ in ann.send(b"me".ljust(4097))] == ["error", "closing"]
        assert (ann.is_closed, bob.is_closed) == (True, False)

    def test_a_line_that_never_ends_closes_the_connection(self, room):
        client = room.connect()
        client.protocol.dataReceived(b"x" * 5000)
        assert client.is_closed

    def test_bad_input_gets_an_error_and_the_connection_goes_on(self, room):
        ann = room.guest("Ann")
        for line in (b"\xff\xfe", b"{", b'{"cmd": "join", "game": 5}'):
            assert ann.refusal(line)["code"] == "bad_command"
        assert ann.chips() == 10_000

    def test_a_peer_that_has_finished_sending_still_gets_its_replies(self, room):
        client = room.connect()
        client.protocol.dataReceived(b"guest Ann\nme\n")
        client.protocol.readConnectionLost()
        assert not client.is_closed
        room.wait(0)
        assert (client.last("me")["name"], client.is_closed) == ("Ann", True)

    def test_a_peer_that_does_not_read_is_dropped(self, room):
        client = room.connect()
        client.transport.producer.pauseProducing()
        client.protocol.dataReceived(b"help\n" * 1500)
        assert client.transport.disconnected
        assert len(client.transport.value()) <= MAX_BACKLOG_BYTES + 100

    @pytest.mark.parametrize("adapter", [TcpAdapter, TelnetAdapter])
    def test_unsent_bytes_are_freed_as_soon_as_the_peer_is_gone(self, room, adapter):
        protocol = adapter(room.lobby, room.clock)
        protocol.makeConnection(StringTransport())
        transport = weakref.ref(protocol.transport)
        protocol.dataReceived(b"guest Ann\nhelp\n")
        protocol.connectionLost()
        assert transport() is None

    def test_a_close_that_does_not_complete_is_aborted(self, room):
        client = room.connect()
        client.ask("quit")
        assert not client.transport.disconnected
        room.wait(CLOSING_SECONDS)
        assert client.transport.disconnected
