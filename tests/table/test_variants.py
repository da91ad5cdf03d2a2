"""These tests play stud, draw and split-pot games as players and spectators are told them."""

import json

import pytest

from bots.simple_bot import decide
from merlion.poker.variants import NAMES
from tests.support.room import Room, cash, league, tournament

DRAW_DECK = "AsKdTh4c2d 7h5h4d3c2s 9c8c6c"


def at_the_draw(stack_the_deck, **keys):
    """Return a room, the first to draw (who holds As Kd Th 4c 2d), the other and a spectator."""
    stack_the_deck(DRAW_DECK + "QsQhQdQcJsJhJd")
    room = Room(cash(variant="single_draw", **keys))
    players, spectator = room.seat("Ann", "Bob"), room.guest("Cy")
    spectator.ask("watch main")
    while not (first := room.to_act(*players)).turn["draw"]:
        first.send("call")
    return room, first, players[players[0] is first], spectator


@pytest.mark.parametrize(
    ("command", "discards"),
    [
        ("draw as kd", ["As", "Kd"]),
        ("draw A♠ K♦", ["As", "Kd"]),
        ("DRAW AsKd", ["As", "Kd"]),
        ("draw 10h", ["Th"]),
        ("draw as, 10H", ["As", "Th"]),
        ({"cmd": "draw", "cards": ["Kd"]}, ["Kd"]),
    ],
)
def test_the_table_is_told_how_many_cards_were_drawn_and_never_which(
    stack_the_deck, command, discards
):
    _, first, other, spectator = at_the_draw(stack_the_deck)
    first.send(command)
    drawn, told = ["9c", "8c"][: len(discards)], first.last("hole_cards")
    assert (told["discards"], told["drawn"]) == (discards, drawn)
    assert set(told["cards"]) == {"As", "Kd", "Th", "4c", "2d", *drawn} - {*discards}
    for client in (other, spectator):
        client.ask("look")
        assert client.last("drew")["count"] == len(discards)
        assert not [card for card in discards + drawn if f'"{card}"' in json.dumps(client.messages)]


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("draw Qs", "You do not hold Qs. You have As Kd Th 4c 2d."),
        ("draw as 7h", "You do not hold 7h."),
        ("draw as as", "You named As twice."),
        ("draw ??", "You do not hold ??."),
        ("draw 1 2", "'1 2' is not a list of cards. You have As Kd Th 4c 2d."),
        ("draw all", "as in 'draw As Kd'"),
    ],
)
def test_a_bad_draw_says_why_and_keeps_the_turn(stack_the_deck, command, message):
    _, first, _, _ = at_the_draw(stack_the_deck)
    turn = first.turn["turn"]
    error = first.refusal(command)
    assert message in f"{error['message']} {error['hint']}"
    first.send({"cmd": "draw", "cards": ["As"], "turn": turn})
    assert first.last("hole_cards")["discards"] == ["As"]


@pytest.mark.parametrize("command", ["draw", "draw none", "fold", "check", "call", "raise 50"])
def test_any_bet_stands_pat_at_a_draw(stack_the_deck, command):
    _, first, other, _ = at_the_draw(stack_the_deck)
    first.send(command)
    assert other.last("drew").items() >= {"seat": first.seat, "count": 0}.items()
    assert other.turn["draw"] == 5


def test_a_time_out_stands_pat(stack_the_deck):
    room, first, other, _ = at_the_draw(stack_the_deck, time_bank_seconds=0)
    room.to_act(other)
    assert other.last("drew").items() >= {"seat": first.seat, "count": 0}.items()


def test_a_draw_is_refused_while_there_is_betting():
    room = Room(cash(variant="badugi"))
    actor = room.to_act(*room.seat("Ann", "Bob"))
    assert "It is not time to draw" in actor.refusal(f"draw {actor.turn['cards'][0]}")["message"]


def test_someone_who_resumes_at_a_draw_is_asked_again(stack_the_deck):
    room, first, _, _ = at_the_draw(stack_the_deck)
    first.drop()
    back = room.resume(first)
    assert (back.turn["draw"], back.turn["cards"]) == (5, ["As", "Kd", "Th", "4c", "2d"])


def test_in_stud_all_see_the_up_cards_and_a_fold_posts_the_bring_in(stack_the_deck):
    stack_the_deck("AsAh2c KsKh9d 3c3d4c4d5c5d6c6d")
    room = Room(cash(variant="stud", blinds=[5, 10]))
    players, spectator = room.seat("Ann", "Bob"), room.guest("Cy")
    spectator.ask("watch main")
    bring_in = room.to_act(*players)
    started = spectator.last("hand_started")
    assert sorted(row["cards"] for row in started["up"]) == [["2c"], ["9d"]]
    assert [post["amount"] for post in started["posts"]] == [2, 2]
    offer = {"cards": ["As", "Ah", "2c"], "bring_in": True, "call": 3, "raise": [10, 10]}
    assert bring_in.turn.items() >= offer.items()

    bring_in.send("fold")
    assert spectator.last("action").items() >= {"action": "call", "amount": 3}.items()
    while not spectator.all("board") or spectator.last("board")["round"] < 4:
        room.to_act(*players).send("call")
        room.wait(1)
    spectator.ask("look")
    seen = json.dumps(spectator.messages)
    dealt = ["As", "Ah", "Ks", "Kh", "5c", "5d", "6c", "6d"]
    assert [card for card in dealt if f'"{card}"' in seen] == ["5c", "5d"]


