"""These tests cover a host's limits, `preview`, `handover`, `host again` and `homes`."""

import re

import pytest

from merlion.lobby.home_games.hosting import CHECKS_PER_MINUTE
from tests.games.cash.hosting import hosted, listed, notices, restarted
from tests.support.room import NO_LIMITS, Room
from tests.support.terminal import Terminal

on_each_store = pytest.mark.usefixtures("each_store")


def settings_of(host, code):
    return host.ask(f"info {code}")["settings"]


@pytest.mark.parametrize(
    ("common", "refused", "allowed", "field"),
    [
        ("", "action_seconds=0.9", "action_seconds=1", "action_seconds"),
        ("", "action_seconds=601", "action_seconds=600", "action_seconds"),
        ("", "time_bank_seconds=601", "time_bank_seconds=0", "time_bank_seconds"),
        ("flhe", "bet_cap=101", "bet_cap=100", "bet_cap"),
        ("", "npc_mix={equity=1001}", "npc_mix={equity=1000}", "npc_mix"),
        ("npcs 1", "npc_mix={caller=1}", "npc_mix={caller=1} own_chips=on", "npc_mix"),
        ("own_chips=on seats 4", "npcs 4", "npcs 3", "npcs"),
        ("", "251/501", "250/500", "blinds"),
        ("500/1000 buy_in=10000", "npcs 1", "npcs 0", "blinds"),
        ("", "buy_in=10001/20000", "buy_in=10000/20000", "buy_in"),
        ("npcs 1", "buy_in=100/50001", "buy_in=100/50000", "buy_in"),
        ("npcs 1", "buy_in=19/200", "buy_in=20/200", "buy_in"),
        ("own_chips=on", "buy_in=2/1001m", "buy_in=2/1000m", "buy_in"),
        ("npcs 1 50/100", "ante=26", "ante=25", "ante"),
        ("npcs 1 50/100 big_blind_ante=on", "ante=101", "ante=100", "ante"),
        ("tournament", "level_seconds=0.5", "level_seconds=1", "level_seconds"),
        ("tournament", "entry 10001", "entry 10000", "entry"),
        ("tournament rebuys=1", "rebuy_price=10001", "rebuy_price=10000", "rebuy_price"),
        ("tournament addon=on", "addon_price=10001", "addon_price=10000", "addon_price"),
        ("tournament", "max_players=101", "max_players=100", "max_players"),
        ("tournament max_players=9", "npcs 9", "npcs 8", "npcs"),
        ("tournament", "re_entries=51", "re_entries=50", "re_entries"),
        ("tournament npcs 1 rebuys=1", "rebuy_stack=10001", "rebuy_stack=10000", "rebuy_stack"),
        ("tournament npcs 1 addon=on", "addon_price=99", "addon_price=100", "addon_stack"),
        ("tournament npcs 1", "levels=[[5,10,11]]", "levels=[[5,10,11]] entry 0", "levels"),
        ("tournament npcs 1", "npc_mix={random=1}", "npc_mix={random=1} entry 0", "npc_mix"),
        ("tournament", "start=2027-01-23 08:00", "start=2027-01-22 07:00", "start"),
        ("", f"title={'x' * 61}", f"title={'x' * 60}", "title"),
        *(("", f"{key}=1", "", key) for key in ("id", "host", "pace")),
        *(("tournament", f"{key}=1", "", key) for key in ("guarantee", "max_runs", "results_days")),
    ],
)
def test_each_limit_names_its_field(room, common, refused, allowed, field):
    ann = room.guest("Ann")
    for command in ("preview", "host"):
        error = ann.refusal(f"{command} {common} {refused}")
        assert (error["field"], error["message"].split()[0]) == (field, f"'{field}'")
    ann.ask(f"host {common} {allowed}")


