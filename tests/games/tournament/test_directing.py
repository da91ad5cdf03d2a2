import pytest

from merlion.protocol.rows import iso_time
from tests.support.room import START_OF_TIME, Room, tournament
from tests.support.tournaments import always_wins, rows, shove, started

SHEET = [[10, 20, 0, 2], [20, 40, 5, 1], ["break", 5], [50, 100, 10, 3]]
PASTED = (
    "Friday\r\nBlinds\tAnte\tMinutes\r\n10/20\t\t2\r\n20/40\t5\t1\r\nBreak\t\t5\r\n50/100\t10\t3"
)


def hosted(friends=("Bob",), **settings):
    room = Room()
    ann = room.guest("Ann")
    settings = {"action_seconds": 600} | settings
    ann.code = ann.ask({"cmd": "host", "kind": "tournament", "settings": settings})["game"]
    ann.ask(f"join {ann.code}")
    return room, ann, *room.seat(*friends, game=ann.code)


def level(client, game="cup"):
    page = client.ask(f"standings {game}")
    return page["level"], page["blinds"], page["next_level_seconds"], page["break_seconds"]


def listed(client, game):
    return client.ask(f"info {game}")["runs"][-1]


@pytest.mark.parametrize("levels", [SHEET, PASTED])
def test_each_level_has_its_own_length_and_a_break_comes_where_it_is_put(levels):
    room = Room(
        tournament(levels=levels, action_seconds=5000, break_after_seconds=30, break_seconds=9)
    )
    ann, bob = started(room, 2)
    structure = ann.ask("info cup")["structure"]
    assert (structure["lengths"], structure["breaks"]) == ([120, 60, 180], [0, 300, 0])
    room.wait(130)
    assert level(ann) == (2, [20, 40], 50, None)
    room.wait(100)
    assert level(ann) == (3, [50, 100], 180, None)
    room.play_hand(ann, bob, move="fold")
    room.wait(100)

    room = room.after_a_crash()
    ann, bob = room.resume(ann), room.resume(bob)
    assert level(ann)[:3] == (3, [50, 100], 180)
    assert 200 <= level(ann)[3] <= 210
    room.wait(level(ann)[3] + 190)
    assert level(ann) == (4, [75, 150], 170, None)


def test_a_break_that_is_due_outlasts_a_crash():
    room = Room(tournament(levels=SHEET, action_seconds=5000))
    players = started(room, 2)
    room.wait(200)
    room = room.after_a_crash()
    ann, _ = map(room.resume, players)
    assert level(ann) == (3, [50, 100], 180, 300)


def test_the_host_adds_time_and_moves_the_level():
    room, ann, bob = hosted(levels=SHEET)
    assert "not running" in ann.refusal("addtime 5")["message"]
    ann.ask("start")
    assert bob.refusal(f"addtime 5 {ann.code}")["code"] == "not_allowed"
    ann.ask("addtime +5")
    assert (bob.last("level")["seconds"], bob.last("notice")["topic"]) == (420, "clock")
    ann.ask("setlevel 5")
    assert level(bob, ann.code) == (5, [113, 225], 180, None)
    ann.ask("pause")
    ann.ask("setlevel 2")
    room.wait(100)

    room = room.after_a_crash()
    code, ann, bob = ann.code, room.resume(ann), room.resume(bob)
    assert level(bob, code) == (2, [20, 40], 60, None)
    ann.ask("start")
    ann.ask("addtime -10")
    room.play_hand(ann, bob, move="fold")
    assert level(bob, code) == (3, [50, 100], 180, 300)
    ann.ask("addtime 1")
    assert bob.last("level")["break_seconds"] == 360
    ann.ask("addtime -6")
    assert room.play_hand(ann, bob, move="fold")
    assert bob.last("hand_started")["blinds"] == [50, 100]


def test_against_npcs_that_have_paid_only_the_operator_moves_the_level_down():
    room, ann = hosted((), npcs=2)
    ann.ask("start")
    ann.ask("setlevel 3")
    assert "can only go up" in ann.refusal("setlevel 2")["message"]
    operator = room.keyboard()
    operator.ask(f"setlevel 2 {ann.code}")
    assert operator.ask("log")["acts"][0]["act"] == f"SetLevel 2 {ann.code}."


def test_a_home_tournament_starts_at_its_time_even_after_a_restart_and_a_long_wait():
    room, ann, bob = hosted(start="7:30 pm")
    assert listed(bob, ann.code)["starts_at"] == iso_time(START_OF_TIME + 11.5 * 3600)
    ann.ask({"cmd": "edit", "settings": {"start": "2027-01-16T03:00-05:00"}})
    room = room.after_a_crash()
    room.wait(86_399)
    code, ann, bob = ann.code, room.resume(ann), room.resume(bob)
    assert listed(bob, code)["state"] == "registering"
    room.wait(3)
    assert bob.all("hand_started")


def test_with_too_few_at_its_time_it_waits_for_its_host():
    room, ann = hosted((), start="08:10")
    assert not listed(ann, ann.code)["can_start"]
    room.wait(601)
    assert ann.last("notice")["topic"] == "postponed"
    room.seat("Bob", game=ann.code)
    assert listed(ann, ann.code).items() >= {"starts_at": None, "can_start": True}.items()
    ann.ask("start")


