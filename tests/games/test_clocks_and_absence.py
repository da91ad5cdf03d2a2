from tests.support.room import Room, cash


def three_handed(room):
    """The button, who is to act, then the small blind and the big blind."""
    players = room.seat("Ann", "Bob", "Cat")
    first = players.index(room.to_act(*players))
    return players[first:] + players[:first]


def dealt_in(client):
    return {row["name"] for row in client.last("hand_started")["seats"]}


def test_the_time_bank_takes_over_and_then_the_hand_is_folded(room):
    button, *_ = three_handed(room)
    room.wait(49.9)
    assert button.all("action") == []
    room.wait(0.2)
    assert button.last("action")["action"] == "fold"
    assert "time ran out" in button.last("notice")["text"]


def test_a_time_out_checks_when_that_is_free(room):
    button, small_blind, big_blind = three_handed(room)
    button.send("call")
    small_blind.send("call")
    room.wait(50)
    assert big_blind.last("action")["action"] == "check"


def test_only_time_past_the_clock_comes_out_of_the_bank(room):
    button, small_blind, big_blind = three_handed(room)
    room.wait(32)
    button.send("call")
    room.wait(19)
    small_blind.send("call")
    big_blind.send("raise 6")
    assert button.turn["bank_seconds"] == 18
    button.send("call")
    assert small_blind.turn["bank_seconds"] == 30


def test_the_bank_is_refilled_after_fifty_hands():
    room = Room(cash(pace=0.1))
    players = room.seat("Ann", "Bob")
    slow = room.to_act(*players)
    room.wait(45)
    for _ in range(50):
        room.play_hand(*players, move="fold")
    assert slow.last("your_turn")["bank_seconds"] == 5
    assert room.to_act(slow).turn["bank_seconds"] == 30


def test_pace_never_scales_a_players_clock():
    room = Room(cash(pace=0, action_seconds=7))
    assert room.to_act(*room.seat("Ann", "Bob")).turn["seconds"] == 7


def test_two_time_outs_in_a_row_sit_a_player_out_until_back(room):
    button, small_blind, big_blind = three_handed(room)
    button.send("call")
    small_blind.send("call")
    room.play_hand(button, small_blind)
    assert len(big_blind.all("your_turn")) == 2
    assert big_blind.row()["state"] == "away"
    room.play_hand(button, small_blind)
    assert big_blind.name not in dealt_in(button)
    big_blind.ask("back")
    for _ in range(3):
        room.play_hand(button, small_blind, big_blind)
    assert len(big_blind.all("your_turn")) > 2


def test_a_dropped_player_resumes_mid_turn_with_the_time_that_is_left(room):
    button, small_blind, _ = three_handed(room)
    turn, cards = button.turn["turn"], button.last("hole_cards")["cards"]
    button.drop()
    assert small_blind.last("seat")["state"] == "away"
    room.wait(25)
    again = room.resume(button)
    assert [channel for channel, _ in again.messages[:4]] == [
        "welcome",
        "resume",
        "table",
        "your_turn",
    ]
    assert again.last("table")["cards"] == cards
    assert (again.turn["turn"], again.turn["seconds"], again.turn["bank_seconds"]) == (turn, 0, 25)
    assert small_blind.last("seat")["state"] == "playing"
    assert again.send("call")[0][1]["action"] == "call"


def test_a_dropped_player_holds_up_the_table_only_once_and_is_not_dealt_in(room):
    button, small_blind, big_blind = three_handed(room)
    big_blind.drop()
    started = room.clock.seconds()
    room.play_hand(button, small_blind)
    assert room.clock.seconds() - started < 60
    room.play_hand(button, small_blind)
    assert big_blind.name not in dealt_in(button)


def test_a_seat_is_kept_only_so_long_and_its_chips_go_home():
    room = Room(cash(away_seconds=100))
    (ann,) = room.seat("Ann")
    ann.drop()
    room.wait(99)
    assert room.audit().at_tables == 200
    room.wait(1)
    back = room.resume(ann)
    assert (back.chips(), back.all("table")) == (10_000, [])


def test_with_one_of_three_sitting_out_the_others_alternate_blinds(room):
    ann, bob, cat = room.seat("Ann", "Bob", "Cat")
    bob.ask("sitout")
    for _ in range(4):
        room.play_hand(ann, cat, move="fold")
    big_blinds = [hand["posts"][1]["seat"] for hand in bob.all("hand_started")]
    assert big_blinds in ([1, 3, 1, 3], [3, 1, 3, 1])
    assert bob.all("hole_cards") == []


def test_whoever_sat_out_through_the_big_blind_waits_for_it(room):
    button, small_blind, big_blind = everyone = three_handed(room)
    button.ask("sitout")  # The big blind is theirs next hand.
    room.play_hand(*everyone, move="fold")
    room.play_hand(*everyone, move="fold")
    button.ask("back")
    assert "when the big blind reaches you" in button.last("notice")["text"]
    room.play_hand(*everyone, move="fold")
    assert dealt_in(button) == {small_blind.name, big_blind.name}
    room.play_hand(*everyone, move="fold")
    assert button.last("hand_started")["posts"][-1] == {
        "seat": button.seat,
        "kind": "big_blind",
        "amount": 2,
    }


def test_whoever_is_back_before_the_big_blind_passes_is_dealt_in_at_once(room):
    players = room.seat("Ann", "Bob", "Cat", "Dan", "Eve", "Fay")
    room.to_act(*players)
    small_blind = players[players[0].last("hand_started")["posts"][0]["seat"] - 1]
    small_blind.ask("sitout")
    room.play_hand(*players, move="fold")
    room.play_hand(*players, move="fold")
    small_blind.ask("back")
    room.play_hand(*players, move="fold")
    assert small_blind.name in dealt_in(small_blind)


def test_someone_who_sat_out_mid_hand_still_gets_their_turns_back_on_resuming(room):
    button, small_blind, big_blind = three_handed(room)
    big_blind.ask("sitout")
    big_blind.drop()
    button.send("call")
    small_blind.send("call")
    room.to_act(small_blind)
    again = room.resume(big_blind)
    small_blind.send("bet 4")
    assert again.turn["call"] == 4
