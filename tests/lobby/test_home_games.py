import pytest

from merlion.protocol.errors import Refusal
from tests.support.room import Room, cash

pytestmark = pytest.mark.usefixtures("each_store")

HOUR = 3600


def hosted(options="", room=None, friends=("Bob",)):
    room = room or Room()
    ann = room.guest("Ann")
    ann.code = ann.ask(f"host {options}")["game"]
    ann.ask(f"join {ann.code}")
    return room, ann, *room.seat(*friends, game=ann.code)


def state_of(client, code):
    return client.ask(f"info {code}")["runs"][0]["state"]


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("", {"kind": "cash", "blinds": [1, 2], "seats": 9, "players": 0}),
        ("PLO 5 / 10, 6 seats npcs=2", {"variant": "plo", "blinds": [5, 10], "players": 2}),
        ("tournament fast entry 1,000 stack 5k", {"entry": 1000, "blinds": [50, 100]}),
    ],
)
def test_a_game_is_made_as_its_host_says(room, words, expected):
    ann = room.guest("Ann")
    code = ann.ask(f"host {words}")["game"]
    info = ann.ask(f"info {code}")
    assert expected.items() <= info["runs"][0].items()
    assert (info["host"], ann.ask("me")["hosting"]) == ("Ann", [code])


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("seats 11", "'seats'"),
        ("npcs 9", "fewer than the 9 seats"),
        ("10/5", "'blinds' must be the small blind"),
        ("500/1000", "big blind of 500 at most"),
        ("tournament 1/2", "'blinds' are for a cash game"),
        ("tournament entry 20k", "no more than a new player's 10,000"),
        ("entry 5", "are for a tournament"),
        ("quick", "'quick' is no option"),
        ("seats", "needs a number"),
    ],
)
def test_a_bad_wish_is_explained(room, words, cause):
    assert cause in room.guest("Ann").refusal(f"host {words}")["message"]


def test_it_is_unlisted_everywhere_and_no_command_hints_at_its_code():
    room, ann, _ = hosted()
    cat, near = room.guest("Cat"), ann.code[:-1]
    cat.ask("join main")
    assert [row["id"] for row in ann.ask("list")["games"]] == ["main"]
    with pytest.raises(Refusal):
        room.lobby.games.find(ann.code)  # As the API looks games up.
    for command in ("join", "watch", "standings", "info", "stats", "graph", "leave", "start"):
        assert ann.code not in cat.refusal(f"{command} {near}")["message"].upper()
    cat.ask(f"say hello @{ann.code}")
    assert cat.last("chat")["text"] == f"hello @{ann.code}"


def test_a_code_works_as_people_type_it():
    room, ann = hosted(friends=())
    code = ann.code
    for name, typed in {
        "B": code.lower(),
        "C": f"{code[:3]}-{code[3:]}",
        "D": f"http://x/#/game/{code}/1",
    }.items():
        assert room.guest(name).ask(f"join {typed}")["game"] == code


def test_guessing_is_rate_limited_by_address_but_shuts_out_no_member():
    room, ann, bob = hosted()
    guesser = room.guest("Cat")
    commands = ("join", "watch", "standings", "info", "leave") * 2
    assert {guesser.refusal(f"{word} AAA222")["code"] for word in commands} == {"not_found"}
    assert room.connect().refusal(f"info {ann.code}")["code"] == "rate_limited"
    assert room.connect("10.0.0.2").ask(f"info {ann.code}")
    assert bob.ask(f"standings {ann.code}")
    assert guesser.ask("join main")
    room.wait(60)
    assert guesser.ask(f"join {ann.code}")


def test_only_the_host_starts_and_pauses_a_cash_table():
    room, ann, bob = hosted()
    room.wait(60)
    assert (ann.all("hand_started"), state_of(bob, ann.code)) == ([], "registering")
    for command in ("start", "pause", "close", "remove Ann"):
        assert bob.refusal(f"{command} {ann.code}")["code"] == "not_allowed"
    assert ann.refusal("close main")["code"] == "not_allowed"

    ann.ask("start")
    room.to_act(ann, bob)
    ann.ask("pause")
    room.play_hand(ann, bob)
    room.wait(600)
    assert (len(ann.all("hand_started")), state_of(bob, ann.code)) == (1, "paused")
    ann.ask("start")
    room.play_hand(ann, bob)


