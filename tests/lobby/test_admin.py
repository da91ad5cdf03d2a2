import pytest
from twisted.logger import capturedLogs, formatEvent

from merlion.protocol.catalogue import CATALOGUE
from merlion.protocol.commands import OperatorCommand
from merlion.store import accounts
from tests.support.room import NO_LIMITS, Room, cash, league, tournament

pytestmark = pytest.mark.usefixtures("each_store")

OTHERS = ("accounts", "bans", "invitations", "private", "health", "uninvite X", "closeclub X")
EVERY_ACT = (
    *("kick Bob", "mute Bob", "unmute Bob", "ban Cat", "unban Cat", "broadcast hello"),
    *(
        "grant Bob 5",
        "reset Cat",
        "create cash new",
        "pause new",
        "start new",
        "close new",
        "reload",
    ),
    *("take Bob 5", "invite"),
)


def admin(room, name="Adm"):
    client = room.connect()
    client.name, client.token = name, client.ask(f"register {name} secret")["token"]
    accounts.set_admin(room.db, accounts.by_name(room.db, name.lower()).id, True)
    return client


def test_only_the_keyboard_and_admins_may_act_and_every_act_is_logged(room):
    bob, _ = room.guest("Bob"), room.guest("Cat")
    for command in (
        *EVERY_ACT[:9],
        *EVERY_ACT[-2:],
        *OTHERS,
        "pause main",
        "close main",
        "cancel main",
        "reload",
        "who",
        "log",
        "drain",
    ):
        assert bob.refusal(command)["code"] == "not_allowed"
        assert room.connect().refusal(command)["code"] == "not_signed_in"
    operator = admin(room)
    assert "one process" in operator.refusal("drain")["message"]
    with capturedLogs() as logged:
        replies = [operator.ask(command) for command in EVERY_ACT]
    stored = room.after_a_crash().keyboard().ask("log")["acts"]
    assert len(stored) == len(logged) == len(EVERY_ACT)
    assert {act["operator"] for act in stored} == {"admin Adm"}
    assert replies[7]["password"] not in str(stored) + str(list(map(formatEvent, logged)))
    tried = {command.split()[0] for command in (*EVERY_ACT, *OTHERS)} | {"who", "log", "drain"}
    assert {
        entry.name for entry in CATALOGUE if issubclass(entry.command, OperatorCommand)
    } <= tried


def test_who_kick_broadcast_and_grant(room):
    (ann,), operator = room.seat("Ann"), room.keyboard()
    (row,) = operator.ask("who ANN")["visitors"]
    assert row == {"name": "Ann", "address": "127.0.0.1", "games": ["main"], "muted": False}
    operator.ask("broadcast back \x1b[2Jsoon")
    assert ann.last("notice")["text"] == "back [2Jsoon"
    operator.ask("grant ann 1,200")
    assert ann.chips() == 11_000
    operator.ask("kick Ann spamming")
    assert (ann.last("closing")["reconnect"], ann.is_closed) == (False, True)
    assert room.resume(ann).row()
    room.audit()


def test_a_mute_runs_out_and_a_ban_outlasts_a_restart(room):
    (ann, bob), operator = room.seat("Ann", "Bob"), room.keyboard()
    operator.ask("mute Ann 1")
    assert "muted" in ann.refusal("say hi")["message"]
    room.wait(60)
    assert ann.ask("say hi")

    operator.ask("ban Bob")
    operator.ask("ban 2001:db8::1")
    assert bob.last("closing")["reconnect"] is False
    room = room.after_a_crash()
    assert "banned" in room.connect().refusal(f"resume {bob.token}")["message"]
    assert room.connect("2001:db8::2").is_closed
    room.keyboard().ask("unban Bob")
    assert room.resume(bob).chips() > 9_900


