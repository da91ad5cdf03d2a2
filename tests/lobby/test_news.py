"""What a client is told, so that it never has to guess."""

from tests.support.room import Room, cash, league, match, tournament
from tests.support.tournaments import always_wins, shove, started


def results_told(client):
    return [notice["text"] for notice in client.all("notice") if notice["topic"] == "result"]


def test_me_names_the_run_of_each_game_joined(monkeypatch):
    always_wins(monkeypatch, "Bob")
    room = Room(cash(), tournament(), league())
    ann, bob, cat = started(room, 3)
    shove(room, [ann, bob, cat], ann, bob)
    for game in ("cup", "main", "fast"):
        ann.ask(f"join {game}")
    runs = [(row["game"], row["run"]) for row in ann.ask("me")["runs"]]
    assert runs == [("cup", 2), ("main", 1), ("fast", 1)]
    assert room.resume(bob).last("resume")["runs"] == [{"game": "cup", "run": 1}]


def test_each_change_of_a_bankroll_is_announced(monkeypatch):
    always_wins(monkeypatch, "Ann")
    room = Room(cash(), tournament())
    ann, bob = started(room, 2)
    shove(room, [ann, bob], ann, bob)
    for command in ("join main 50", "topup 20", "leave main", "join cup", "leave cup"):
        ann.ask(command)
    room.keyboard().ask("grant Ann 7")
    told = [event["chips"] for event in ann.all("bankroll")]
    assert told == [9_900, 10_100, 10_050, 10_030, 10_100, 10_000, 10_100, 10_107]


def test_a_top_up_is_shown_while_it_waits_and_when_it_is_handed_back(monkeypatch):
    always_wins(monkeypatch, "Ann")
    room = Room()
    ann, bob = room.guest("Ann"), room.guest("Bob")
    ann.ask("join main 100")
    bob.ask("join main")
    room.to_act(ann, bob)
    ann.ask("topup 50")
    assert room.resume(bob).last("table")["pending_chips"] == 0
    ann, bob = room.resume(ann), room.resume(bob)
    assert ann.last("table")["pending_chips"] == 50
    room.play_hand(ann, bob, move="allin")
    room.wait(0)
    assert ann.last("notice")["topic"] == "topup_returned"
    assert (ann.last("bankroll")["chips"], ann.row()["stack"]) == (9_900, 200)


def test_the_level_says_when_its_clock_is_stopped():
    room = Room(tournament(break_after_seconds=5, break_seconds=60))
    ann, bob = started(room, 2)
    room.wait(5)
    room.play_hand(ann, bob)
    room.wait(10)
    late = room.resume(bob).last("level")
    room.wait(50)
    room.keyboard().ask("pause cup")
    clocks = [(level["running"], level["break_seconds"]) for level in ann.all("level")]
    assert clocks == [(True, None), (False, 60), (True, None), (False, None)]
    assert (late["running"], late["break_seconds"]) == (False, 50)


def test_someone_who_busts_while_offline_is_told_once_on_signing_in(monkeypatch):
    always_wins(monkeypatch, "Bob")
    room = Room(tournament())
    ann, bob, cat = started(room, 3)
    while (player := room.to_act(ann, bob, cat)) and not ann.all("hand_finished"):
        player.send("fold" if player is cat else "allin")
        if {"Ann", "Bob"} <= {action["name"] for action in ann.all("action")}:
            break
    ann.drop()
    room.play_hand(cat, bob, move="fold")
    room.wait(0)
    ann = room.resume(ann)
    assert results_told(ann) == ["While you were away, you went out of cup:1 in 3rd place."]
    ann.drop()
    cat.ask("leave cup confirm")
    room.run_until(lambda: bob.all("game_finished"))
    assert results_told(room.resume(ann)) == ["While you were away, you finished 3rd in cup:1."]
    assert results_told(room.resume(ann)) == results_told(room.resume(bob)) == []


def test_a_closing_game_answers_its_players_until_its_hand_ends(room):
    ann = room.guest("Ann")
    code = ann.ask("host")["game"]
    ann.ask(f"join {code}")
    (bob,), watcher = room.seat("Bob", game=code), room.guest("Cat")
    watcher.ask(f"watch {code}")
    ann.ask("start")
    room.to_act(ann, bob)
    ann.ask("close")
    bob = room.resume(bob)
    assert bob.last("table")["cards"]
    assert bob.ask(f"info {code}")["game"] == bob.ask(f"standings {code}")["game"] == code
    assert watcher.refusal(f"join {code}")["code"] == "not_found"
    room.play_hand(ann, bob)
    assert bob.refusal(f"info {code}")["code"] == "not_found"


def test_chips_offered_to_a_match_are_refused():
    ann = Room(match()).guest("Ann")
    assert "takes no chips" in ann.refusal("join duel 500")["message"]
    assert ann.ask("me")["games"] == []
