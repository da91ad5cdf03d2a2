from tests.support.room import Room, tournament
from tests.support.tournaments import always_wins, exits, rows, shove, started


def first_to_act(room, count=3):
    """The players, with the one whose turn it is first."""
    players = started(room, count)
    return sorted(players, key=lambda player: not player.turn)


def test_two_time_outs_mean_away_but_still_dealt_in_and_folded_at_once_until_back():
    room = Room(tournament())
    slow, *others = first_to_act(room)
    while len(slow.all("notice")) < 2:
        room.play_hand(*others)
    assert (slow.row()["state"], len(slow.all("your_turn"))) == ("away", 2)
    began, dealt = room.clock.seconds(), len(slow.all("hole_cards"))
    for _ in range(3):
        room.play_hand(*others, move="fold")
    assert (len(slow.all("hole_cards")), len(slow.all("your_turn"))) == (dealt + 3, 2)
    assert room.clock.seconds() - began < 20
    slow.ask("back")
    room.play_hand(slow, *others)
    assert len(slow.all("your_turn")) > 2


def test_a_dropped_players_turn_is_held_without_touching_their_clock():
    room = Room(tournament(reconnect_seconds=120))
    ann, bob, _ = first_to_act(room)
    room.wait(5)
    ann.drop()
    assert bob.last("seat")["state"] == "disconnected"
    room.wait(100)
    again = room.resume(ann)
    assert (again.turn["seconds"], again.turn["bank_seconds"]) == (15, 30)
    assert (again.last("level")["level"], bob.all("action")) == (1, [])
    room.wait(45)
    assert bob.last("action")["name"] == ann.name


def test_the_hold_comes_out_of_one_allowance_and_then_they_are_away_until_they_resume():
    room = Room(tournament(reconnect_seconds=120))
    ann, bob, cat = first_to_act(room)
    ann.drop()
    room.wait(100)
    room.resume(ann).drop()
    room.wait(19.9)
    assert bob.all("action") == []
    room.wait(0.2)
    assert (bob.last("action")["action"], bob.row(ann.name)["state"]) == ("fold", "away")
    room.play_hand(bob, cat)
    again = room.resume(ann)
    room.play_hand(again, bob, cat)
    assert again.all("your_turn")


def test_someone_who_is_not_there_at_the_start_holds_up_nobody():
    room = Room(tournament())
    ann, bob, cat = room.seat("Ann", "Bob", "Cat", game="cup")
    ann.ask("quit")
    room.wait(10)
    began = room.clock.seconds()
    assert len(room.play_hand(bob, cat)["seats"]) == 3
    assert room.clock.seconds() - began < 10


def test_quit_forfeits_nothing():
    room = Room(tournament())
    ann, bob, _ = first_to_act(room)
    ann.ask("quit")
    assert (bob.last("action")["action"], bob.row(ann.name)["state"]) == ("fold", "away")
    assert room.resume(ann).row()["stack"] == 1000


def test_whoever_stays_away_is_withdrawn_into_the_lowest_open_place():
    room = Room(tournament(away_seconds=100))
    ann, *others = first_to_act(room)
    ann.ask("sitout")
    began = room.clock.seconds()
    while not exits(ann):
        room.wait(0.5)
        for player in others:
            if player.turn:
                player.send("fold")
    last_hand = ann.last("hand_finished")
    assert 100 <= room.clock.seconds() - began < 105
    assert exits(ann) == [(ann.name, 3)]
    gone = next(row["stack"] for row in last_hand["seats"] if row["name"] == ann.name)
    assert sum(stack for (stack,) in rows(ann.ask("standings cup"), "stack")) == 3000 - gone


def test_leaving_in_play_needs_confirming_and_takes_effect_when_the_hand_ends():
    room = Room(tournament())
    first, leaver, third = first_to_act(room)
    assert "'leave cup confirm'" in leaver.refusal("leave")["hint"]
    assert leaver.ask({"cmd": "leave", "confirm": True})["after_hand"] is True
    room.wait(5)
    assert exits(first) == []
    room.play_hand(first, third)
    assert (exits(first), leaver.all("your_turn"), leaver.chips()) == ([(leaver.name, 3)], [], 9900)


def test_a_leaver_who_wins_the_last_hand_wins_the_tournament(monkeypatch):
    always_wins(monkeypatch, "Ann")
    room = Room(tournament())
    ann, bob = started(room, 2)
    if bob.turn:
        bob.send("call")
    ann.send("allin")
    ann.ask("leave confirm")
    shove(room, [bob], bob)
    assert ann.last("game_finished")["place"] == 1


def test_it_ends_even_if_everyone_is_away():
    room = Room(tournament(seats=3, paid_percent=30))
    players = started(room, 7)
    for player in players:
        player.drop()
    room.wait(1000)
    page = room.connect().ask("standings cup:1")
    assert (page["state"], rows(page, "place")) == ("finished", [(n,) for n in range(1, 8)])
    assert room.audit().in_bankrolls == 70_000


def test_a_tournament_stack_cannot_be_topped_up():
    ann, _ = started(Room(tournament()), 2)
    assert (ann.refusal("topup")["code"], ann.chips()) == ("not_allowed", 9900)


def test_someone_on_the_waiting_list_can_sit_out_and_come_back():
    room = Room(tournament(seats=2, balancing="stacks", away_seconds=30, action_seconds=99))
    players = started(room, 3)
    (waiter,) = [player for player in players if not player.all("hole_cards")]
    waiter.ask("sitout")
    waiter.ask("back @cup")
    room.wait(40)
    assert exits(waiter) == []


def test_a_leaver_places_below_someone_who_busts_in_the_same_hand(monkeypatch):
    always_wins(monkeypatch, "Ann")
    room = Room(tournament())
    ann, bob, cat = started(room, 3)
    cat.ask("leave confirm")
    shove(room, [ann, bob], ann, bob)
    assert exits(ann) == [("Cat", 3), ("Bob", 2)]


def test_with_no_pauses_and_everyone_away_a_table_does_not_deal_flat_out():
    room = Room(tournament(pace=0, start="full", max_players=2))
    for player in started(room, 2):
        player.ask("sitout")
    room.wait(10)
    assert room.audit().hands < 50