def test_a_reset_password_works_once_and_never_opens_a_live_hand(room):
    ann, bob = room.seat("Ann", "Bob")
    operator = admin(room)
    room.to_act(ann, bob)
    assert "in a game" in operator.refusal("reset Ann")["message"]
    operator.ask("watch main")
    assert operator.last("table")["cards"] == []
    assert "Only the keyboard" in operator.refusal("reset Adm")["message"]

    cat = room.guest("Cat")
    password = operator.ask("reset Cat")["password"]
    assert cat.is_closed
    assert room.connect().refusal(f"resume {cat.token}")["code"] == "bad_credentials"
    cat = room.connect()
    assert cat.ask(f"login Cat {password}")["needs_password"]
    for attempt in (password, ""):
        login = {"cmd": "login", "name": "Cat", "password": attempt}
        assert room.connect().refusal(login)["code"] == "bad_credentials"
    cat.ask({"cmd": "password", "new": "mine"})
    (cat := room.connect()).ask("login Cat mine")
    assert cat.last("notice")["topic"] == "password_reset"


def test_a_created_game_takes_the_configs_keys_and_lasts_until_it_is_closed(room):
    operator = room.keyboard()
    operator.ask("create cash High blinds=[5, 10], variant=plo npc_mix={ caller = 1, random = 2 }")
    operator.ask("create tournament late start=21:00:00 entry=1k")
    assert "cash.bad.seats" in operator.refusal("create cash bad seats=11")["message"]
    assert "already" in operator.refusal("create cash MAIN")["message"]
    room = room.after_a_crash()
    _, high, late = room.connect().ask("list")["games"]
    assert (high["blinds"], high["variant"], late["entry"]) == ([5, 10], "plo", 1000)
    assert "T21:00" in late["starts_at"]
    (ann,) = room.seat("Ann", game="high")
    room.keyboard().ask("close high")
    assert ann.chips() == 10_000
    assert len(room.after_a_crash().connect().ask("list")["games"]) == 2


@pytest.mark.parametrize("section", [tournament, league])
def test_a_run_is_paused_resumed_and_cancelled(section):
    room = Room(section("cup"))
    (ann, bob), operator = room.seat("Ann", "Bob", game="cup"), room.keyboard()
    room.to_act(ann, bob)
    operator.ask("pause cup")
    room.play_hand(ann, bob)
    room.wait(5000)
    assert (len(ann.all("hand_started")), ann.ask("standings cup")["state"]) == (1, "paused")
    operator.ask("start cup:1")
    room.to_act(ann, bob)
    operator.ask("cancel cup")
    assert (ann.last("game_finished")["state"], ann.chips()) == ("cancelled", 10_000)
    assert ann.ask("join cup")["run"] == 2
    room.audit()


def test_a_reload_changes_what_it_can_without_disturbing_anyone(tmp_path):
    first = cash(), cash("busy"), cash("old")
    path = tmp_path / "room.toml"
    room = Room(*first, path=path)
    (ann,), operator = room.seat("Ann", game="busy"), room.keyboard()

    path.write_text(cash(seats=99))
    assert "Nothing has changed" in operator.refusal("reload")["message"]
    games = cash(blinds=[5, 10]) + cash("busy", blinds=[5, 10]) + tournament()
    path.write_text(f"{games}{NO_LIMITS}tables_per_player = 1\n[listen]\ntcp = ''\n")
    report = operator.ask("reload")["text"]
    assert "busy is in use" in report
    assert "'listen' needs a restart" in report
    blinds = {row["id"]: row["blinds"] for row in ann.ask("list")["games"]}
    assert blinds == {"busy": [1, 2], "main": [5, 10], "cup": [10, 20]}
    assert "1 games at a time" in ann.refusal("join main")["message"]


def test_an_admin_still_has_control_while_the_disk_is_full(room):
    operator, ann = admin(room), room.guest("Ann")
    operator.ask("who")
    room.worker.is_broken = True
    ann.send("me")
    assert operator.last("notice")["topic"] == "storage_failed"
    for command in ("who", "broadcast hello", "pause main", "ban 10.0.0.9", "ban Ann"):
        operator.ask(command)
    assert ann.is_closed
    room.worker.is_broken = False
    room.wait(2)
    assert len(room.after_a_crash().keyboard().ask("log")["acts"]) == 4


def test_a_host_cannot_shut_an_admin_out(room):
    ann, operator = room.guest("Ann"), admin(room)
    code = ann.ask("host")["game"]
    operator.ask(f"watch {code}")
    ann.ask("remove Adm")
    operator.ask(f"close {code}")
    assert ann.last("notice")["text"] == f"The operator has closed {code}."