@pytest.mark.parametrize("kind", ["cash", "tournament"])
def test_no_value_of_any_key_faults_the_room_or_stops_it_reopening(room, kind):
    ann = room.guest("Ann")
    code = ann.ask(f"host {kind} npcs 2 {'own_chips=on' * (kind == 'cash')}")["game"]
    huge = "9" * 18
    values = [-1, 0, 0.5, 1e308, huge, True, "", "x", [], [[]], [huge] * 2, {}, {"equity": 1e308}]
    for key in settings_of(ann, code):
        for value in values:
            room.wait(0.5)
            ((channel, reply), *_) = ann.send({"cmd": "edit", "settings": {key: value}})
            assert channel == "edit" or reply["code"] != "unavailable", (key, value)
    again = room.after_a_crash().resume(ann)
    assert settings_of(again, code) == settings_of(ann, code)


def test_stored_settings_cannot_be_padded_without_limit():
    _, ann, _ = hosted()
    for key in ("ante", "bet_cap"):
        ann.ask({"cmd": "edit", "settings": {key: " " * 3500 + "1"}})
    error = ann.refusal({"cmd": "edit", "settings": {"title": " " * 3500 + "x"}})
    assert "too long" in error["message"]


def test_previews_are_rate_limited(room):
    ann = room.guest("Ann")
    for _ in range(CHECKS_PER_MINUTE):
        ann.ask("preview")
    assert ann.refusal("preview")["code"] == "rate_limited"


def test_a_preview_makes_nothing_and_describes_what_host_then_makes(room):
    ann, words = room.guest("Ann"), "plo 5/10 ante=1 own chips approve twice spectators=off"
    preview = ann.ask(f"preview {words}")
    assert ann.ask("homes") == {"games": [], "can_host_again": False}
    assert preview["summary"] == [
        "Pot-limit Omaha, at 9 seats a table.",
        "The blinds are 5/10 ante 1.",
        "The buy-in is 200 to 1,000, in the table's own chips. They touch no bankroll.",
        "The host approves each seat and top-up.",
        "Players may agree to run it twice.",
        "Players have 20 s to act, and a time bank of 30 s.",
        "There are no spectators.",
    ]
    info = ann.ask(f"info {ann.ask(f'host {words}')['game']}")
    assert (info["summary"], info["settings"]) == (preview["summary"], preview["settings"])
    assert settings_of(room.guest("Bob"), info["game"]) == {}


@pytest.mark.parametrize("own", ["payouts=50/50", "levels=[[1,2]]", "away_seconds=9999"])
def test_the_house_stakes_little_on_a_hosts_own_structure(room, own):
    ann = room.guest("Ann")
    ann.ask(f"preview tournament npcs 10 entry 1000 {own}")
    assert ann.refusal(f"host tournament npcs 10 entry 1001 {own}")["field"] == "entry"
    code = ann.ask("host tournament npcs 10 entry 1001 title=High")["game"]
    assert ann.refusal(f"edit {own}")["field"] == "entry"
    ann.ask(f"join {code}")
    ann.ask("start")
    assert ann.refusal("addtime 60")["field"] == ann.refusal("setlevel 9")["field"] == "entry"
    room.keyboard().ask(f"addtime 60 {code}")


def test_a_preview_needs_no_name_and_is_counted_by_address(room):
    for _ in range(CHECKS_PER_MINUTE):
        room.connect("10.0.0.1").ask("preview")
    assert room.connect("10.0.0.1").refusal("preview")["code"] == "rate_limited"
    assert room.connect("10.0.0.2").refusal("preview again")["code"] == "not_found"


@pytest.mark.parametrize(("words", "count"), [("", 2), ("1", 1), ("MAIN", 2), ("1 main", 1)])
def test_history_takes_a_limit_or_a_game_or_both(room, words, count):
    players = room.seat("Ann", "Bob")
    for _ in range(2):
        room.play_hand(*players)
    assert len(players[0].ask(f"history {words}")["hands"]) == count