@pytest.mark.parametrize("kind", ["cash", "tournament"])
@pytest.mark.parametrize("has_started", [False, True])
def test_someone_removed_cannot_come_back(kind, has_started):
    room, ann, bob, cat = hosted(kind, friends=("Bob", "Cat"))
    if has_started:
        ann.ask("start")
        room.to_act(ann, bob, cat)
    ann.ask("remove BOB")
    assert bob.last("notice")["topic"] == "removed"
    if has_started:
        room.play_hand(ann, cat)
    assert bob.ask("me")["games"] == []
    assert bob.chips() >= (9_900 if (kind, has_started) == ("tournament", True) else 9_998)
    for command in ("join", "watch", "standings"):
        assert "removed you" in bob.refusal(f"{command} {ann.code}")["message"]
    assert ann.refusal("remove Bob")["code"] == "not_found"
    assert ann.refusal("remove Ann")["code"] == "not_allowed"
    room.audit()


@pytest.mark.parametrize("kind", ["cash npcs 1", "tournament npcs 20"])
@pytest.mark.parametrize("has_started", [False, True])
def test_closing_returns_everyones_chips_and_ends_the_code(kind, has_started):
    room, ann, bob = hosted(kind)
    (watcher := room.guest("Cat")).ask(f"watch {ann.code}")
    if has_started:
        ann.ask("start")
        room.to_act(ann, bob)
    ann.ask("close")
    assert watcher.refusal(f"join {ann.code}")["code"] == "not_found"
    room.run_until(lambda: watcher.all("game_finished"))
    for client in (ann, bob, watcher):
        assert client.ask("me")["games"] == client.ask("me")["hosting"] == []
        assert abs(client.chips() - 10_000) <= (5 if has_started else 0)
        client.drop()
    assert room.audit().at_tables == 0
    assert [game.id for game in room.lobby.games] == ["main"]
    room.wait(60)
    assert room.clock.next_time() is None


def test_a_tournament_needs_two_and_gets_the_npcs_that_were_asked_for():
    _, ann = hosted("tournament", friends=())
    assert "at least 2" in ann.refusal("start")["message"]
    _, ann, _ = hosted("tournament npcs 3")
    ann.ask("start")
    assert ann.ask(f"standings {ann.code}")["total"] == 5


def test_a_pause_stops_a_tournaments_every_clock():
    room, ann, bob = hosted("tournament")
    ann.ask("start")
    room.to_act(ann, bob)
    ann.ask("pause")
    before = ann.ask(f"standings {ann.code}")
    room.play_hand(ann, bob)
    bob.drop()
    room.wait(2 * HOUR)
    after = ann.ask(f"standings {ann.code}")
    assert (after["state"], after["players_left"], len(ann.all("hand_started"))) == ("paused", 2, 1)
    assert after["next_level_seconds"] == before["next_level_seconds"]

    bob = room.resume(bob)
    ann.ask("start")
    assert room.guest("Cat").ask(f"join {ann.code}")["state"] == "running"
    room.wait(301)
    assert ann.last("level")["level"] == 2


def test_after_a_tournament_the_same_code_holds_another():
    room, ann, bob = hosted("tournament")
    ann.ask("start")
    bob.ask(f"leave {ann.code} confirm")
    room.run_until(lambda: ann.all("game_finished"))
    assert (ann.chips(), bob.ask(f"join {ann.code}")["run"]) == (10_100, 2)


def test_a_player_hosts_only_so_many():
    room = Room(cash(), "[home]\ngames_per_host = 2\nmax_games = 3\n")
    ann, bob = room.guest("Ann"), room.guest("Bob")
    codes = [ann.ask("host")["game"] for _ in range(2)]
    assert codes[1] in ann.refusal("host")["message"]
    assert "Name one" in ann.refusal("close")["hint"]
    bob.ask("host")
    assert bob.refusal("host")["code"] == "unavailable"
    ann.ask(f"close {codes[0]}")
    assert ann.ask("host")


def test_an_idle_game_is_cleared_away_and_one_in_use_is_not():
    room, ann, bob = hosted("tournament")
    bob.drop()
    room.wait(10 * HOUR)
    assert state_of(ann, ann.code) == "registering"
    ann.drop()
    room.wait(4.5 * HOUR)
    profile = room.resume(ann).ask("me")
    assert (profile["chips"], profile["hosting"]) == (10_000, [])
