import pytest

from tests.support.room import NO_LIMITS, Room, cash, tournament
from tests.support.tournaments import always_wins, exits, listed, rows, shove, started

pytestmark = pytest.mark.usefixtures("each_store")

IN_AN_HOUR = "2027-01-15 09:00"


def refused(client, command):
    """The message of a refusal that charged nothing."""
    chips = client.chips()
    error = client.refusal(command)
    assert client.chips() == chips
    return f"{error['code']}: {error['message']}"


def test_on_demand_starts_ten_paced_seconds_after_the_first_person_and_npcs_fill_it():
    room = Room(tournament(npcs=12, pace=2))
    room.wait(500)
    (ann,) = room.seat("Ann", game="cup")
    assert (ann.last("join")["run"], ann.chips()) == (1, 9900)
    room.wait(19.9)
    assert listed(ann) == [(1, "registering", 1)]
    room.wait(0.1)
    assert listed(ann) == [(1, "running", 12), (2, "registering", 0)]
    assert (ann.last("table")["table"], len(ann.last("table")["seats"])) in [
        ("cup:1/1", 6),
        ("cup:1/2", 6),
    ]
    assert ann.ask("standings cup")["pool"] == 1200


def test_leaving_before_the_start_refunds_and_stops_the_countdown():
    room = Room(tournament(npcs=6))
    (ann,) = room.seat("Ann", game="cup")
    ann.ask("leave")
    room.wait(60)
    assert (ann.chips(), listed(ann), ann.ask("me")["games"]) == (
        10_000,
        [(1, "registering", 0)],
        [],
    )


def test_a_sit_and_go_starts_when_full_and_the_next_one_opens():
    room = Room(tournament(start="full", seats=3, npcs=27))
    ann, _ = room.seat("Ann", "Bob", game="cup")
    room.wait(9999)
    assert ann.all("table") == []
    cat, dan = room.seat("Cat", "Dan", game="cup")
    assert [channel for channel, _ in cat.messages[2:6]] == ["join", "bankroll", "table", "level"]
    assert (len(ann.last("table")["seats"]), dan.last("join")["run"]) == (3, 2)


def test_a_daily_game_keeps_its_id_and_numbers_its_runs():
    room = Room(tournament(start=["09:00", "21:00"], npcs=2, stack=40))
    client = room.connect()
    room.wait(86_400)
    (game,) = client.ask("list")["games"]
    assert (game["id"], game["run"], game["starts_at"]) == ("cup", 3, "2027-01-16T09:00:00+00:00")
    assert client.ask("standings cup")["run"] == 2
    assert client.ask("standings cup:1")["state"] == "finished"


def test_registration_opens_at_its_time():
    room = Room(tournament(start=IN_AN_HOUR, registration_seconds=600))
    ann = room.guest("Ann")
    assert listed(ann) == [(1, "announced", 0)]
    assert "too early: cup:1 opens on 15 Jan 08:50 UTC" in refused(ann, "join cup")
    room.wait(3000)
    assert ann.ask("join cup")["starts_at"] == "2027-01-15T09:00:00+00:00"


def test_with_too_few_entrants_it_is_cancelled_and_refunded():
    room = Room(tournament(start=IN_AN_HOUR, min_players=3))
    ann, bob = room.seat("Ann", "Bob", game="cup")
    room.wait(3600)
    assert ann.last("game_finished").items() >= {"state": "cancelled", "place": None}.items()
    assert (ann.chips(), bob.chips(), listed(ann)[0][1]) == (10_000, 10_000, "cancelled")
    assert ann.ask("standings cup")["state"] == "cancelled"
    assert "too late" in refused(ann, "join cup")
    assert room.audit().at_tables == 0


def test_a_date_that_has_passed_is_listed_as_cancelled():
    ann = Room(tournament(start="2020-01-01 12:00")).guest("Ann")
    assert listed(ann) == [(1, "cancelled", 0)]
    assert "too late" in refused(ann, "join cup")


def test_a_refused_entry_says_which_rule_and_charges_nothing():
    room = Room(
        tournament(max_players=2),
        tournament("dear", entry=10_001),
        tournament("club", registered_only=True),
    )
    ann, _ = room.seat("Ann", "Bob", game="cup")
    cat = room.guest("Cat")
    assert "already joined cup:1" in refused(ann, "join cup")
    assert "cup:1 is full" in refused(cat, "join cup")
    assert "not_enough_chips: That takes 10,001" in refused(cat, "join dear")
    assert "registered players" in refused(cat, "join club")
    assert "The entry to cup is 100" in refused(cat, "join cup 500")
    assert "not_found" in refused(cat, "join cup:7")
    room.wait(10)
    assert "already joined cup:1" in refused(ann, "join cup")
    assert "too late" in refused(cat, "join cup:1")
    assert cat.ask("me")["games"] == []


