from itertools import takewhile

import pytest

from merlion.store.audit import audit
from tests.support.room import Room, tournament
from tests.support.tournaments import always_wins, exits, rows, shove, started

pytestmark = pytest.mark.usefixtures("each_store")


def notices(client):
    return [notice["topic"] for notice in client.all("notice")]


def by_table(players):
    tables = {}
    for player in players:
        tables.setdefault(player.last("table")["table"], []).append(player)
    return list(tables.values())


def test_a_tournament_is_played_to_its_prizes_and_stored(monkeypatch):
    always_wins(monkeypatch, "Ann")
    room = Room(tournament(paid_percent=60))
    ann, bob, cat = players = started(room, 3)
    shove(room, players, ann, cat)
    assert cat.last("eliminated") == bob.last("eliminated")
    assert cat.last("eliminated").items() >= {"place": 3, "final": True, "prize": 0}.items()
    assert (cat.ask("me")["games"], cat.refusal("fold")["code"]) == ([], "not_allowed")
    shove(room, players, ann, bob)

    final = [(1, "Ann", 3000, 167), (2, "Bob", 0, 133), (3, "Cat", 0, 0)]
    for place, player in enumerate(players, start=1):
        assert player.last("game_finished")["place"] == place
        assert rows(player.last("game_finished"), "place", "name", "stack", "prize") == final
    assert [player.chips() for player in players] == [10_067, 10_033, 9900]
    assert (room.audit().hands, room.audit().at_tables, len(ann.ask("history")["hands"])) == (
        2,
        0,
        2,
    )

    again = room.after_a_crash().resume(bob)
    page = again.ask("standings cup")
    assert (page["state"], page["place"], page["pool"]) == ("finished", 2, 300)
    assert rows(page, "place", "name", "stack", "prize") == final
    assert rows(again.ask("standings cup:1 1 1"), "name") == [("Bob",)]
    (result,) = again.ask("results")["results"]
    assert (
        result.items() >= {"game": "cup", "run": 1, "place": 2, "players": 3, "prize": 133}.items()
    )


def test_results_are_kept_for_the_set_days(monkeypatch):
    always_wins(monkeypatch, "Ann")
    room = Room(tournament(results_days=2))
    ann, bob = players = started(room, 2)
    shove(room, players, ann, bob)
    room.wait(2 * 86_400 - 1)
    assert len(ann.ask("results")["results"]) == 1
    room.wait(1)
    assert (ann.ask("results")["results"], ann.refusal("standings cup:1")["code"]) == (
        [],
        "not_found",
    )
    restarted = room.after_a_crash()
    assert restarted.db.execute("SELECT COUNT(*) FROM finishes").fetchone() == (0,)
    assert restarted.resume(ann).ask("join cup")["run"] == 2


@pytest.mark.parametrize(
    ("tampering", "complaint"),
    [
        ("finishes SET prize = prize + 1", "but its pool is 200"),
        ("finishes SET prize = 200 - prize", "its standings say"),
        ("awards SET position = 1", "their awards come to"),
        ("purchases SET chips = 99", "come to 198, but its awards to 200"),
    ],
)
def test_the_audit_checks_the_prizes(monkeypatch, tampering, complaint):
    always_wins(monkeypatch, "Ann")
    room = Room(tournament())
    players = started(room, 2)
    shove(room, players, *players)
    room.db.execute(f"UPDATE {tampering}")
    assert complaint in " ".join(audit(room.db).problems)


def test_the_result_is_announced_only_once_it_is_stored(monkeypatch, faults):
    always_wins(monkeypatch, "Ann")
    room = Room(tournament())
    ann, bob = started(room, 2)
    save_result = room.store.games.save_result

    def failing_disk(result):
        room.store.games.save_result, room.worker.is_broken = save_result, True
        return save_result(result)

    room.store.games.save_result = failing_disk
    shove(room, [ann, bob], ann, bob)
    room.wait(60)
    assert ann.all("game_finished") == []
    room.worker.is_broken = False
    room.wait(5)
    assert (ann.last("game_finished")["prize"], ann.chips()) == (200, 10_100)
    faults.clear()


