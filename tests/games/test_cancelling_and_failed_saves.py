"""What players are told agrees with what is stored, whenever a cancel or a fault comes."""

import pytest

from merlion.store import hands, ledger, progress, results
from tests.support.room import Room, league, tournament
from tests.support.tournaments import always_wins, exits, listed, shove, started


@pytest.fixture
def break_writes(monkeypatch, faults):
    """Makes a store function raise, whenever `when` holds of its arguments, until it is undone."""

    def break_writes(module, name, when=lambda *args: True):
        real = getattr(module, name)

        def write(*args, **keys):
            return 1 / 0 if when(*args, **keys) else real(*args, **keys)

        monkeypatch.setattr(module, name, write)
        return lambda: monkeypatch.setattr(module, name, real)

    yield break_writes
    assert faults
    faults[:] = [fault for fault in faults if "ZeroDivisionError" not in fault]


def stored_hands(room):
    return {hand for (hand,) in room.db.execute("SELECT id FROM hands")}


@pytest.mark.parametrize("game", [tournament("cup", pace=0), league("cup", pace=0, seats=2)])
@pytest.mark.parametrize("command", ["cancel", "close"])
@pytest.mark.parametrize("is_command_first", [False, True])
def test_a_hand_that_is_being_stored_is_not_called_void(game, command, is_command_first):
    room = Room(game)
    operator, players = room.keyboard(), [room.guest("Ann"), room.guest("Bob")]
    for player in players:
        player.protocol.dataReceived(b"join cup\n")
    folder = room.to_act(*players)
    winner = next(player for player in players if player is not folder)
    room.worker.is_held = True
    steps = [lambda: folder.send("fold"), lambda: operator.send(f"{command} cup")]
    for step in reversed(steps) if is_command_first else steps:
        step()
    room.worker.release()
    room.run_until(lambda: winner.all("game_finished"))
    assert {event["hand"] for event in winner.all("hand_finished")} == stored_hands(room)
    assert not {event["hand"] for event in winner.all("hand_voided")} & stored_hands(room)
    assert stored_hands(room) or is_command_first
    assert [(p.chips(), p.ask("me")["games"]) for p in players] == [(10_000, [])] * 2


@pytest.mark.parametrize("game", [tournament("cup"), league("cup", seats=2)])
@pytest.mark.parametrize("has_started", [False, True])
def test_a_cancel_is_answered_only_once_a_crash_cannot_undo_it(game, has_started):
    room = Room(game)
    operator, players = room.keyboard(), room.seat("Ann", "Bob", game="cup")
    if has_started:
        room.to_act(*players)
    room.worker.is_held = True
    assert operator.send("cancel cup") == []
    assert players[0].all("hand_voided") == []
    room.worker.is_held = False
    room.clock.callLater(0, room.worker._commit)
    while not operator.all("cancel"):
        room.clock.run_next()

    room = room.after_a_crash()
    room.wait(0)
    ann = room.resume(players[0])
    assert (ann.chips(), ann.ask("me")["games"]) == (10_000, [])
    assert listed(ann) == [(2, "registering", 0)]


@pytest.mark.parametrize("command", ["mute Ann", "ban Ann", "create cash high", "close HOME"])
def test_an_operators_lasting_act_is_answered_only_once_it_is_stored(room, command):
    code = room.guest("Ann").ask("host")["game"]
    operator = room.keyboard()
    room.worker.is_held = True
    assert operator.send(command.replace("HOME", code)) == []
    room.worker.release()
    assert operator.all(command.split()[0])


def test_a_cancel_is_refused_while_the_disk_is_failing():
    room = Room(tournament())
    ann, _ = started(room, 2)
    room.worker.is_broken = True
    ann.send("me")
    assert room.keyboard().refusal("cancel cup")["code"] == "unavailable"


def test_a_result_that_could_not_be_saved_is_tried_again(monkeypatch, break_writes):
    always_wins(monkeypatch, "Ann")
    room = Room(tournament())
    ann, bob = started(room, 2)
    mend = break_writes(results, "save")
    shove(room, [ann, bob], ann, bob)
    room.wait(100)
    assert ann.all("game_finished") == []
    mend()
    room.wait(60)
    assert (ann.last("game_finished")["prize"], ann.chips()) == (200, 10_100)


@pytest.mark.parametrize("game", [tournament("cup"), league("cup", seats=2, duration_seconds=5)])
def test_a_run_whose_result_can_never_be_saved_can_be_cancelled(game, break_writes):
    room = Room(game)
    ann, bob = room.seat("Ann", "Bob", game="cup")
    break_writes(results, "save", lambda db, result: result.state == "finished")
    room.to_act(ann, bob)
    bob.ask("leave cup confirm")
    room.wait(100)
    room.keyboard().ask("cancel cup")
    assert (ann.last("game_finished")["state"], ann.chips(), bob.chips()) == (
        "cancelled",
        10_000,
        10_000,
    )


@pytest.mark.parametrize("ending", ["mended", "cancelled"])
def test_an_elimination_that_could_not_be_saved_strands_nobody(ending, monkeypatch, break_writes):
    always_wins(monkeypatch, "Ann")
    room = Room(tournament(late_seconds=1000, re_entries=1))
    ann, bob, cat = started(room, 3)
    mend = break_writes(progress, "save", lambda db, saved: any(p.exit for p in saved.players))
    shove(room, [ann, bob, cat], ann, bob)
    room.wait(10)
    assert (exits(ann), bob.refusal("join cup")["code"]) == ([], "not_allowed")
    if ending == "cancelled":
        room.keyboard().ask("cancel cup")
    mend()
    room.wait(10)
    assert exits(ann) == ([("Bob", 3)] if ending == "mended" else [])
    assert bob.ask("me")["games"] == []
    assert bool(progress.load(room.db, "cup")) == (ending == "mended")


def test_a_league_hand_that_could_not_be_saved_leaves_no_score_in_a_later_one(break_writes):
    room = Room(league(npcs=30, seats=3, npc_mix="{ textbook = 1 }", pace=0.01))
    room.seat("Ann", game="fast")
    room.wait(1)
    break_writes(hands, "save", lambda db, record: int(record.id) % 3 == 0)
    room.worker.is_held = True
    room.wait(2)
    room.worker.release()
    (saved,) = progress.load(room.db, "fast")
    assert sum(row.score for row in saved.players) == 0


def test_a_cash_out_that_ran_into_a_fault_is_tried_again(room, break_writes):
    (ann,) = room.seat("Ann")
    mend = break_writes(ledger, "move")
    ann.ask("leave")
    mend()
    room.wait(1)
    assert ann.chips() == 10_000


def test_a_refund_that_ran_into_a_fault_is_paid_when_the_run_ends(break_writes):
    room = Room(tournament())
    ann, bob = room.seat("Ann", "Bob", game="cup")
    mend = break_writes(ledger, "move")
    ann.ask("leave")
    mend()
    room.run_until(lambda: bob.all("game_finished"))
    assert (ann.chips(), room.audit().at_tables) == (10_000, 0)