def test_two_entries_in_one_commit_do_not_share_the_last_place():
    room = Room(tournament(max_players=2))
    room.seat("Ann", game="cup")
    bob, cat = room.guest("Bob"), room.guest("Cat")
    room.worker.is_held = True
    bob.send("join cup")
    cat.send("join cup")
    room.worker.release()
    assert (len(bob.all("join")), cat.last("error")["message"]) == (1, "cup:1 is full.")
    assert cat.chips() == 10_000


def test_a_fee_that_is_committed_after_the_start_is_refunded():
    room = Room(tournament(start=IN_AN_HOUR, npcs=2))
    ann = room.guest("Ann")
    pay_entry = room.store.games.pay_entry

    def slow_payment(*args):
        room.worker.is_held = True
        return pay_entry(*args)

    room.store.games.pay_entry = slow_payment
    ann.send("join cup")
    room.wait(3600)
    room.worker.release()
    assert "too late" in ann.last("error")["message"]
    assert (ann.chips(), ann.ask("me")["games"]) == (10_000, [])


def test_only_so_many_runs_are_under_way_at_once():
    room = Room(tournament(npcs=2, max_runs=1))
    started(room, 1)
    assert "unavailable" in refused(room.guest("Bob"), "join cup")


class TestLateEntry:
    def test_it_gets_a_full_stack_and_a_new_table_if_need_be(self):
        room = Room(tournament(seats=3, late_seconds=600))
        players = started(room, 3)
        (dan,) = room.seat("Dan", game="cup")
        assert (dan.last("join")["run"], dan.row()["stack"], dan.last("level")["level"]) == (
            1,
            1000,
            1,
        )
        room.play_hand(*players, move="fold")
        (mover,) = [player for player in players if player.last("table")["table"] == "cup:1/2"]
        assert "drawn to even out" in mover.last("notice")["text"]
        assert len(room.play_hand(dan, mover)["seats"]) == 2

    def test_it_closes_on_time(self):
        room = Room(tournament(start=IN_AN_HOUR, late_seconds=60, npcs=9))
        room.wait(3659)
        room.seat("Ann", game="cup")
        room.wait(1)
        assert "too late" in refused(room.guest("Bob"), "join cup")

    def test_a_re_entry_keeps_one_row_and_adds_to_the_pool(self, monkeypatch):
        always_wins(monkeypatch, "Ann")
        room = Room(tournament(late_seconds=600, re_entries=1))
        ann, bob, _ = players = started(room, 3)
        shove(room, players, ann, bob)
        assert bob.last("eliminated").items() >= {"final": False, "can_re_enter": True}.items()
        assert bob.ask("join cup")["entries"] == 2
        page = bob.ask("standings cup")
        assert (page["total"], page["pool"], bob.chips()) == (3, 400, 9800)
        assert ("Bob", 1000, 2) in rows(page, "name", "stack", "entries")
        while len(exits(bob)) < 2:
            shove(room, players, bob, ann)
        assert "no re-entry left in cup:1." in refused(bob, "join cup")
        assert bob.last("error")["hint"] == "'join cup:2' enters the next."

    @pytest.mark.parametrize("re_enters", [True, False])
    def test_the_last_player_wins_unless_someone_enters_at_the_last_call(
        self, monkeypatch, re_enters
    ):
        always_wins(monkeypatch, "Ann")
        room = Room(tournament(late_seconds=6000, re_entries=1))
        ann, bob = players = started(room, 2)
        shove(room, players, ann, bob)
        room.wait(29)
        if re_enters:
            bob.ask("join cup")
        room.wait(10)
        assert len(ann.all("game_finished")) == (not re_enters)
        assert len(ann.all("hand_started")) == 1 + re_enters


def test_the_runs_of_a_game_that_has_left_the_config_are_refunded_and_keep_their_numbers():
    room = Room(tournament(npcs=4))
    (ann,) = started(room, 1)
    (bob,) = room.seat("Bob", game="cup")
    room.after_a_crash(cash()).wait(0)
    restarted = room.after_a_crash()
    assert [restarted.resume(player).chips() for player in (ann, bob)] == [10_000, 10_000]
    assert (listed(restarted.connect()), restarted.audit().at_tables) == (
        [(3, "registering", 0)],
        0,
    )


def test_a_fee_counts_against_a_refill_only_while_its_player_is_still_in(monkeypatch):
    always_wins(monkeypatch, "Ann")
    room = Room(cash(), tournament(), limits=NO_LIMITS + "[accounts]\nstarting_chips = 100\n")
    ann, bob, _ = players = started(room, 3)
    assert bob.chips() == 0
    shove(room, players, ann, bob)
    assert bob.chips() == 100
