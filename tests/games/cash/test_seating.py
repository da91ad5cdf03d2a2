import pytest

from tests.support.room import Room, cash


def npcs(client):
    client.ask("look")
    return sum(row["npc"] for row in client.last("table")["seats"])


def test_join_takes_the_most_by_default_and_leave_gives_it_back(room):
    ann = room.guest("Ann")
    assert [channel for channel, _ in ann.send("join MAIN")] == ["join", "bankroll", "table"]
    assert ann.last("join") == {
        "game": "main",
        "run": 1,
        "seat": 1,
        "waiting": None,
        "needs_approval": False,
    }
    assert (ann.row()["stack"], ann.chips()) == (200, 9800)
    assert ann.ask("leave")["after_hand"] is False
    assert (ann.last("seat")["state"], ann.chips()) == ("left", 10_000)


@pytest.mark.parametrize(
    ("command", "code", "complaint"),
    [
        ("join main 39", "not_allowed", "40 to 200"),
        ("join main 201", "not_allowed", "40 to 200"),
        ("join high 20,000", "not_enough_chips", "takes 20,000 chips, and you have 10,000"),
        ("join mian", "not_found", "Did you mean 'main'?"),
        ("join main:2", "not_found", "no such run"),
        ("join club", "not_allowed", "registered players"),
        ("leave main", "not_allowed", "have not joined"),
    ],
)
def test_a_refused_join_charges_nothing(command, code, complaint):
    room = Room(cash(), cash("high", blinds=[100, 200]), cash("club", registered_only=True))
    ann = room.guest("Ann")
    error = ann.refusal(command)
    assert error["code"] == code
    assert complaint in error["message"]
    assert ann.ask("me").items() >= {"chips": 10_000, "games": []}.items()


def test_a_bankroll_below_the_most_buys_in_for_all_of_it():
    (ann,) = Room(cash(blinds=[100, 200])).seat("Ann")
    assert (ann.row()["stack"], ann.chips()) == (10_000, 0)


def test_joining_twice_is_refused(room):
    (ann,) = room.seat("Ann")
    assert "already seated" in ann.refusal("join main")["message"]
    assert ann.chips() == 9800


def test_a_leaver_is_folded_in_turn_and_paid_when_the_hand_ends(room):
    players = room.seat("Ann", "Bob", "Cat")
    button = room.to_act(*players)
    big_blind = players[players.index(button) - 1]
    assert big_blind.ask("leave")["after_hand"] is True
    assert (button.all("action"), big_blind.chips()) == ([], 9800)
    room.play_hand(*players)
    assert big_blind.all("your_turn") == []
    assert (big_blind.chips(), button.row(big_blind.name)) == (9998, None)


def test_a_leaver_who_is_all_in_still_wins(room, stack_the_deck):
    stack_the_deck("KsKd AsAd 2c7d9hJs3s")
    players = room.seat("Ann", "Bob")
    button = room.to_act(*players)
    button.send("allin")
    button.ask("quit")
    room.play_hand(*(player for player in players if player is not button))
    assert room.resume(button).chips() == 10_200


def test_joining_again_takes_back_a_leave_that_is_waiting(room):
    players = room.seat("Ann", "Bob")
    big_blind = players[players[0] is room.to_act(*players)]
    big_blind.ask("leave")
    assert big_blind.ask("join main")["seat"] == big_blind.seat
    room.play_hand(*players)
    assert big_blind.row()["state"] == "waiting"
    assert big_blind.all("your_turn")


def test_whoever_returns_within_ten_minutes_brings_back_their_stack(room, stack_the_deck):
    stack_the_deck("KsKd AsAd 2c7d9hJs3s")
    players = room.seat("Ann", "Bob")
    winner = room.to_act(*players)
    room.play_hand(*players, move="allin")
    winner.ask("leave")
    room.wait(599)
    assert "You left with 400" in winner.refusal("join main 200")["message"]
    winner.ask("join main")
    assert winner.row()["stack"] == 400
    winner.ask("leave")
    room.wait(600)
    winner.ask("join main 40")


def rejoin_without_posting(seed, away_for):
    """Returns how many hands started up to her first, and whether she was its big blind."""
    room = Room(cash(npcs=4), seed=seed)
    (ann,) = room.seat("Ann")
    ann.ask("leave")
    room.wait(away_for)
    seat = ann.ask("join main")["seat"]
    room.run_until(lambda: ann.all("hole_cards"))
    return len(ann.all("hand_started")), ann.last("hand_started")["posts"][-1]["seat"] == seat