def test_a_host_previews_a_change_to_their_own_game():
    _, ann, bob = hosted("plo")
    command = {"cmd": "preview", "game": ann.code, "settings": {"blinds": [5, 10]}}
    preview = ann.ask(command)
    assert listed(ann)["blinds"] == [1, 2]
    assert bob.refusal(command) == bob.refusal(command | {"game": "AAAAAA"})
    ann.ask("edit 5/10")
    assert preview["settings"] == settings_of(ann, ann.code)


def test_a_tournaments_preview_counts_its_npcs_in_the_prizes(room):
    preview = room.guest("Ann").ask("preview tournament npcs 4 people 6 payouts=50/30/20")
    assert (preview["players"], preview["pool"], preview["prizes"]) == (10, 1000, [500, 300, 200])


@pytest.mark.parametrize("kind", ["cash npcs 1", "tournament rebuys=1 start=19:30"])
def test_the_settings_that_a_preview_gives_can_be_sent_back(room, kind):
    ann = room.guest("Ann")
    preview = ann.ask(f"preview {kind}")
    code = ann.ask({"cmd": "host", "kind": preview["kind"], "settings": preview["settings"]})[
        "game"
    ]
    assert settings_of(ann, code) == preview["settings"]


@on_each_store
def test_a_handover_moves_the_hosts_powers_and_outlasts_a_restart():
    room, ann, bob = hosted()
    ann.ask("handover bob")
    assert notices(bob, "host") == [f"Bob is now the host of {ann.code}."]
    for _ in range(2):
        assert (ann.ask("me")["hosting"], bob.ask("me")["hosting"]) == ([], [ann.code])
        assert ann.refusal(f"close {ann.code}")["code"] == "not_allowed"
        room, ann, bob = restarted(room, ann, bob)
    bob.ask("remove Ann")
    room, bob = restarted(room, bob)
    assert bob.ask(f"info {bob.code}")["members"] == ["Bob"]


def test_a_game_reopens_though_its_new_host_was_removed_during_the_handover():
    room, ann, _ = hosted()
    operator = room.keyboard()
    room.worker.is_held = True
    ann.send("handover Bob")
    operator.send(f"remove Bob {ann.code}")
    room.worker.release()
    room, ann = restarted(room, ann)
    assert ann.row()["stack"] == 200


def test_of_two_edits_at_once_the_first_holds_and_the_second_is_refused():
    room, ann, _ = hosted()
    operator = room.keyboard()
    room.worker.is_held = True
    ann.send("edit 5/10")
    operator.send(f"edit {ann.code} 10/20")
    room.worker.release()
    assert "just been changed" in operator.last("error")["message"]
    assert listed(ann)["blinds"] == listed(restarted(room, ann)[1])["blinds"] == [5, 10]


def test_a_handover_needs_another_member_who_has_room():
    room, ann, bob = hosted(room=Room(limits=NO_LIMITS + "[home]\ngames_per_host = 1"))
    room.guest("Cat")
    bob.ask("host")
    for name, cause in [("Ann", "host already"), ("Cat", "No person"), ("Bob", "as many games")]:
        assert cause in ann.refusal(f"handover {name}")["message"]


@on_each_store
def test_host_again_repeats_the_last_game_as_it_was_edited():
    room, ann, bob = hosted("plo 5/10 own_chips=on title=Friday")
    assert "no game to repeat" in bob.refusal("host again")["message"]
    ann.ask("edit ante=2")
    settings = settings_of(ann, ann.code)
    ann.ask("close")
    room, ann, bob = restarted(room, ann, bob)
    assert [client.ask("homes")["can_host_again"] for client in (ann, bob)] == [True, False]
    code = ann.ask({"cmd": "host", "again": True})["game"]
    assert (settings_of(ann, code), ann.ask(f"ledger {code}")["rows"]) == (settings, [])


