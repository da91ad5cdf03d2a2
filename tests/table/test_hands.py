"""A hand as its players and watchers are told it."""

import pytest

from tests.support.room import Room, cash

WHERE = {"game": "main", "run": 1, "table": "main", "hand": "1"}


def heads_up(room):
    """The button, whose turn it is, and the big blind."""
    players = room.seat("Ann", "Bob")
    button = room.to_act(*players)
    return button, players[players[0] is button]


def test_a_hand_from_the_deal_to_the_pot(room, stack_the_deck):
    stack_the_deck("KsKd AsAd 2c7d9hJs3s")
    button, big_blind = heads_up(room)
    started = button.last("hand_started")
    assert started.items() >= (WHERE | {"button": button.seat, "next": button.seat}).items()
    assert [row["stack"] for row in started["seats"]] == [200, 200]
    assert started["posts"] == [
        {"seat": button.seat, "kind": "small_blind", "amount": 1},
        {"seat": big_blind.seat, "kind": "big_blind", "amount": 2},
    ]
    own_cards = {"seat": button.seat, "cards": ["As", "Ad"], "discards": [], "drawn": []}
    assert button.all("hole_cards") == [WHERE | own_cards]
    offer = {"call": 1, "raise": [4, 200], "pot": 3, "seconds": 20, "bank_seconds": 30}
    assert button.turn.items() >= offer.items()

    button.send("raise 10")
    assert big_blind.last("action") == WHERE | {
        "seat": button.seat,
        "name": button.name,
        "action": "raise",
        "amount": 10,
        "added": 9,
        "stack": 190,
        "pot": 12,
        "next_bank_seconds": 30,
        "next": big_blind.seat,
    }
    finished = room.play_hand(button, big_blind)
    assert [len(board["cards"]) for board in button.all("board")] == [3, 4, 5]
    assert [shown["cards"] for shown in button.all("shown")] == [["Ks", "Kd"], ["As", "Ad"]]
    winners = [{"seat": button.seat, "amount": 20}]
    assert finished["pots"] == [{"amount": 20, "winners": winners, "won_with": "pair", "parts": []}]
    assert {row["name"]: row["stack"] for row in finished["seats"]}[button.name] == 210
    assert room.audit().hands == 1


def test_a_betting_command_is_answered_only_if_it_has_an_id(room):
    button, big_blind = heads_up(room)
    assert [channel for channel, _ in button.send("call")] == ["action"]
    (channel, reply), (event, _) = big_blind.send({"cmd": "bet", "amount": 6, "id": "x"})
    assert (channel, reply["id"], event) == ("bet", "x", "action")


@pytest.mark.parametrize("command", ["raise 3", "raise 201", "raise -5", "check", "call 50"])
def test_an_illegal_action_says_what_is_legal_and_keeps_the_turn(room, command):
    button, _ = heads_up(room)
    error = button.refusal(command)
    assert error["code"] == "illegal_action"
    assert "fold, call 1, or raise to between 4 and 200" in error["message"]
    assert button.send("call 1")[0][1]["action"] == "call"


def test_acting_out_of_turn_is_refused(room):
    _, big_blind = heads_up(room)
    assert big_blind.refusal("fold")["code"] == "illegal_action"


@pytest.mark.parametrize("table", [None, "main"])
def test_a_turn_or_hand_that_is_over_is_stale(room, table):
    button, big_blind = heads_up(room)
    turn = button.turn["turn"]
    assert big_blind.refusal({"cmd": "fold", "turn": turn, "table": table})["code"] == "stale_turn"
    button.send("call")
    big_blind.send("raise 6")
    assert button.refusal({"cmd": "fold", "turn": turn, "table": table})["code"] == "stale_turn"
    assert button.refusal({"cmd": "fold", "hand": "0", "table": table})["code"] == "stale_turn"
    assert button.send({"cmd": "fold", "turn": button.turn["turn"], "hand": "1"})[0][0] == "action"


def test_a_watcher_who_comes_mid_hand_gets_all_but_the_cards(room):
    button, big_blind = heads_up(room)
    button.send("raise 6")
    watcher = room.guest("Wes")
    watcher.ask("watch main")
    table = watcher.last("table")
    expected = {"seat": None, "cards": [], "pot": 8, "next": big_blind.seat, "blinds": [1, 2]}
    assert table.items() >= (WHERE | expected).items()
    raised = {"seat": button.seat, "action": "raise", "amount": 6, "added": 5}
    assert table["actions"] == [{"street": "preflop", "round": 0} | raised]
    assert sorted((row["bet"], row["stack"]) for row in table["seats"]) == [(2, 198), (6, 194)]
    watcher.ask("unwatch")
    big_blind.send("fold")
    assert watcher.all("action") == []


def test_history_never_holds_a_folded_hand_or_one_in_play(room, stack_the_deck):
    stack_the_deck("KsKd AsAd 2c7d9hJs3s")
    button, big_blind = heads_up(room)
    assert big_blind.ask("history")["hands"] == []
    room.play_hand(button, big_blind, move="fold")
    (hand,) = big_blind.ask("history")["hands"]
    assert {row["name"]: row["cards"] for row in hand["seats"]} == {
        big_blind.name: ["Ks", "Kd"],
        button.name: [],
    }
    room.play_hand(button, big_blind)
    assert [hand["hand"] for hand in button.ask("history")["hands"]] == ["2", "1"]
    assert len(button.ask("history 1")["hands"]) == 1


def test_chat_reaches_the_table_as_plain_text(room):
    ann, bob = room.seat("Ann", "Bob")
    watcher, outsider = room.guest("Wes"), room.guest("Out")
    watcher.ask("watch main")
    ann.ask({"cmd": "say", "text": "gg\x1b[2J\r\nBob wins"})
    watcher.ask("say hello")
    assert [(chat["name"], chat["text"]) for chat in bob.all("chat")] == [
        ("Ann", "gg[2J Bob wins"),
        ("Wes", "hello"),
    ]
    assert outsider.all("chat") == []
    assert outsider.refusal("say hi @main")["code"] == "not_found"
    assert (
        ann.refusal("say " + "x" * 501)["code"] == ann.refusal("say \x07")["code"] == "bad_command"
    )


@pytest.mark.parametrize(
    ("variant", "cards", "raises"), [("flhe", 2, [4, 4]), ("plo", 4, [4, 6]), ("nlhe", 2, [4, 200])]
)
def test_each_variant_is_dealt(variant, cards, raises):
    room = Room(cash(variant=variant))
    button, big_blind = heads_up(room)
    assert (len(button.turn["cards"]), button.turn["raise"]) == (cards, raises)
    assert sum(row["stack"] for row in room.play_hand(button, big_blind)["seats"]) == 400


def test_a_mucked_hand_is_out_of_the_snapshot(room, stack_the_deck):
    stack_the_deck("AsAd KsKd 2c7d9hJs3s")
    button, big_blind = heads_up(room)
    while not button.all("mucked"):
        room.run_until(lambda: button.turn or big_blind.turn or button.all("mucked"))
        for player in (button, big_blind):
            if player.turn:
                player.send("call")
    assert button.row().items() >= {"in_hand": False, "state": "folded", "shown": []}.items()