def test_whoever_left_without_posting_the_big_blind_waits_for_it():
    outcomes = [rejoin_without_posting(seed, away_for=599) for seed in range(6)]
    assert all(is_big_blind for _, is_big_blind in outcomes)
    assert max(hands for hands, _ in outcomes) > 1


def test_after_ten_minutes_they_are_a_newcomer_and_dealt_in_at_once():
    assert {rejoin_without_posting(seed, away_for=600)[0] for seed in range(6)} == {1}


def test_coming_straight_back_to_the_next_seat_does_not_post_the_big_blind_twice(room):
    first, *players = room.seat("Out", "Ann", "Bob", "Cat")
    first.ask("leave")
    cat = players[-1]
    while (
        room.play_hand(*players, move="fold") and cat.last("hand_started")["posts"][1]["seat"] != 4
    ):
        pass
    cat.ask("leave")
    assert cat.ask("join main")["seat"] == 1
    room.play_hand(*players, move="fold")
    assert [post["seat"] for post in cat.last("hand_started")["posts"]] == [1, 2]


class TestTopUp:
    def test_during_a_hand_it_goes_by_the_chips_that_are_left(self, room):
        button = room.to_act(*room.seat("Ann", "Bob"))
        button.send("raise 150")
        assert button.ask("topup")["chips"] == 150

    def test_too_little_to_buy_in_again_goes_back_to_someone_who_busts(self, room, stack_the_deck):
        stack_the_deck("AsAd KsKd 2c7d9hJs3s")
        players = room.seat("Ann", "Bob")
        loser = room.to_act(*players)
        loser.ask("topup 1")
        room.play_hand(*players, move="allin")
        assert (loser.row()["stack"], loser.chips()) == (0, 9800)

    def test_between_hands_it_is_at_once_and_up_to_the_most(self, room):
        ann = room.guest("Ann")
        ann.ask("join main 50")
        assert ann.ask("topup 30")["after_hand"] is False
        assert ann.last("seat")["stack"] == 80
        assert "1 to 120" in ann.refusal("topup 121")["message"]
        assert ann.ask("topup")["chips"] == 120
        assert (ann.refusal("topup")["code"], ann.chips()) == ("not_allowed", 9800)

    def test_during_a_hand_it_waits_and_gives_back_what_no_longer_fits(self, room, stack_the_deck):
        stack_the_deck("KsKd AsAd 2c7d9hJs3s")
        players = [room.guest("Ann"), room.guest("Bob")]
        for player in players:
            player.ask("join main 60")
        winner = room.to_act(*players)
        assert winner.ask("topup")["after_hand"] is True
        assert "between 4 and 60" in winner.refusal("raise 61")["message"]
        room.play_hand(*players, move="allin")
        assert (winner.row()["stack"], winner.chips()) == (200, 10_060 - 200)

    def test_a_broke_player_sits_out_until_they_buy_in_again(self, room, stack_the_deck):
        stack_the_deck("KsKd AsAd 2c7d9hJs3s")
        players = room.seat("Ann", "Bob")
        loser = players[players[0] is room.to_act(*players)]
        room.play_hand(*players, move="allin")
        room.wait(30)
        assert "out of chips" in loser.last("notice")["text"]
        assert loser.refusal("back")["code"] == "not_enough_chips"
        assert "40 to 200" in loser.refusal("topup 1")["message"]
        loser.ask("topup")
        assert room.play_hand(*players)["hand"] == "2"


