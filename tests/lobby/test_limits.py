import pytest

from merlion.lobby.limits.connection_limits import MAX_REFUSALS_PER_MINUTE
from merlion.store.accounts import TOKENS_PER_PLAYER
from tests.net.test_framing import Terminal
from tests.support.room import Room, cash, league

pytestmark = pytest.mark.usefixtures("each_store")

DAY = 86_400


def limited(*sections, **limits):
    keys = "".join(f"{key} = {value}\n" for key, value in limits.items())
    return Room(*sections, limits=f"[limits]\n{keys}")


def test_connections_in_all_but_never_the_keyboard():
    room = limited(connections=2)
    first, _, third = (room.connect(f"10.0.0.{n}") for n in range(3))
    assert (third.is_closed, third.last("error")["code"]) == (True, "unavailable")
    first.drop()
    assert not room.connect().is_closed
    assert room.keyboard().ask("who")["connections"] == 3


def test_time_to_sign_in():
    room = limited(sign_in_seconds=10)
    idle, ann, operator = room.connect(), room.guest("Ann"), room.keyboard()
    room.wait(10)
    assert (idle.is_closed, ann.is_closed, operator.is_closed) == (True, False, False)


def test_chat():
    room = limited(chat_per_minute=2)
    (ann,) = room.seat("Ann")
    assert [ann.send("say hi")[0][0] for _ in range(3)] == ["say", "say", "error"]
    assert room.resume(ann).refusal("say hi")["code"] == "rate_limited"


def test_failed_logins_by_address_and_by_account():
    room = limited(failed_logins_per_address_hour=2)
    token = room.connect().ask("register Ann secret")["token"]

    def log_in(host, password):
        return room.connect(f"10.0.0.{host}").send(f"login Ann {password}")[0][1].get("code")

    assert [log_in(1, word) for word in ("secret", "a", "b", "secret")] == [
        None,
        "bad_credentials",
        "bad_credentials",
        "rate_limited",
    ]
    assert log_in(2, "secret") is None
    assert [log_in(host, "c") for host in range(3, 10)][-2:] == ["bad_credentials", "rate_limited"]
    assert room.connect().ask(f"resume {token}")


@pytest.mark.parametrize("flood", ["list", "raise 1"])
def test_a_flood_is_closed_even_of_wrong_answers_to_a_turn(flood):
    room = Room(limits="")
    flooder = room.to_act(*room.seat("Ann", "Bob"))
    for _ in range(MAX_REFUSALS_PER_MINUTE + 200):
        flooder.protocol.dataReceived(f"{flood}\n".encode())
    room.wait(0)
    assert flooder.is_closed


def test_json_depth(room):
    nested = {"cmd": "list", "x": [[[[[[[[1]]]]]]]]}
    assert "too deeply" in room.connect().refusal(nested)["message"]
    assert room.connect().ask({"cmd": "list", "x": [[1]] * 20})


def test_a_token_expires_a_month_after_its_last_use(room):
    ann = room.guest("Ann")
    for _ in range(2):
        room.wait(29 * DAY)
        room.resume(ann)
    room.wait(31 * DAY)
    assert room.connect().refusal(f"resume {ann.token}")["code"] == "bad_credentials"


@pytest.mark.parametrize("command", ["logout", "password secret other"])
def test_logging_out_or_changing_the_password_revokes_tokens(room, command):
    tokens = [room.connect().ask("register Ann secret")["token"]]
    ann = room.connect()
    tokens.append(ann.ask("login Ann secret")["token"])
    assert ann.refusal("password wrong other")["code"] == "bad_credentials"
    reply = ann.ask(command)
    assert ann.is_closed == (command == "logout")
    for token in tokens:
        assert room.connect().refusal(f"resume {token}")["code"] == "bad_credentials"
    assert room.connect().ask(f"resume {reply['token']}" if reply else "login Ann secret")


def test_a_terminal_asks_for_both_passwords_unseen(room):
    terminal = Terminal(room)
    terminal.type(b"register Ann two words\n")
    assert terminal.type(b"password\n").endswith(b"Old password: ")
    assert b"is changed" in terminal.type(b"two words\nthree new words\n")
    assert room.connect().ask("login Ann three new words")


def test_an_account_holds_only_so_many_tokens(room):
    room.connect().ask("register Ann secret")
    for _ in range(TOKENS_PER_PLAYER + 5):
        room.connect().ask("login Ann secret")
    assert room.db.execute("SELECT COUNT(*) FROM tokens").fetchone() == (TOKENS_PER_PLAYER,)


def test_old_hands_and_idle_guests_are_cleared_but_counts_and_the_ledger_hold():
    room = Room(cash(), "[retention]\nhands_days = 10\nguest_days = 20\n")
    ann, bob = room.seat("Ann", "Bob")
    ann.token = ann.ask("register Ann secret")["token"]
    for _ in range(130):
        room.play_hand(ann, bob, move="fold")
    connected = room.guest("Cat")
    for player in (ann, bob):
        player.ask("quit")
    room.wait(9 * DAY)
    assert room.audit().hands == 130
    room.wait(12 * DAY)
    report = room.audit()
    assert (report.hands, report.players, connected.chips()) == (1, 2, 10_000)
    assert room.resume(ann).ask("stats")["hands"] == 130
    assert room.guest("Bob").ask("history")["hands"] == []


@pytest.mark.parametrize("command", ["logout", "password secret other"])
@pytest.mark.parametrize("head_start", range(12))
def test_no_resume_outlives_the_revoking_of_its_token(room, command, head_start):
    owner, thief = room.connect(), room.connect()
    token = owner.ask("register Ann secret")["token"]
    owner.protocol.dataReceived(f"{command}\n".encode())
    for _ in range(head_start):
        room.clock.run_next()
    thief.send(f"resume {token}")
    assert room.connect().refusal(f"resume {token}")["code"] == "bad_credentials"
    assert thief.is_closed or thief.refusal("me")["code"] == "not_signed_in"


def test_telnet_answers_every_line_of_a_long_paste(room):
    assert Terminal(room).type(b"guest Ann\n" + b"me\n" * 200).count(b"You are Ann") == 201


def test_a_guest_with_a_part_in_an_unfinished_run_keeps_the_name():
    room = Room(league(duration_seconds=3 * DAY), "[retention]\nguest_days = 0.01\n")
    (ann,) = room.seat("Ann", game="fast")
    room.wait(20)
    ann.ask("quit")
    room.wait(4000)
    assert room.connect().refusal("guest Ann")["code"] == "name_taken"