class TestPlaces:
    def test_equal_stacks_that_bust_together_share_the_place_and_split_its_prizes(
        self, monkeypatch
    ):
        always_wins(monkeypatch, "Ann")
        room = Room(tournament(paid_percent=60))
        players = started(room, 3)
        shove(room, players, *players)
        assert sorted(exits(players[0])) == [("Bob", 2), ("Cat", 2)]
        assert rows(players[0].last("game_finished"), "place", "prize") == [
            (1, 167),
            (2, 67),
            (2, 66),
        ]

    def test_the_larger_starting_stack_places_higher(self, monkeypatch):
        room = Room(tournament())
        players = started(room, 3)
        stacks = {
            row["name"]: row["stack"] for row in room.play_hand(*players, move="fold")["seats"]
        }
        least, middle, most = sorted(stacks, key=stacks.get)
        always_wins(monkeypatch, most)
        shove(room, players, *players)
        assert exits(players[0]) == [(least, 3), (middle, 2)]


class TestHandForHand:
    def bubble(self, monkeypatch):
        """Two tables of two, with three places paid."""
        always_wins(monkeypatch)
        room = Room(tournament(seats=2, paid_percent=75))
        players = started(room, 4)
        assert notices(players[0]) == ["hand_for_hand"]
        return room, players, by_table(players)

    def test_a_table_waits_for_the_others_before_it_deals_again(self, monkeypatch):
        room, _, (fast, slow) = self.bubble(monkeypatch)
        room.play_hand(*fast, move="fold")
        room.wait(30)
        assert len(fast[0].all("hand_started")) == 1
        room.play_hand(*slow, move="fold")
        room.wait(3)
        assert len(fast[0].all("hand_started")) == len(slow[0].all("hand_started")) == 2

    def test_a_round_counts_as_one_hand(self, monkeypatch):
        room, players, (fast, slow) = self.bubble(monkeypatch)
        shove(room, players, *fast)
        assert exits(fast[0]) == []
        shove(room, players, *slow)
        assert [place for player in (fast[0], slow[0]) for _, place in exits(player)] == [3, 3]
        page = fast[0].ask("standings cup")
        assert (rows(page, "prize")[2:], page["hand_for_hand"]) == ([(59,), (59,)], False)


class TestLevelsAndBreaks:
    def test_a_level_applies_from_the_next_hand_and_then_blinds_grow_by_half(self):
        levels = [[10, 20], [20, 40, 5]]
        room = Room(tournament(levels=levels, level_seconds=15, action_seconds=99))
        ann, bob = started(room, 2)
        room.wait(15)
        assert ann.last("level").items() >= {"level": 2, "blinds": [20, 40], "ante": 5}.items()
        assert (ann.turn or bob.turn)["raise"][0] == 40
        room.play_hand(ann, bob, move="fold")
        room.to_act(ann, bob)
        assert [post["amount"] for post in ann.last("hand_started")["posts"]] == [5, 5, 20, 40]
        room.wait(15)
        assert ann.last("level").items() >= {"level": 3, "blinds": [30, 60], "ante": 8}.items()

    def test_the_big_blind_can_pay_the_ante(self):
        ann, *_ = started(Room(tournament(levels=[[10, 20, 20]], big_blind_ante=True)), 3)
        posts = [(post["kind"], post["amount"]) for post in ann.last("hand_started")["posts"]]
        assert posts == [("small_blind", 10), ("big_blind", 20), ("ante", 20)]

    def test_a_break_starts_once_every_table_that_can_deal_has_ended_its_hand(self):
        timing = {"break_after_seconds": 10, "break_seconds": 100, "level_seconds": 60}
        room = Room(tournament(seats=2, **timing))
        players = started(room, 5)
        fast, slow = (table for table in by_table(players) if len(table) == 2)
        room.wait(10)
        room.play_hand(*fast, move="fold")
        room.wait(20)
        assert (notices(fast[0]), len(fast[0].all("hand_started"))) == (["break_due"], 1)
        room.play_hand(*slow, move="fold")
        to_next_level = fast[0].ask("standings cup")["next_level_seconds"]
        room.wait(99)
        page = fast[0].ask("standings cup")
        assert (page["break_seconds"], page["next_level_seconds"]) == (1, to_next_level)
        assert len(fast[0].all("hand_started")) == 1
        room.wait(2)
        assert notices(fast[0]) == ["break_due", "break", "break_over"]
        assert len(fast[0].all("hand_started")) == len(slow[0].all("hand_started")) == 2


def test_live_figures_are_as_of_the_last_finished_hand(monkeypatch):
    room = Room(tournament(level_seconds=600))
    players = started(room, 3)
    room.play_hand(*players, move="fold")
    shover = room.to_act(*players)
    shover.send("allin")
    page = shover.ask("standings cup")
    assert rows(page, "place", "stack") == [(1, 1010), (2, 1000), (3, 990)]
    assert page["standings"][page["place"] - 1]["name"] == shover.name
    figures = {
        "players_left": 3,
        "average_stack": 1000,
        "largest_stack": 1010,
        "smallest_stack": 990,
        "level": 1,
        "next_level_seconds": 596.8,
        "pool": 300,
        "places_paid": 1,
        "prizes": [300],
    }
    assert {key: page[key] for key in figures} == figures


