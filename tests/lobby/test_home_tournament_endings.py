"""A home tournament with NPCs can neither mint chips nor keep the room busy."""

from itertools import count

import pytest

from merlion.fake_clock import FakeClock
from merlion.npc import strategies
from merlion.poker import CALL
from merlion.table.npc_budget import NpcBudget
from tests.support.room import Room, cash
from tests.support.tournaments import always_wins, rows

HOUR = 3600


@pytest.fixture(autouse=True)
def _npcs_call_and_win(monkeypatch):
    monkeypatch.setitem(strategies.STRATEGIES, "textbook", lambda view, rng: CALL)
    always_wins(monkeypatch, "npc")


def hosting(options="npcs 1", room=None):
    room = room or Room()
    ann = room.guest("Ann")
    ann.code = ann.ask(f"host tournament entry 5000 stack 1000 {options}")["game"]
    ann.ask(f"join {ann.code}")
    ann.ask("start")
    return room, ann


def bet_and_lose(room, ann, chips):
    room.to_act(ann).send(f"raise {chips}")
    room.play_hand(ann)


@pytest.mark.parametrize("command", ["cancel", "close"])
def test_a_host_who_has_lost_chips_gets_only_their_share(command):
    room, ann = hosting()
    bet_and_lose(room, ann, 600)
    ann.ask(command)
    finished = room.run_until(lambda: ann.all("game_finished"))[0]
    assert (finished["state"], finished["place"], finished["prize"]) == ("finished", 2, 2000)
    assert rows(finished, "stack", "prize") == [(1600, 8000), (400, 2000)]
    assert (ann.chips(), room.audit().at_tables) == (7000, 0)


@pytest.mark.parametrize("command", ["cancel", "close"])
def test_a_host_cannot_void_an_all_in_that_is_being_lost(command):
    room, ann = hosting()
    room.to_act(ann).send("allin")
    room.run_until(lambda: ann.all("shown"))
    ann.ask(command)
    room.run_until(lambda: ann.all("game_finished"))
    assert (ann.all("hand_voided"), ann.chips()) == ([], 5000)


def test_a_host_cannot_take_back_a_lost_entry_while_re_entry_is_open():
    room, ann = hosting("npcs 29 seats 3")
    bet_and_lose(room, ann, 1000)
    room.run_until(lambda: ann.all("eliminated"))
    ann.ask("cancel")
    assert "too late" in ann.refusal(f"join {ann.code}:1")["message"]
    room.run_until(lambda: ann.all("game_finished"))
    assert ann.chips() == 5000


def test_a_host_cannot_pause_and_wait_for_the_game_to_be_closed_as_idle():
    room, ann = hosting()
    bet_and_lose(room, ann, 600)
    ann.ask("pause")
    ann.drop()
    room.wait(5 * HOUR)
    assert room.resume(ann).chips() == 7000


@pytest.mark.parametrize("command", ["cancel", "close"])
def test_the_order_to_share_outlasts_a_crash(command):
    room, ann = hosting()
    bet_and_lose(room, ann, 600)
    room.to_act(ann)
    ann.ask(command)
    room = room.after_a_crash()
    room.wait(0)
    assert room.resume(ann).chips() == 7000


def test_a_game_that_has_shared_its_pool_and_closed_stays_closed_after_a_restart():
    room, ann = hosting()
    bet_and_lose(room, ann, 600)
    ann.ask("close")
    room.run_until(lambda: ann.all("game_finished"))
    room = room.after_a_crash()
    assert room.resume(ann).refusal(f"info {ann.code}")["code"] == "not_found"


def test_a_restart_does_not_make_it_refundable_again():
    room, ann = hosting()
    bet_and_lose(room, ann, 600)
    room = room.after_a_crash()
    ann = room.resume(ann)
    ann.ask("cancel")
    assert ann.chips() == 7000


@pytest.mark.parametrize("command", ["cancel", "close"])
def test_the_operator_still_refunds(command):
    room, ann = hosting()
    bet_and_lose(room, ann, 600)
    room.keyboard().ask(f"{command} {ann.code}")
    assert (ann.last("game_finished")["state"], ann.chips()) == ("cancelled", 10_000)


def test_before_any_cards_or_among_people_alone_a_host_still_refunds(room):
    ann = room.guest("Ann")
    ann.ask(f"join {ann.ask('host tournament npcs 3')['game']}")
    ann.ask("cancel")
    assert (ann.all("hole_cards"), ann.chips()) == ([], 10_000)

    bob = room.guest("Bob")
    code = bob.ask("host tournament")["game"]
    for player in (ann, bob):
        player.ask(f"join {code}")
    bob.ask("start")
    room.play_hand(ann, bob)
    bob.ask("cancel")
    assert (bob.last("game_finished")["state"], bob.chips()) == ("cancelled", 10_000)


def test_it_ends_by_chips_once_its_last_person_has_left():
    room, ann = hosting("npcs 30 seats 6")
    room.play_hand(ann)
    ann.ask(f"leave {ann.code} confirm")
    finished = room.run_until(lambda: ann.all("game_finished"), seconds=120)[0]
    stacks = [stack for (stack,) in rows(finished, "stack")]
    assert (finished["place"], stacks) == (31, sorted(stacks, reverse=True))
    assert min(stacks) > 0
    assert room.audit().at_tables == 0


def test_it_goes_on_only_while_someone_who_is_out_could_re_enter():
    room, ann = hosting("npcs 29 seats 3 fast")
    bet_and_lose(room, ann, 1000)
    room.wait(600)
    assert ann.all("game_finished") == []
    room.run_until(lambda: ann.all("game_finished"), seconds=4 * 180 - 600 + 60)
    assert ann.ask(f"standings {ann.code}:1")["standings"][1]["stack"] > 0


def test_npcs_that_are_over_budget_think_longer_and_never_time_out():
    room = Room(cash(), "[home]\nnpc_cores = 0.01\n")
    room.clock.cpu_seconds = count().__next__  # Each move takes a second.
    room, ann = hosting("npcs 3", room)
    began = room.clock.seconds()
    room.play_hand(ann)
    moves = [event["action"] for event in ann.all("action") if event["name"] != "Ann"]
    assert (len(moves), "fold" in moves) == (12, False)
    assert room.clock.seconds() - began >= 11 * 99


def test_the_budget_holds_all_games_to_its_share_and_serves_them_in_turn():
    clock, moves = FakeClock(), []
    clock.cpu_seconds = lambda: len(moves) * 0.01
    budget = NpcBudget(clock)
    budget.cores = 0.25
    for _ in range(5000):
        budget.run("large", lambda: moves.append("large"))
    clock.advance(100)
    assert len(moves) * 0.01 == pytest.approx(25, rel=0.01)
    before = len(moves)
    clock.run_next()
    assert len(moves) == before + 1
    budget.run("small", lambda: moves.append("small"))
    clock.advance(0.1)
    assert "small" in moves
