import pytest

from tests.support.room import Room, cash, league
from tests.support.tournaments import NAMES, listed, rows

CALLERS = "{ caller = 1 }"


def six_people(room, extra=0):
    """Under the gun first, and the big blind last. Any extra people follow, waiting."""
    players = room.seat(*NAMES[: 6 + extra], game="fast")
    room.wait(10)
    first = players[0].last("hand_started")["next"]
    return sorted(players[:6], key=lambda p: (p.last("table")["seat"] - first) % 6) + players[6:]


def hand_of(player):
    return player.last("hole_cards")["hand"]


def alone_and_facing_a_bet(room):
    """Ann among NPCs, in a hand that she may fold early."""
    (ann,) = room.seat("Ann", game="fast")
    room.wait(10)
    while ann.last("hand_started")["posts"][1]["seat"] == ann.last("table")["seat"] or ann.turn:
        room.run_until(lambda: ann.turn)
        ann.send({"cmd": "fold", "turn": ann.turn["turn"]})
    return ann


def test_whoever_folds_is_dealt_a_new_hand_at_once_with_a_full_stack():
    room = Room(league(npcs=60))
    ann = alone_and_facing_a_bet(room)
    before = ann.last("hand_started")
    channels = [channel for channel, _ in ann.send({"cmd": "fold", "hand": hand_of(ann), "id": 1})]
    assert channels[:4] == ["fold", "table", "hand_started", "hole_cards"]
    after = ann.last("hand_started")
    assert [row["stack"] for row in after["seats"]] == [10_000] * 6
    assert {row["name"] for row in after["seats"]} != {row["name"] for row in before["seats"]}
    seen = len(ann.messages)
    room.wait(5)
    assert before["table"] not in {payload["table"] for _, payload in ann.messages[seen:]}
    assert ann.chips() == 10_000


def test_an_early_fold_shows_nowhere_until_its_turn():
    room = Room(league())
    utg, mp, *_ = six_people(room)
    utg.ask("look")
    before = (utg.last("table"), utg.ask("standings fast")["standings"], listed(utg))
    seen = len(utg.messages)
    mp.send("fold")
    assert len(utg.messages) == seen
    utg.ask("look")
    assert (utg.last("table"), utg.ask("standings fast")["standings"], listed(utg)) == before
    actions = [(event["name"], event["action"]) for _, event in utg.send("call")]
    assert actions == [(utg.name, "call"), (mp.name, "fold")]
    assert mp.all("action") == []


def test_someone_who_could_check_cannot_fold_early():
    room = Room(league())
    utg, *_, big_blind = six_people(room)
    assert big_blind.refusal("fold")["code"] == "illegal_action"
    utg.send("raise 300")
    assert big_blind.send("fold") == []
    assert big_blind.refusal("look")["code"] == "not_allowed"


class TestDoubledFold:
    @pytest.mark.parametrize("key", ["hand", "table"])
    def test_one_that_names_a_hand_already_left_is_refused(self, key):
        room = Room(league(npcs=60))
        ann = alone_and_facing_a_bet(room)
        fold = {"cmd": "fold", key: ann.last("hole_cards")[key]}
        room.wait(0.5)
        ann.send(fold)
        room.wait(0.6)
        assert ann.refusal(fold)["code"] == "stale_turn"

    def test_one_that_names_none_is_refused_within_half_a_second(self):
        room = Room(league(npcs=60, npc_mix=CALLERS))
        ann = alone_and_facing_a_bet(room)
        room.wait(0.5)
        ann.send("fold")
        second = hand_of(ann)
        room.wait(0.49)
        assert ann.refusal("fold")["code"] == ann.refusal("fold @fast")["code"] == "stale_turn"
        room.run_until(lambda: ann.turn)
        ann.send("fold")
        assert hand_of(ann) != second

    def test_one_that_names_the_new_hand_is_never_too_quick(self):
        room = Room(league(npcs=60), cash(), limits="[limits]\ncommands_per_second = 3\n")
        ann = alone_and_facing_a_bet(room)
        ann.ask("join main")
        for _ in range(8):
            ann.send({"cmd": "fold", "hand": hand_of(ann)})
        assert {error["code"] for error in ann.all("error")} <= {"illegal_action"}


def test_the_big_blind_goes_to_whoever_has_gone_longest_even_through_leaving():
    room = Room(league(pace=0.01))
    players = room.seat(*NAMES[:6], game="fast")
    big_blinds = []
    for _ in range(12):
        room.play_hand(*players)
        started = players[0].last("hand_started")
        big_blinds.append(started["seats"][started["posts"][1]["seat"] - 1]["name"])
        poster = players[NAMES.index(big_blinds[-1])]
        poster.ask("leave")
        poster.ask("join fast")
    assert sorted(big_blinds[:6]) == NAMES[:6]
    assert big_blinds[6:] == big_blinds[:6]


def test_with_fewer_than_six_a_table_deals_short_handed_after_a_brief_wait():
    room = Room(league(start="2027-01-15 08:01"))
    room.wait(60)
    ann, _, _ = room.seat("Ann", "Bob", "Cat", game="fast")
    room.wait(1.9)
    assert ann.all("hand_started") == []
    room.wait(0.4)
    assert len(ann.last("hand_started")["seats"]) == 3


