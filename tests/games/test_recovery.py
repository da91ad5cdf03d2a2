"""Runs, registrations and home games go on after a crash."""

import pytest

from tests.support.room import Room, cash, league, tournament

pytestmark = pytest.mark.usefixtures("each_store")

SQLITE_ONLY = pytest.mark.parametrize("each_store", ["sqlite"], indirect=True)
RISING = {"levels": [[10, 20], [20, 40], [40, 80]], "level_seconds": 100}


def in_play(*names, **keys):
    room = Room(tournament(**keys))
    players = room.seat(*names, game="cup")
    room.to_act(*players)
    return room, players


def stacks(client, game="cup"):
    return {row["name"]: row["stack"] for row in client.ask(f"standings {game}")["standings"]}


def test_a_tournament_goes_on_from_its_last_finished_hand_once_everyone_is_back():
    room, (ann, bob) = in_play("Ann", "Bob", npcs=7, seats=4, npc_mix="{ caller = 1 }", **RISING)
    while ann.last("level")["level"] < 2:
        room.play_hand(ann, bob)
    room.play_hand(ann, bob)
    before, seat = ann.ask("standings cup"), ann.last("table")["seat"]
    last = ann.last("hand_started")

    room = room.after_a_crash(downtime=5000)
    ann = room.resume(ann)
    room.wait(100)
    after = ann.ask("standings cup")
    bob_is_offline = [row | {"connected": row["name"] != "Bob"} for row in before["standings"]]
    assert (after["state"], after["standings"]) == ("paused", bob_is_offline)
    assert (after["level"], after["next_level_seconds"]) == (2, before["next_level_seconds"])
    assert (ann.last("table")["seat"], ann.all("hand_started")) == (seat, [])
    assert "restarted" in ann.last("notice")["text"]

    room.resume(bob)
    room.wait(2)
    assert ann.last("hand_started")["blind_seats"][0] == last["blind_seats"][1]


def test_an_unfinished_hand_is_void():
    room, players = in_play("Ann", "Bob")
    room.to_act(*players).send("allin")
    assert stacks(room.after_a_crash().resume(players[0])) == {"Ann": 1000, "Bob": 1000}


def test_play_goes_on_without_whoever_misses_the_grace_period():
    room, (ann, _) = in_play("Ann", "Bob", grace_seconds=30)
    room = room.after_a_crash()
    ann = room.resume(ann)
    room.wait(29)
    assert ann.all("hand_started") == []
    room.play_hand(ann)
    assert ann.row("Bob")["state"] == "away"


def test_a_place_is_stored_before_it_is_announced_and_a_prize_is_paid_once(stack_the_deck):
    stack_the_deck("AsAh KsKh 2c7d9h Js 3s")
    room, players = in_play("Ann", "Bob")
    while not players[0].all("shown"):
        room.to_act(*players).send("allin")
        room.wait(1)
    while not players[0].all("hand_finished"):
        room.clock.run_next()
    assert players[0].all("eliminated") == []

    for _ in range(3):
        room = room.after_a_crash()
        players = [room.resume(player) for player in players]
        assert sorted(player.chips() for player in players) == [9_900, 10_100]
    assert room.audit().at_tables == 0


@pytest.mark.parametrize("start", [["09:00"], "on-demand"])
@pytest.mark.parametrize("section", [tournament, league])
def test_a_registration_survives_and_a_start_missed_meanwhile_is_made_up(section, start):
    room = Room(section("cup", start=start))
    ann, bob, cat = room.seat("Ann", "Bob", "Cat", game="cup")
    cat.ask("leave cup")
    room = room.after_a_crash(downtime=7200)
    ann, bob, cat = map(room.resume, (ann, bob, cat))
    assert (ann.last("resume")["games"], cat.last("resume")["games"]) == (["cup"], [])
    assert room.play_hand(ann, bob)["run"] == 1
    assert cat.chips() == 10_000


def test_a_run_keeps_its_terms_when_the_config_changes():
    room, players = in_play("Ann", "Bob", entry=100, seats=6)
    room = room.after_a_crash(tournament(entry=5, seats=2, variant="plo"))
    ann, bob = map(room.resume, players)
    assert (ann.last("table")["variant"], ann.last("table")["size"]) == ("nlhe", 6)
    bob.ask("leave cup confirm")
    room.run_until(lambda: ann.all("game_finished"))
    assert ann.chips() == 10_100


def test_a_pause_outlasts_a_restart():
    room, players = in_play("Ann", "Bob")
    room.keyboard().ask("pause cup")
    for _ in range(2):
        room = room.after_a_crash()
        room.wait(0)
    ann, bob = map(room.resume, players)
    room.wait(1000)
    assert ann.all("hand_started") == []
    room.keyboard().ask("start cup")
    room.play_hand(ann, bob)


def test_a_league_goes_on_with_its_scores_and_its_time():
    room = Room(league(npcs=9, duration_seconds=300, min_hands=1))
    (ann,) = room.seat("Ann", game="fast")
    for _ in range(3):
        room.play_hand(ann)
    before = ann.ask("standings fast")
    room = room.after_a_crash(downtime=5000)
    after = room.connect().ask("standings fast")
    assert after["seconds_left"] == pytest.approx(before["seconds_left"], abs=1)
    assert after["total"] <= before["total"]
    ann = room.resume(ann)
    assert ann.ask("standings fast")["own"]["score"] == before["own"]["score"]
    room.run_until(lambda: ann.all("game_finished"))
    room.audit()