def test_both_halves_of_a_pot_are_announced(stack_the_deck):
    stack_the_deck("KdKhQdJd As3s9c9d 2c5d8hKcQs")
    room = Room(cash(variant="plo8"))
    (pot,) = room.play_hand(*room.seat("Ann", "Bob"))["pots"]
    halves = [(part["amount"], part["won_with"]) for part in pot["parts"]]
    assert halves == [(2, "three of a kind"), (2, "8-5-3-2-A low")]
    assert len(pot["winners"]) == 2


@pytest.mark.parametrize("name", NAMES)
def test_the_simple_bot_finishes_hands_of_every_variant(name):
    room = Room(cash(variant=name, npcs=2, npc_mix="{ caller = 1 }", buy_in=[2000, 2000], pace=0))
    (bot,) = room.seat("Bot")

    def answer():
        while bot.turn and len(bot.all("hand_finished")) < 25:
            bot.send(decide(bot.turn) | {"turn": bot.turn["turn"]})
        return len(bot.all("hand_finished")) >= 25

    room.run_until(answer, seconds=19)  # Less than one time-out.
    assert bot.all("your_turn")
    assert not bot.all("error") + bot.all("hand_voided")
    room.audit()


def variants_and_buttons(room, players, hands):
    played = []
    for _ in range(hands):
        room.play_hand(*players, move="fold")
        players[0].ask("look")
        played.append((players[0].last("table")["variant"], players[0].last("hand_started")))
    return [(variant, started["button"]) for variant, started in played]


@pytest.mark.parametrize("kind", [cash, tournament])
def test_a_mix_moves_on_after_a_hand_for_each_player_and_stud_holds_the_button(kind):
    keys = {"variant": ["flhe", "razz", "plo"]} | ({"min_players": 3} if kind is tournament else {})
    room = Room(kind("main", **keys))
    players = room.seat("Ann", "Bob", "Cy")
    variants, buttons = zip(*variants_and_buttons(room, players, 10), strict=True)
    assert variants == (*["flhe"] * 3, *["razz"] * 3, *["plo"] * 3, "flhe")
    assert len(set(buttons[:3])) == 3
    assert set(buttons[3:6]) == {buttons[2]}
    assert buttons[6:9] == buttons[:3]
    assert [event["variant"] for event in players[0].all("variant")] == ["razz", "plo", "flhe"]


def test_a_mix_goes_on_with_its_variant_after_a_crash():
    room = Room(tournament("main", variant=["nlhe", "badugi"], min_players=2))
    players = room.seat("Ann", "Bob")
    assert variants_and_buttons(room, players, 3)[-1][0] == "badugi"
    room = room.after_a_crash()
    players = [room.resume(player) for player in players]
    assert variants_and_buttons(room, players, 1)[0][0] == "badugi"


def test_a_newcomer_to_stud_is_dealt_in_at_once():
    room = Room(cash(variant="stud"))
    players = room.seat("Ann", "Bob", "Cy")
    room.play_hand(*players)
    players += room.seat("Di", "Ed")
    assert len(room.play_hand(*players)["seats"]) == 5

    players[3].ask("leave")
    players[3].ask("join main")
    assert len(room.play_hand(*players)["seats"]) == 5
    assert "awaiting_big_blind" not in [notice["topic"] for notice in players[3].all("notice")]


def test_a_league_plays_a_draw_game():
    room = Room(league(variant="triple_draw", seats=2))
    players = room.seat("Ann", "Bob", game="fast")
    room.play_hand(*players)
    assert len(players[0].all("drew")) == 6


def test_a_stud_tournament_announces_the_ante_that_it_deals():
    room = Room(tournament(variant="stud", levels=[[50, 100, 1]], min_players=2))
    ann, bob = room.seat("Ann", "Bob", game="cup")
    room.to_act(ann, bob)
    assert ann.last("hand_started")["ante"] == ann.ask("standings cup")["ante"] == 20
    assert ann.ask("info cup")["structure"]["levels"] == [[50, 100, 20]]


@pytest.mark.parametrize(
    ("words", "variants"),
    [
        ("Triple Draw", ["triple_draw"]),
        ("short-deck razz", ["short", "razz"]),
        ("8 game", ["triple_draw", "flhe", "flo8", "razz", "stud", "stud8", "nlhe", "plo"]),
    ],
)
def test_a_host_names_variants_as_they_are_spoken(room, words, variants):
    ann = room.guest("Ann")
    code = ann.ask(f"host {words}")["game"]
    assert ann.ask(f"info {code}")["runs"][0]["variants"] == variants


def test_an_option_that_lacks_its_number_is_named(room):
    assert "'bomb' needs a number" in room.guest("Ann").refusal("host nlhe bomb")["message"]


def test_the_operator_lists_a_mix_without_quotes(room):
    operator = room.keyboard()
    operator.ask("create cash own variant=[razz, badugi] npcs=0")
    assert room.guest("Ann").ask("info own")["runs"][0]["variants"] == ["razz", "badugi"]
