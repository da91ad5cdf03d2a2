from merlion.lobby.session import MAX_QUEUED_COMMANDS
from tests.support.room import Room, cash


def channels(messages):
    return [channel for channel, _ in messages]


def test_commands_run_in_order_without_waiting_for_replies(room):
    client = room.connect()
    answers = client.send("register Ann x\r\nnonsense\njoin main 50\n\nme\nleave\nme\nquit\nme")
    replies = [
        channel for channel in channels(answers) if channel not in ("table", "seat", "bankroll")
    ]
    assert replies == ["register", "error", "join", "me", "leave", "me", "quit", "closing"]
    assert [reply["chips"] for reply in client.all("me")] == [9950, 10_000]
    assert client.is_closed


def test_a_reply_echoes_an_id_only_if_there_was_one(room):
    ann = room.guest("Ann")
    assert ann.ask({"cmd": "me", "id": 0})["id"] == 0
    assert ann.refusal({"cmd": "join", "game": "x", "id": "a"})["id"] == "a"
    assert "id" not in ann.ask("me")


def test_commands_sent_just_before_a_drop_still_run(room):
    (ann,) = room.seat("Ann")
    room.worker.is_held = True
    ann.send("me\nleave")
    ann.drop()
    room.worker.release()
    assert room.audit().at_tables == 0


def test_standings_rank_the_stacks_and_page(room):
    for name, chips in [("Ann", 50), ("Bob", 200), ("Cat", 50)]:
        room.guest(name).ask(f"join main {chips}")
    page = room.connect().ask("standings main 1 2")
    assert (page["state"], page["total"]) == ("running", 3)
    assert [(row["place"], row["name"]) for row in page["standings"]] == [(2, "Ann"), (2, "Cat")]


class TestSeveralTables:
    def both_asked(self):
        room = Room(cash("one", npcs=1, npc_mix="{ caller = 1 }"), cash("two"))
        (ann,) = room.seat("Ann", game="one")
        ann.ask("join two")
        (bob,) = room.seat("Bob", game="two")
        room.wait(1)
        if bob.turn:
            bob.send("call")
        room.run_until(lambda: len(ann.all("your_turn")) == 2)
        return ann, {turn["table"]: turn["turn"] for turn in ann.all("your_turn")}

    def test_a_command_that_could_mean_either_is_refused(self):
        ann, _ = self.both_asked()
        for command in ("fold", "sitout", "say hi"):
            assert "@one or @two" in ann.refusal(command)["hint"]
        assert "one, two" in ann.refusal("leave")["message"]
        assert ann.chips() == 9600

    def test_a_table_is_picked_by_name_and_then_the_open_turn_is_the_one_meant(self):
        ann, _ = self.both_asked()
        assert ann.send("fold @TWO")[0][1]["table"] == "two"
        assert ann.send("fold")[0][1]["table"] == "one"
        assert ann.refusal("fold")["code"] == "illegal_action"

    def test_a_hand_names_its_table(self):
        ann, _ = self.both_asked()
        turn = ann.last("your_turn")
        assert ann.send({"cmd": "fold", "hand": turn["hand"]})[0][1]["table"] == turn["table"]

    def test_a_turn_is_not_kept_waiting_behind_a_slow_command(self):
        room = Room(cash(), cash("other"))
        players = room.seat("Ann", "Bob")
        button = room.to_act(*players)
        big_blind = players[players[0] is button]
        room.worker.is_held = True
        big_blind.send("join other")
        button.send("call")
        assert big_blind.turn

    def test_a_turn_names_its_table(self):
        ann, turns = self.both_asked()
        assert ann.send({"cmd": "fold", "turn": turns["two"]})[0][1]["table"] == "two"
        assert ann.refusal({"cmd": "fold", "turn": turns["two"]})["code"] == "stale_turn"


class TestLimits:
    def test_commands_are_limited_but_answers_to_a_turn_are_not(self):
        room = Room(cash(), limits="[limits]\ncommands_per_second = 5\n")
        ann = room.to_act(*room.seat("Ann", "Bob"))
        assert channels(ann.send("\n".join(["list"] * 7))) == ["list"] * 5 + ["error"] * 2
        assert ann.last("error")["code"] == "rate_limited"
        assert channels(ann.send("call")) == ["action"]
        room.wait(0.21)
        assert channels(ann.send("list\nlist")) == ["list", "error"]
        assert ann.send("quit")[0][0] == "quit"

    def test_connections_are_limited_for_each_address(self):
        room = Room(cash(), limits="[limits]\nconnections_per_address = 2\n")
        first, _, third = room.connect(), room.connect(), room.connect()
        assert (third.is_closed, third.last("error")["code"]) == (True, "rate_limited")
        assert not room.connect("127.0.0.2").is_closed
        first.drop()
        assert not room.connect().is_closed

    def test_sign_ups_are_limited_and_failed_ones_do_not_count(self):
        room = Room(cash(), limits="[limits]\nsign_ups_per_address_hour = 2\n")
        ann = room.guest("Ann")
        assert room.connect().refusal("guest Ann")["code"] == "name_taken"
        room.connect().ask("register Bob x")
        assert room.connect().refusal("guest Cat")["code"] == "rate_limited"
        room.resume(ann)
        room.wait(1800)
        room.guest("Cat")

    def test_commands_that_would_queue_are_left_unread_until_their_turn(self, room):
        ann = room.guest("Ann")
        room.worker.is_held = True
        ann.send("me\n" * (MAX_QUEUED_COMMANDS + 2))
        assert ann.transport.producerState == "paused"
        room.worker.release()
        assert len(ann.all("me")) == MAX_QUEUED_COMMANDS + 2
        assert (ann.is_closed, ann.transport.producerState) == (False, "producing")