def test_a_home_table_comes_back_with_its_seats_stacks_code_and_removals(room):
    ann = room.guest("Ann")
    code = ann.ask("host npcs 1")["game"]
    ann.ask(f"join {code}")
    bob, cat = room.seat("Bob", "Cat", game=code)
    ann.ask("remove Cat")
    ann.ask("start")
    finished = room.play_hand(ann, bob)
    room.to_act(ann, bob).send("raise 50")

    room = room.after_a_crash()
    ann, bob, cat = map(room.resume, (ann, bob, cat))
    room.to_act(ann, bob)
    assert ann.last("hand_started")["seats"] == finished["seats"]
    assert ann.last("resume")["hosting"] == [code]
    assert "removed you" in cat.refusal(f"join {code}")["message"]
    ann.ask("close")
    room.play_hand(ann, bob)
    assert room.after_a_crash().connect().refusal(f"info {code}")["code"] == "not_found"


@SQLITE_ONLY
def test_the_cost_of_saving_a_hand_does_not_grow_with_the_field():
    def steps_for_each_hand(field):
        room = Room(tournament(npcs=field, seats=6, npc_mix="{ caller = 1 }"))
        (ann,) = room.seat("Ann", game="cup")
        room.run_until(lambda: ann.all("hand_started"))
        steps = []
        room.db.set_progress_handler(lambda: steps.append(1), 10)
        room.run_until(lambda: room.lobby.event_router.published.total() > 3000 + 25 * field)
        room.db.set_progress_handler(None, 0)
        return len(steps) / room.audit().hands

    assert steps_for_each_hand(1200) < 1.2 * steps_for_each_hand(60)


@SQLITE_ONLY
def test_a_really_full_disk_stops_a_tournaments_clocks_until_there_is_room():
    room, players = in_play("Ann", "Bob", **RISING | {"level_seconds": 10**4, "stack": 10**6})
    ann = players[0]
    room.db.execute("PRAGMA max_page_count = 1")
    with pytest.raises(AssertionError, match="did not happen in time"):  # noqa: PT012
        for _ in range(100):
            room.play_hand(*players)
    assert ann.ask("list")["games"][0]["state"] == "paused"
    played = len(ann.all("hand_finished"))
    room.wait(10**4)

    room.db.execute("PRAGMA max_page_count = 100000")
    room.play_hand(*players)
    assert (room.audit().hands, ann.all("hand_voided")) == (played + 1, [])
    assert ann.ask("standings cup")["level"] == 1


def test_closing_lets_hands_finish_and_deals_no_more():
    room = Room(cash(), tournament())
    ann, bob = room.seat("Ann", "Bob")
    room.to_act(ann, bob)
    room.lobby.begin_closing()
    assert room.lobby.event_router.is_anyone_in_a_hand
    room.play_hand(ann, bob)
    room.wait(60)
    assert not room.lobby.event_router.is_anyone_in_a_hand
    assert len(ann.all("hand_started")) == 1


def test_a_break_goes_on_from_where_it_stood():
    room, players = in_play("Ann", "Bob", break_after_seconds=1, break_seconds=300)
    room.wait(1)
    room.play_hand(*players)
    room.wait(200)
    room = room.after_a_crash()
    ann, _ = map(room.resume, players)
    assert 100 <= ann.ask("standings cup")["break_seconds"] <= 110


def test_leaving_in_the_middle_of_a_hand_is_not_undone():
    room, players = in_play("Ann", "Bob", "Cat")
    leaver = next(player for player in players if not player.turn)
    leaver.ask("leave cup confirm")
    room = room.after_a_crash()
    staying = [room.resume(player) for player in players if player is not leaver]
    room.wait(2)
    assert len(staying[0].last("hand_started")["seats"]) == 2


def test_a_run_that_nobody_is_in_takes_the_new_config_and_a_cancelled_one_stays_cancelled():
    room = Room(tournament(start=["19:00"]))
    (ann,) = room.seat("Ann", game="cup")
    ann.ask("leave cup")
    room = room.after_a_crash(tournament(start=["21:00"], entry=500))
    (row,) = room.connect().ask("list")["games"]
    assert (row["entry"], row["starts_at"][8:16]) == (500, "15T21:00")
    room.keyboard().ask("cancel cup")
    assert room.after_a_crash().connect().ask("list")["games"][0]["starts_at"][8:16] == "16T21:00"


def test_a_scheduled_time_whose_run_was_started_early_is_not_offered_again():
    room = Room(tournament(start=["19:00"], npcs=2, npc_mix="{ random = 1 }"))
    (ann,) = room.seat("Ann", game="cup")
    room.keyboard().ask("start cup")
    ann.ask("leave cup confirm")
    room.run_until(lambda: ann.all("game_finished"))
    room.wait(1)
    (before,), (after,) = (r.connect().ask("list")["games"] for r in (room, room.after_a_crash()))
    assert before["starts_at"] == after["starts_at"] == "2027-01-16T19:00:00+00:00"


def test_someone_sitting_out_of_a_home_game_is_not_dealt_in_after_a_restart():
    room = Room()
    ann = room.guest("Ann")
    code = ann.ask("host")["game"]
    ann.ask(f"join {code}")
    bob, cat = room.seat("Bob", "Cat", game=code)
    cat.ask("sitout")
    ann.ask("start")
    room.play_hand(ann, bob)
    room = room.after_a_crash()
    ann, bob, cat = map(room.resume, (ann, bob, cat))
    for _ in range(4):
        assert len(room.play_hand(ann, bob)["seats"]) == 2
    cat.ask("back")
    room = room.after_a_crash()
    assert room.resume(cat).row()["state"] == "waiting"