def test_standings_are_paged_up_to_1000_rows():
    room = Room(tournament(npcs=1100))
    (ann,) = started(room, 1)
    assert len(ann.ask("standings cup 0 5000")["standings"]) == 1000
    last = ann.ask("standings cup 1090 100")
    assert (last["total"], len(last["standings"])) == (1100, 10)


class TestMoves:
    def test_a_moved_player_is_told_why_and_gets_the_new_table_at_once(self, monkeypatch):
        always_wins(monkeypatch)
        room = Room(tournament(seats=3))
        players = started(room, 4)
        first, second = by_table(players)
        shove(room, players, *first)
        room.play_hand(*second, move="fold")
        mover = next(player for player in players if "final_table" in notices(player))
        channels = [channel for channel, _ in mover.messages]
        at = channels.index("notice")
        assert channels[at - 1 : at + 2] == ["seat", "notice", "table"]
        assert mover.messages[at - 1][1]["state"] == "left"
        assert mover.last("table")["table"] != mover.all("table")[0]["table"]
        room.to_act(*players).send("say hello @cup")
        assert mover.last("chat")["text"] == "hello"

    def test_a_time_bank_goes_with_its_player(self, monkeypatch):
        always_wins(monkeypatch)
        room = Room(tournament(seats=3, action_seconds=10))
        players = started(room, 4)
        for _ in range(2):  # Each small blind, and then each big blind, uses 5 seconds of bank.
            room.wait(15)
            for player in [player for player in players if player.turn]:
                player.send("call")
        first, second = by_table(players)
        shove(room, players, *first)
        room.play_hand(*second, move="fold")
        mover = next(player for player in players if "final_table" in notices(player))
        while (asked := room.to_act(*players)) is not mover:
            asked.send("call")
        assert mover.turn["bank_seconds"] == 25


class TestWatching:
    def test_a_watcher_who_comes_early_gets_a_table_at_the_start_and_the_result(self):
        room = Room(tournament(start="2027-01-15 09:00", npcs=20, level_seconds=30))
        wes = room.guest("Wes")
        wes.ask("watch cup")
        room.run_until(lambda: wes.all("game_finished"), seconds=10**5)
        assert (wes.last("game_finished")["place"], wes.all("hole_cards")) == (None, [])
        assert exits(wes)[-1][1] == 2
        assert wes.refusal("unwatch")["code"] == "not_allowed"

    def test_a_watcher_can_pick_a_table(self):
        room = Room(tournament(npcs=20))
        started(room, 1)
        wes = room.guest("Wes")
        for command, table in [("watch cup @3", "cup:1/3"), ("watch cup:1 @CUP:1/2", "cup:1/2")]:
            wes.ask(command)
            seen = len(wes.messages)
            room.wait(60)
            assert {payload["table"] for _, payload in wes.messages[seen:]} == {table}
        assert wes.refusal("unwatch cup:2")["code"] == "not_allowed"
        assert wes.refusal("watch cup:2 @cup:1/1")["code"] == "not_found"
        assert (
            wes.refusal("watch cup @4")["code"]
            == wes.refusal("watch cup Nobody")["code"]
            == "not_found"
        )

    @pytest.mark.parametrize("balancing", ["seats", "stacks"])
    def test_a_watcher_can_follow_a_player_from_table_to_table(self, balancing):
        game = tournament(
            start="2027-01-15 08:01", npcs=20, seats=4, level_seconds=30, balancing=balancing
        )
        room = Room(game)
        room.wait(60)
        names = [row["name"] for row in room.connect().ask("standings cup")["standings"]]
        fans = {name: room.guest(f"Fan{n}") for n, name in enumerate(names)}
        for name, fan in fans.items():
            fan.ask(f"watch cup {name.upper()}")
        room.run_until(lambda: fan.all("game_finished"), seconds=10**5)

        tables_seen = []
        for name, fan in fans.items():
            while_in = takewhile(
                lambda m, name=name: m[0] != "eliminated" or m[1]["name"] != name, fan.messages
            )
            tables = [payload for channel, payload in while_in if channel == "table"]
            assert name in [row["name"] for row in tables[-1]["seats"]]
            tables_seen.append(len(tables))
        assert max(tables_seen) > 2