def test_npcs_fill_the_pool_and_step_aside_and_a_quick_folder_never_waits():
    room = Room(league(npcs=60, start="2027-01-15 08:01"))
    room.wait(120)
    (ann,) = room.seat("Ann", game="fast")
    assert len(ann.all("hole_cards")) == 1
    for _ in range(300):
        room.wait(1)
        hands = len(ann.all("hole_cards"))
        if ann.send({"cmd": "fold", "hand": hand_of(ann), "id": 1})[0][0] == "fold":
            assert len(ann.all("hole_cards")) == hands + 1
    assert {len(hand["seats"]) for hand in ann.all("hand_started")} == {6}
    assert (hands > 100, listed(ann)) == (True, [(1, "running", 60)])


def test_a_player_who_drops_is_folded_and_finds_the_score_intact():
    room = Room(league())
    utg, *others, small_blind, _ = six_people(room)
    small_blind.drop()
    assert listed(utg)[0] == (1, "running", 5)
    room.play_hand(utg, *others, _)
    assert (small_blind.name, "fold") in [(a["name"], a["action"]) for a in utg.all("action")]
    again = room.resume(small_blind)
    assert again.ask("standings fast")["own"].items() >= {"score": -50, "hands": 1}.items()
    room.wait(3)
    assert again.all("hole_cards")


def test_two_time_outs_take_a_player_out_of_the_pool_until_back():
    room = Room(league(npcs=12, npc_mix=CALLERS))
    (ann,) = room.seat("Ann", game="fast")
    room.wait(600)
    assert ann.last("notice")["topic"] == "sitting_out"
    hands = len(ann.all("hole_cards"))
    assert hands <= 2
    ann.ask("back")
    assert len(ann.all("hole_cards")) == hands + 1


def test_a_hand_in_play_at_the_bell_counts_and_the_standings_are_stored():
    room = Room(league(duration_seconds=5, min_hands=1))
    *players, late = six_people(room, extra=1)
    room.wait(10)
    assert (players[0].last("notice")["topic"], players[0].all("game_finished")) == ("bell", [])
    for player in players[:5]:
        player.send("fold")
    room.wait(5)
    winner = players[5]
    assert (winner.last("game_finished")["place"], late.last("game_finished")["place"]) == (1, None)

    again = room.after_a_crash().resume(winner)
    page = again.ask("standings fast")
    expected = [(1, 50, 1), *[(2, 0, 1)] * 4, (6, -50, 1), (None, 0, 0)]
    assert (page["state"], rows(page, "place", "score", "hands")) == ("finished", expected)
    assert again.ask("results")["results"][0].items() >= {"kind": "fastfold", "score": 50}.items()
    assert (again.chips(), again.ask("me")["games"]) == (10_000, [])


def test_joining_a_run_that_has_ended_says_when_the_next_one_starts():
    room = Room('[[fastfold]]\nid = "league"\nnpcs = 0\n')
    ann = room.guest("Ann")
    room.wait(3600 + 1799)
    assert ann.ask("join league")["state"] == "running"
    room.wait(1)
    assert (
        "The next, league:2, starts on 15 Jan 15:00 UTC" in ann.refusal("join league:1")["message"]
    )
    assert ann.ask("join league")["starts_at"] == "2027-01-15T15:00:00+00:00"


def test_a_watcher_sees_a_hand_only_once_it_is_over():
    room = Room(league())
    wes = room.guest("Wes")
    wes.ask("watch fast")
    players = six_people(room)
    players[0].send("call")
    assert wes.all("hand_started") == []
    finished = room.play_hand(*players)
    assert (wes.all("action"), wes.last("hand_finished")) == (players[0].all("action"), finished)
    assert wes.all("hole_cards") == wes.last("table")["cards"] == []


def test_a_later_hand_stays_out_of_the_standings_until_the_early_fold_is_shown():
    room = Room(league(short_table_seconds=0, min_hands=0))
    utg, mp, cutoff, *_ = six_people(room)
    mp.send("fold")
    cutoff.send("fold")
    room.play_hand(mp, cutoff)
    assert set(rows(utg.ask("standings fast"), "hands", "score")) == {(0, 0)}
    utg.send("call")
    assert sum(hands for (hands,) in rows(utg.ask("standings fast"), "hands")) == 2


class TestWithACashSeatToo:
    def both(self, cash_players):
        room = Room(league(npcs=60), cash(), league("later", start="2027-01-15 20:00"))
        ann = alone_and_facing_a_bet(room)
        for game in ("main", "later"):
            ann.ask(f"join {game}")
        return room, ann, room.seat(*cash_players)

    def test_a_bare_fold_means_the_league_hand(self):
        room, ann, _ = self.both([])
        hand = hand_of(ann)
        room.wait(0.5)
        ann.send("fold")
        assert hand_of(ann) != hand

    def test_and_never_reaches_an_open_cash_turn(self):
        room, ann, (bob,) = self.both(["Bob"])
        room.wait(1)
        bob.send("call")
        assert "@fast or @main" in ann.refusal("fold")["hint"]
        assert ann.send("fold @main")[0][1]["table"] == "main"

    def test_back_asks_which_game_and_works_between_hands(self):
        _, ann, _ = self.both([])
        ann.ask("sitout @fast")
        ann.send({"cmd": "fold", "hand": hand_of(ann)})
        hands = len(ann.all("hole_cards"))
        assert "@fast or @main." in ann.refusal("back")["hint"]
        ann.ask("back @fast:1")
        assert len(ann.all("hole_cards")) == hands + 1


def test_someone_who_leaves_all_in_is_still_in_that_hand():
    room = Room(league())
    utg, *_ = six_people(room)
    utg.send("allin")
    assert utg.ask("leave")["after_hand"] is True
    assert "still in fast:1" in utg.refusal("join fast:2")["message"]
    assert [channel for channel, _ in utg.send("join fast")] == ["join", "table"]