def test_host_again_takes_changes_even_to_a_default():
    _, ann, _ = hosted("plo 5/10 npcs 2 fast ante=1")
    ann.code = ann.ask("host again nlhe npcs 0 normal")["game"]
    assert listed(ann).items() >= {"variant": "nlhe", "players": 0, "ante": 1}.items()
    assert settings_of(ann, ann.code)["action_seconds"] == 20
    assert ann.refusal("host again tournament")["field"] == "kind"


def test_host_again_forgets_a_start_time(room):
    ann = room.guest("Ann")
    ann.ask("host tournament start=19:30 bounty=20")
    settings = ann.ask("preview again")["settings"]
    assert (settings["start"], settings["bounty"]) == (None, 20)


@on_each_store
def test_homes_has_open_games_then_those_played_and_only_the_last_that_was_not():
    room, ann, bob = hosted("title=Played")
    ann.ask("close")
    for title in ("Unused", "Last"):
        room.wait(1)
        ann.ask(f"close {ann.ask(f'host title={title}')['game']}")
    ann.ask("host tournament")
    rows = [(g["title"], g["kind"], bool(g["closed_at"])) for g in ann.ask("homes")["games"]]
    assert rows == [
        ("Ann's tournament", "tournament", False),
        ("Last", "cash", True),
        ("Played", "cash", True),
    ]
    assert [(g["game"], g["host"]) for g in bob.ask("homes")["games"]] == [(ann.code, "Ann")]


def test_an_evening_at_a_terminal(room):
    ann, bob = Terminal(room), Terminal(room)
    for terminal, name in ((ann, "Ann"), (bob, "Bob")):
        terminal.type("display plain")
        terminal.type(f"guest {name}")
    code = re.search(r"code is (\w+)", ann.type("host own chips approve title=Friday"))[1]
    assert "You can bring 40 to 200 of the table's own chips" in bob.type(f"seats {code}")
    assert "You have asked the host" in bob.type(f"join {code} 150 seat 3")
    assert "Bob waits for the host to approve a seat, with 150 chips." in ann.type(f"info {code}")
    assert f"'ledger {code}' shows who is up" in bob.type(f"standings {code}")
    assert "these settings: variant. Pot-limit Omaha" in ann.type("edit plo")
    for line in ("approve bob", "correct bob -50", "close"):
        ann.type(line)
    assert bob.type("ledger").splitlines() == [
        "Friday (closed), in the table's own chips",
        "Player  Bought in  Cashed out  Stack  Net  Corrected",
        "Bob           150         150      0   +0        -50",
        "15 Jan 08:00 UTC: Ann took 50 chips from the stack of Bob.",
    ]
    assert f"{code}  Friday  cash  15 Jan 08:00 UTC" in bob.type("homes")


@on_each_store
def test_history_has_one_closed_games_hands():
    room, ann, bob = hosted()
    ann.ask("start")
    played = room.play_hand(ann, bob)["hand"]
    ann.ask("close")
    for client in (ann, bob):
        client.ask("join main")
    room.play_hand(ann, bob)
    assert len(bob.ask("history")["hands"]) == 2
    assert [hand["hand"] for hand in bob.ask(f"history 10 {ann.code.lower()}")["hands"]] == [played]
    assert room.guest("Cat").ask(f"history 10 {ann.code}")["hands"] == []


@on_each_store
def test_a_closed_tournaments_standings_stay_readable_by_its_players():
    room = Room()
    ann = room.guest("Ann")
    code = ann.ask("host tournament late_seconds=0")["game"]
    bob, cat = room.seat("Bob", "Cat", game=code)
    ann.ask("start")
    while not bob.all("game_finished"):
        room.play_hand(bob, cat, move="allin")
        room.wait(1)
    ann.ask("close")
    room, ann, bob = restarted(room, ann, bob)
    for client in (ann, bob):
        assert [row["prize"] for row in client.ask(f"standings {code}")["standings"]] == [200, 0]
    assert room.guest("Dan").refusal(f"standings {code}")["code"] == "not_found"
