"""These tests use the straddle, bomb pots, two boards and `show` as players do."""

import pytest

from tests.support.room import Room, cash, league, tournament


def everyone(players, command):
    for player in players:
        player.ask(command)


def posts(client):
    return [(post["kind"], post["amount"]) for post in client.last("hand_started")["posts"]]


@pytest.mark.parametrize("command", ["straddle on", "twice on"])
def test_an_option_that_the_table_lacks_is_refused(room, command):
    (ann,) = room.seat("Ann")
    assert ann.refusal(command)["code"] == "not_allowed"


def test_a_straddle_is_posted_only_by_those_who_have_turned_it_on():
    room = Room(cash(straddle=True))
    players = room.seat("Ann", "Bob", "Cy")
    players[0].ask("straddle on")
    straddlers = []
    for _ in range(3):
        room.play_hand(*players)
        started = players[0].last("hand_started")
        straddlers += [post["seat"] for post in started["posts"] if post["kind"] == "straddle"]
    assert straddlers == [players[0].seat]

    players[0].ask("straddle off")
    for _ in range(3):
        room.play_hand(*players)
        assert posts(players[0]) == [("small_blind", 1), ("big_blind", 2)]


def test_the_straddler_acts_last_and_may_raise_to_eight():
    room = Room(cash(straddle=True))
    players = room.seat("Ann", "Bob", "Cy")
    everyone(players, "straddle on")
    for _ in range(2):
        room.to_act(*players).send("call")
    last = room.to_act(*players)
    straddle = {"seat": last.seat, "kind": "straddle", "amount": 4}
    assert last.last("hand_started")["posts"][-1] == straddle
    assert (last.turn["call"], last.turn["raise"][0]) == (0, 8)


def test_a_bomb_pot_starts_on_the_flop_and_the_blinds_do_not_move():
    room = Room(cash(bomb_pot_every=2, bomb_pot_ante=3))
    players = room.seat("Ann", "Bob", "Cy")
    room.play_hand(*players)
    before = players[0].last("hand_started")

    room.run_until(lambda: len(players[0].all("hand_started")) == 2)
    first = room.to_act(*players)
    assert first.last("hand_started")["bomb_pot"]
    assert posts(first) == [("ante", 6)] * 3
    assert (len(first.turn["board"]), first.turn["call"], first.turn["pot"]) == (3, 0, 18)
    room.play_hand(*players)

    room.play_hand(*players)
    after = players[0].last("hand_started")
    assert (after["bomb_pot"], after["blind_seats"][0]) == (False, before["blind_seats"][1])
    room.audit()


def test_the_button_moves_where_every_hand_is_a_bomb_pot():
    room = Room(cash(bomb_pot_every=1))
    players = room.seat("Ann", "Bob", "Cy")
    for _ in range(3):
        room.play_hand(*players)
    assert {started["button"] for started in players[0].all("hand_started")} == {1, 2, 3}


def test_each_board_wins_half_when_everyone_runs_it_twice(stack_the_deck):
    stack_the_deck("AsAd KsKd 2c7d9hJs3s Kh4d8c2hQs")
    room = Room(cash(run_twice=True))
    ann, bob = room.seat("Ann", "Bob")
    ann.ask("twice on")
    room.to_act(ann, bob).send("allin")
    bob.ask("twice on")  # In the middle of the hand is soon enough.
    finished = room.play_hand(ann, bob)
    assert ann.last("board")["second_board"] == ["Kh", "4d", "8c", "2h", "Qs"]
    parts = [(part["board"], part["amount"]) for part in finished["pots"][0]["parts"]]
    assert parts == [(1, 200), (2, 200)]
    assert [row["stack"] for row in finished["seats"]] == [200, 200]
    room.audit()


def test_one_player_who_turns_it_off_keeps_it_to_one_board():
    room = Room(cash(run_twice=True))
    ann, bob = room.seat("Ann", "Bob")
    everyone([ann, bob], "twice on")
    room.to_act(ann, bob).send("allin")
    bob.ask("twice off")
    room.play_hand(ann, bob)
    assert [board["second_board"] for board in ann.all("board")] == [[]] * 3


@pytest.mark.parametrize("variant", ["nlhe", "razz", "badugi"])
@pytest.mark.parametrize("kind", [cash, tournament])
def test_winner_and_loser_may_each_show_once_until_the_next_deal(kind, variant):
    room = Room(kind("main", variant=variant, **({"min_players": 2} if kind is tournament else {})))
    ann, bob = room.seat("Ann", "Bob")
    room.to_act(ann, bob)
    assert "from the end of your hand" in ann.refusal("show")["message"]
    room.play_hand(ann, bob, move="fold")
    for player, other in (ann, bob), (bob, ann):
        player.ask("show")
        assert other.last("revealed")["cards"] == player.last("hole_cards")["cards"]
        assert "already" in player.refusal("show")["message"]

    room.to_act(ann, bob)
    assert ann.refusal("show")["code"] == "not_allowed"
    assert bob.row("Ann")["shown"] == []


def test_a_newcomer_cannot_show_the_cards_of_whoever_had_the_seat(room):
    ann, bob = room.seat("Ann", "Bob")
    room.play_hand(ann, bob, move="fold")
    ann.ask("leave")
    (cy,) = room.seat("Cy")
    assert cy.seat == ann.seat
    assert cy.refusal("show")["code"] == "not_allowed"


def test_nobody_shows_in_the_league():
    room = Room(league(seats=2))
    players = room.seat("Ann", "Bob", game="fast")
    room.play_hand(*players)
    assert {player.refusal("show")["code"] for player in players} == {"not_allowed"}