class TestWaitingList:
    def test_people_wait_in_order_and_pay_only_when_seated(self):
        room = Room(cash(seats=2))
        ann, _ = room.seat("Ann", "Bob")
        cat, dan = room.guest("Cat"), room.guest("Dan")
        assert [cat.ask("join main 50")["waiting"], dan.ask("join main")["waiting"]] == [1, 2]
        assert (cat.chips(), cat.ask("list")["games"][0]["waiting"]) == (10_000, 2)
        ann.ask("leave")
        assert (cat.last("table")["seat"], cat.chips(), dan.all("table")) == (1, 9950, [])
        dan.ask("leave")
        assert dan.ask("list")["games"][0]["waiting"] == 0

    def test_someone_disconnected_is_passed_over_but_keeps_their_place(self):
        room = Room(cash(seats=2))
        ann, bob, cat, dan = room.seat("Ann", "Bob", "Cat", "Dan")
        cat.drop()
        ann.ask("leave")
        bob.ask("leave")
        assert dan.last("table")["seat"] == 1
        assert room.resume(cat).last("table")["seat"] == 2

    def test_someone_who_spent_their_chips_meanwhile_is_told_and_skipped(self):
        room = Room(cash(seats=2), cash("high", blinds=[100, 200]))
        ann, _, cat, dan = room.seat("Ann", "Bob", "Cat", "Dan")
        cat.ask("join high")
        ann.ask("leave")
        assert "buy-in failed" in cat.last("notice")["text"]
        assert (cat.ask("me")["games"], dan.last("table")["seat"]) == (["high"], 1)

    def test_two_joins_in_one_commit_do_not_share_the_last_seat(self):
        room = Room(cash(seats=2))
        room.seat("Ann")
        bob, cat = room.guest("Bob"), room.guest("Cat")
        room.worker.is_held = True
        bob.send("join main")
        cat.send("join main")
        room.worker.release()
        assert (bob.last("join")["seat"], cat.last("join")["waiting"]) == (2, 1)


class TestNpcs:
    def test_one_gives_up_its_seat_when_the_table_is_full_and_one_comes_back(self):
        room = Room(cash(seats=3, npcs=2))
        ann, bob = room.seat("Ann", "Bob")
        assert npcs(ann) == 1
        bob.ask("leave")
        assert npcs(ann) == 2

    def test_it_finishes_its_hand_first(self):
        room = Room(cash(seats=2, npcs=1))
        (ann,) = room.seat("Ann")
        room.run_until(lambda: ann.all("hand_started"))
        bob = room.guest("Bob")
        assert bob.ask("join main")["waiting"] == 1
        room.play_hand(ann)
        assert (bob.row()["stack"], npcs(bob)) == (200, 0)

    def test_a_table_of_npcs_rests_unless_it_is_watched(self):
        room = Room(cash(npcs=3))
        room.wait(600)
        assert room.audit().hands == 0
        watcher = room.guest("Wes")
        watcher.ask("watch main")
        room.run_until(lambda: len(watcher.all("hand_finished")) == 3)
        watcher.drop()
        room.wait(600)
        assert (room.audit().hands, room.clock.getDelayedCalls()) == (3, [])

    def test_the_broke_are_replaced_so_that_the_game_goes_on(self):
        room = Room(cash(seats=2, npcs=2, npc_mix="{ random = 1 }"))
        watcher = room.guest("Wes")
        watcher.ask("watch main")
        room.run_until(lambda: len(watcher.all("hand_finished")) == 30)
        assert any(row["state"] == "left" for row in watcher.all("seat"))
        assert room.audit().hands == 30

    @pytest.mark.parametrize("pace", [1, 2])
    def test_they_think_for_half_a_second_to_three_times_the_pace(self, pace):
        room = Room(cash(npcs=6, pace=pace))
        watcher = room.guest("Wes")
        watcher.ask("watch main")
        times = []
        for _ in range(60):
            room.run_until(lambda: watcher.messages[-1][1].get("next"))
            asked, seen = room.clock.seconds(), len(watcher.messages)
            room.run_until(lambda seen=seen: len(watcher.messages) > seen)
            times.append((room.clock.seconds() - asked) / pace)
        assert 0.5 <= min(times) < 1
        assert 2.5 < max(times) <= 3

    def test_their_thinking_time_is_the_same_whatever_they_hold(self, stack_the_deck):
        def first_action(cards):
            stack_the_deck(f"KsKd QsQd {cards} 2c7d9hJs3s")
            room = Room(cash(npcs=3))
            watcher = room.guest("Wes")
            watcher.ask("watch main")
            (action, *_) = room.run_until(lambda: watcher.all("action"))
            return action["action"], room.clock.seconds()

        (strong, strong_at), (weak, weak_at) = first_action("AsAd"), first_action("8h3d")
        assert (strong, weak, strong_at) == ("raise", "fold", weak_at)

    def test_the_operator_can_hide_the_mark(self):
        room = Room(cash(npcs=2, hide_npcs=True))
        (ann,) = room.seat("Ann")
        room.play_hand(ann)
        ann.ask("history")
        ann.ask("standings main")
        assert "'npc': True" not in str(ann.messages)