@pytest.mark.usefixtures("each_store")
def test_an_edit_before_the_start_reaches_those_who_have_entered():
    room, ann, bob = hosted()
    ann.ask("edit stack 3000 payouts=60/40 levels=[[5,10,0,1]] stud")
    assert "stack" in bob.last("notice")["text"]
    room = room.after_a_crash()
    code, ann, bob = ann.code, room.resume(ann), room.resume(bob)
    ann.ask("start")
    room.wait(2)
    page = bob.ask(f"standings {code}")
    assert (rows(page, "stack"), page["prizes"]) == ([(3000,), (3000,)], [120, 80])
    assert (bob.last("table")["variant"], page["blinds"]) == ("stud", [5, 10])
    assert "has started" in ann.refusal("edit stack 4000")["message"]


def test_a_new_price_refunds_those_who_paid_the_old():
    room, ann, bob = hosted()
    ann.ask("edit entry 500 bounty=100")
    assert "refunded" in [notice["topic"] for notice in bob.all("notice")]
    assert (bob.chips(), listed(bob, ann.code)["players"]) == (10_000, 0)
    bob.ask(f"join {ann.code}")
    assert (bob.chips(), listed(bob, ann.code)["pool"]) == (9500, 400)
    room.audit()


def test_removing_a_player_says_whether_a_stack_was_forfeited():
    _, ann, *_ = hosted(("Bob", "Cat", "Dan"))
    assert not ann.ask("remove Bob")["forfeited"]
    ann.ask("start")
    assert ann.ask("remove Cat")["forfeited"]


@pytest.mark.parametrize(
    ("people", "prizes"), [(2, [125, 75]), (3, [150, 90, 60]), (4, [200, 120, 80])]
)
def test_a_table_of_payouts_is_rescaled_for_a_small_field(monkeypatch, people, prizes):
    always_wins(monkeypatch, "Ann")
    room = Room(tournament(payouts=[50, 30, 20]))
    players = started(room, people)
    assert players[0].ask("standings cup")["prizes"] == prizes
    for loser in reversed(players[1:]):
        shove(room, players, players[0], loser)
    assert [player.chips() - 9900 for player in players] == [*prizes, 0][:people]


def test_late_entry_is_open_though_there_are_as_many_places_as_players():
    room = Room(tournament(payouts=[50, 30, 20], late_seconds=600))
    started(room, 2)
    assert room.guest("Cat").ask("join cup")["run"] == 1


@pytest.mark.usefixtures("each_store")
@pytest.mark.parametrize(("guarantee", "prize"), [(150, 200), (1000, 1000)])
def test_the_house_makes_the_pool_up_to_a_guarantee(monkeypatch, guarantee, prize):
    always_wins(monkeypatch, "Ann")
    room = Room(tournament(guarantee=guarantee))
    players = started(room, 2)
    shove(room, players, *players)
    assert (players[0].chips(), room.audit().in_bankrolls) == (9900 + prize, 19_800 + prize)


def test_before_the_start_the_pool_and_prizes_are_those_that_will_be_played_for():
    room = Room(tournament(npcs=27, bounty=10, start="09:00", registration_seconds=1800))
    ann, bob = room.guest("Ann"), room.guest("Bob")
    assert listed(ann, "cup")["opens_at"] == iso_time(START_OF_TIME + 1800)
    assert ann.ask("standings cup")["offers"] == []
    room.wait(1800)
    assert [offer["kind"] for offer in ann.ask("standings cup")["offers"]] == ["entry"]
    ann.ask("join cup")
    bob.ask("join cup")
    bob.drop()
    before, page = listed(ann, "cup"), ann.ask("standings cup")
    expected = {"players": 2, "connected": 1, "npcs": 25, "pool": 2430, "opens_at": None}
    assert before.items() >= expected.items()
    assert (rows(page, "connected"), page["offers"]) == ([(True,), (False,)], [])
    room.wait(1800)
    after = ann.ask("standings cup")
    assert (after["total"], after["pool"]) == (27, 2430)
    assert after["prizes"] == before["prizes"] == page["prizes"]


def test_a_re_entry_offer_counts_down_to_whichever_closes_first(monkeypatch):
    always_wins(monkeypatch, "Ann")
    room = Room(tournament(late_seconds=600, re_entries=1, last_call_seconds=30))
    ann, bob, cat = players = started(room, 3)
    shove(room, players, ann, bob)
    assert 550 < bob.last("offer")["offer"]["seconds"] < 600
    shove(room, players, ann, cat)
    assert bob.last("offer")["offer"]["seconds"] == cat.last("offer")["offer"]["seconds"] == 30
    room.wait(10)
    assert bob.ask("standings cup")["offers"][0]["seconds"] == 20


@pytest.mark.parametrize(
    ("settings", "field", "message"),
    [
        ({"payouts": [50, 30]}, "payouts", "must add up to 100, not 80"),
        ({"payouts": [30, 70]}, "payouts", "give place 2 more than place 1"),
        ({"payouts": [110, -10]}, "payouts", "a percentage above 0"),
        ({"bounty": 101}, "bounty", "no more than the entry, 100"),
        ({"bounty": 50, "rebuys": 1, "rebuy_price": 40}, "rebuy_price", "cover the bounty"),
        ({"progressive": True}, "progressive", "needs a bounty"),
        ({"levels": "25/50\n\n10/20"}, "levels", "row 3 lowers the blinds"),
        ({"start": "2027-01-01 19:00"}, "start", "in the next 7 days"),
    ],
)
def test_a_bad_structure_is_explained_by_its_field(settings, field, message):
    error = Room().guest("Ann").refusal({"cmd": "host", "kind": "tournament", "settings": settings})
    assert (error["field"], message in error["message"]) == (field, True), error
