import pytest

from merlion.history.phh import BadHand, parse_hand
from merlion.history.replay import replay

DEALT = "d dh p1 KsKd, d dh p2 ????, d dh p3 AsAd"
ALL_IN = f"{DEALT}, p3 cbr 100, p1 cc, p2 f"
BOARD = "d db 2c7d9h, d db Js, d db 3s"


def play(actions, **changes):
    fields = {
        "variant": "NT",
        "antes": [0, 0, 0],
        "blinds_or_straddles": [1, 2, 0],
        "min_bet": 2,
        "starting_stacks": [100, 100, 100],
        "actions": actions.split(", "),
    } | changes
    return replay(parse_hand({key: value for key, value in fields.items() if value is not None}))


@pytest.mark.parametrize(
    "actions",
    [
        f"{ALL_IN}, {BOARD}",
        f"{ALL_IN}, p3 sm -, p1 sm KdKs, {BOARD}",
        f"{ALL_IN}, {BOARD}, p3 sm AsAd # the nuts, # a comment, , p1 sm",
        f"{ALL_IN.replace('AsAd', '????')}, p3 sm AsAd, {BOARD}",
        f"{ALL_IN.replace('KsKd', '????')}, {BOARD}, p1 sm",
        f"{ALL_IN}, {BOARD}".upper().replace(" CBR ", "  CBR  "),
    ],
)
def test_one_hand_written_many_ways(actions):
    assert play(actions) == [0, 98, 202]


def test_a_mucked_winner_loses():
    assert play(f"{ALL_IN}, {BOARD}, p1 sm -, p3 sm") == [202, 98, 0]


def test_a_side_pot_that_everyone_mucks_goes_to_the_last_to_muck():
    actions = f"{DEALT}, p3 cbr 10, p1 cbr 100, p2 cc, {BOARD}, p3 sm -, p1 sm, p2 sm"
    assert play(actions, starting_stacks=[100, 100, 10]) == [0, 180, 30]


def test_heads_up_blinds_and_antes_apply_reversed():
    heads_up = {"antes": [0, 5], "blinds_or_straddles": [1, 2], "starting_stacks": [50, 50]}
    assert play("d dh p1 ????, d dh p2 ????, p2 cbr 6, p1 f", **heads_up) == [43, 57]


def test_a_hand_with_no_small_blind_has_the_big_blind_first():
    assert play(f"{DEALT}, p2 cbr 4, p3 f, p1 f", blinds_or_straddles=[2, 0, 0]) == [98, 102, 100]


def test_fixed_limit_is_replayed_with_five_bets():
    raises = f"{DEALT}, p3 cbr 4, p1 cbr 6, p2 f, p3 cbr 8, p1 cbr 10"
    limit = {"variant": "FT", "small_bet": 2, "big_bet": 4}
    assert play(f"{raises}, p3 f", **limit) == [110, 98, 92]
    with pytest.raises(BadHand, match="cannot raise"):
        play(f"{raises}, p3 cbr 12", **limit)


@pytest.mark.parametrize(
    ("actions", "complaint"),
    [
        (f"{DEALT}, p1 f", "action 4, 'p1 f': It is p3's turn"),
        (f"{DEALT}, p3 cbr 3", "raise to between 4 and 100"),
        (f"{DEALT}, p3 cbr 4.5", "not a whole number"),
        (f"{DEALT}, p3 cc, p1 cc, d db 2c7d9h", "It is p2's turn"),
        (f"{DEALT}, p3 cc, p1 cc, p2 cc, p1 cc", "The board is due"),
        (f"{DEALT}, p3 cc", "stop before the hand ends"),
        (f"{DEALT}, p3 sm", "It is p3's turn"),
        (f"{DEALT}, p3 f, p1 f, p2 cc", "The hand is over"),
        (f"{DEALT}, p3 f, p1 f, d db 2c7d9h", "The hand is over"),
        (f"{DEALT}, p4 f", "no player 'p4'"),
        (f"{DEALT}, p3 dances", "not an action"),
        (ALL_IN, "The board is due"),
        (f"{ALL_IN}, d db 2c7d", "takes 3, not 2"),
        (f"{ALL_IN}, {BOARD}, d db 4h", "The hand is over"),
        (f"{ALL_IN}, d db As7d9h", "As is dealt twice"),
        (f"{ALL_IN}, d db ??????", "must be known"),
        (f"{ALL_IN}, p3 sm QsQd", "not the cards that were dealt"),
        (f"{ALL_IN}, p2 sm", "Only a live hand"),
        (f"{ALL_IN.replace('KsKd', '????')}, {BOARD}", "p1 neither shows nor mucks"),
        ("d dh p1 KsKd, d dh p3 AsAd, p3 f", "p2 is dealt no cards"),
        ("d dh p1 KsKdKh", "dealt 2 cards"),
    ],
)
def test_an_illegal_hand_is_explained(actions, complaint):
    with pytest.raises(BadHand, match=complaint):
        play(actions)


@pytest.mark.parametrize(
    ("changes", "complaint"),
    [
        ({"variant": "F7S"}, "'F7S' is not supported"),
        ({"min_bet": None}, "min_bet is missing"),
        ({"antes": [0, 0]}, "one number for each player"),
        ({"antes": [1, 2, 3]}, "antes must be equal"),
        ({"antes": [5, 5, 5], "starting_stacks": [100, 100, 3]}, "ante_trimming_status"),
        ({"blinds_or_straddles": [1, 2, 4]}, "straddles"),
        ({"blinds_or_straddles": [3, 2, 0]}, "small blind must be"),
        ({"starting_stacks": [100, "lots", 100]}, "whole chips"),
        ({"starting_stacks": [100, 0, 100]}, "at least one chip"),
        ({"finishing_stacks": [1]}, "finishing_stacks"),
    ],
)
def test_a_malformed_hand_is_explained(changes, complaint):
    with pytest.raises(BadHand, match=complaint):
        play(f"{ALL_IN}, {BOARD}", **changes)
