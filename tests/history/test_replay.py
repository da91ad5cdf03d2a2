from decimal import Decimal

import pytest

from merlion.history.phh import BadHand, parse_hand
from merlion.history.replay import replay

DEALT = "d dh p1 KsKd, d dh p2 ????, d dh p3 AsAd"
ALL_IN = f"{DEALT}, p3 cbr 100, p1 cc, p2 f"
BOARD = "d db 2c7d9h, d db Js, d db 3s"


def outcome(actions, **changes):
    fields = {
        "variant": "NT",
        "antes": [0, 0, 0],
        "blinds_or_straddles": [1, 2, 0],
        "min_bet": 2,
        "starting_stacks": [100, 100, 100],
        "actions": actions.split(", "),
    } | changes
    return replay(parse_hand({key: value for key, value in fields.items() if value is not None}))


def play(actions, **changes):
    return outcome(actions, **changes).finishing_stacks


def decimals(text):
    return list(map(Decimal, text.split()))


@pytest.mark.parametrize(
    "actions",
    [
        f"{ALL_IN}, {BOARD}",
        f"{ALL_IN}, p3 sm -, p1 sm KdKs, {BOARD}",
        f"{ALL_IN}, {BOARD}, p3 sm AsAd # the nuts, # a comment, , p1 sm",
        f"{ALL_IN.replace('AsAd', '????')}, p3 sm AsAd, {BOARD}",
        f"{ALL_IN.replace('KsKd', '????')}, {BOARD}, p1 sm",
        f"{ALL_IN.replace('KsKd', '????')}, {BOARD}, p3 sm -, p1 sm ????",
        f"{ALL_IN.replace('KsKd', '????')}, p1 sm ????, p3 sm ????, {BOARD}, p1 sm Ks??, p3 sm -",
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


def test_a_straddler_acts_last_and_may_raise():
    straddled = {"blinds_or_straddles": [1, 2, 4]}
    assert play(f"{DEALT}, p1 cc, p2 f, p3 cbr 8, p1 f", **straddled) == [96, 98, 106]


def test_a_negative_blind_is_live_and_leaves_the_order_of_play():
    late = {"blinds_or_straddles": [1, 2, -2]}
    assert play(f"{DEALT}, p3 cc, p1 f, p2 cbr 8, p3 f", **late) == [99, 103, 98]


def test_short_deck_may_have_only_antes_and_a_blind_on_the_button():
    forced = {"variant": "NS", "antes": [2, 2, 2], "blinds_or_straddles": [0, 0, 2]}
    assert play(f"{DEALT}, p1 f, p2 cc, p3 cbr 9, p2 f", **forced) == [98, 96, 106]


@pytest.mark.parametrize(("is_trimmed", "stacks"), [(True, [192, 0, 9]), (False, [188, 0, 13])])
def test_a_player_short_of_the_ante_wins_whole_antes_unless_they_are_trimmed(is_trimmed, stacks):
    short = {"antes": [5, 5, 5], "starting_stacks": [99, 99, 3], "ante_trimming_status": is_trimmed}
    dealt = DEALT.replace("????", "QsQd")
    assert play(f"{dealt}, p1 cbr 94, p2 cc, {BOARD}", **short) == stacks


def test_a_pot_in_cents_is_split_to_the_cent():
    cents = {"blinds_or_straddles": decimals("0.05 0.10 0"), "min_bet": Decimal("0.1")}
    checks = BOARD.replace(", d", ", p2 cc, p3 cc, d")
    actions = f"{DEALT.replace('????', 'AhAc')}, p3 cc, p1 f, p2 cc, {checks}, p2 cc, p3 cc"
    assert outcome(actions, **cents).net == decimals("-0.05 0.03 0.02")
    with pytest.raises(BadHand, match=r"between 0\.2 and 100"):
        play(f"{DEALT}, p3 cbr 0.15", **cents)


def test_one_unknown_stack_covers_the_rest():
    result = outcome(f"{ALL_IN}, {BOARD}", starting_stacks=[100, 100, Decimal("inf")])
    assert (result.finishing_stacks, result.net) == (None, [-100, -2, 102])


@pytest.mark.parametrize(
    ("stacks", "winnings", "rake", "agrees"),
    [
        ([0, 98, 199], [0, 0, 199], 3, True),
        (None, [0, 0, 199], 3, True),
        ([0, 98, 202], [0, 0, 202], 0, True),
        ([0, 98, 199], None, 0, False),
        ([0, 98, 198], [0, 0, 199], 0, False),
        ([0, 95, 199], [0, 0, 199], 0, False),
        (None, [199, 0, 0], 0, False),
        (None, [0, 0, 205], 0, False),
    ],
)
def test_a_rake_is_only_what_winnings_say_that_winners_lack(stacks, winnings, rake, agrees):
    result = outcome(f"{ALL_IN}, {BOARD}", finishing_stacks=stacks, winnings=winnings)
    assert (result.rake, result.mismatch is None) == (rake, agrees)
    assert result.finishing_stacks == [0, 98, 202 - rake]


STUD = {"variant": "FR", "antes": [1, 1, 1], "bring_in": 1, "small_bet": 4, "big_bet": 8}
DOORS = "d dh p1 ????Kc, d dh p2 ????Ks, d dh p3 ????Ad"
DRAW = {"variant": "N2L1D"}
DRAWING = "d dh p1 KsQd4c3h2s, d dh p2 ??????????, d dh p3 ??????????, p3 f, p1 cc, p2 cc"


def test_stud_needs_only_the_up_cards():
    assert play(f"{DOORS}, p2 pb, p3 cbr 4, p1 f, p2 f", **STUD) == [99, 98, 103]


@pytest.mark.parametrize("spare", ["", "p2 pb"])
def test_the_last_player_with_chips_may_be_written_as_bringing_in(spare):
    doors = "d dh p1 As2s3c, d dh p2 QsQdKs"
    rest = "d dh p1 4h, d dh p2 9h, d dh p1 5h, d dh p2 Th, d dh p1 8c, d dh p2 Jh"
    last = "d dh p1 8d, d dh p2 Jd"
    all_in = STUD | {"antes": [1, 1], "starting_stacks": [1, 100]}
    assert play(f"{doors}, {spare}, {rest}, {last}", **all_in) == [2, 99]
    with pytest.raises(BadHand, match="'p2 pb': The seventh street is due"):
        play(f"{doors}, {spare}, {rest}, p2 pb, {last}", **all_in)


def test_cards_dealt_as_unknown_may_be_named_by_a_discard_or_a_show():
    draws = "p1 sd KsQd, p2 sd Ah??, d dh p1 7d5c, d dh p2 ????"
    shows = "p1 cc, p2 cc, p1 sm -, p2 sm 8s6s4d3d2d"
    assert play(f"{DRAWING}, {draws}, {shows}", **DRAW) == [102, 98, 100]


@pytest.mark.parametrize(
    ("game", "actions", "complaint"),
    [
        (STUD, f"{DOORS}, p1 pb", "It is p2's turn"),
        (STUD, f"{DOORS}, p2 f", "The bring-in cannot fold"),
        (STUD, f"{DOORS}, p2 pb, p3 pb", "No bring-in is due"),
        (STUD, f"{DOORS}, p2 pb, p3 cc, p1 f, p3 cc", "The fourth street is due"),
        (DRAW, f"{DRAWING}, p1 sd As", "not the cards that were dealt"),
        (DRAW, f"{DRAWING}, p2 sd", "It is p1's turn to draw"),
        (DRAW, f"{DRAWING}, p1 sd Ks, p2 sd, p1 cc", "p1 is due 1 more card"),
        (DRAW, f"{DRAWING}, p1 sd Ks, p2 sd, d dh p1 Ks", "Ks is dealt twice"),
    ],
)
def test_an_illegal_hand_of_stud_or_draw_is_explained(game, actions, complaint):
    with pytest.raises(BadHand, match=complaint):
        play(actions, **game)


@pytest.mark.parametrize(
    ("actions", "complaint"),
    [
        (f"{DEALT}, p1 f", "action 4, 'p1 f': It is p3's turn"),
        (f"{DEALT}, p3 cbr 3", "raise to between 4 and 100"),
        (f"{DEALT}, p3 cbr 4,5", "'4,5' is not an amount"),
        (f"{DEALT}, p3 cc, p1 cc, d db 2c7d9h", "It is p2's turn"),
        (f"{DEALT}, p3 cc, p1 cc, p2 cc, p1 cc", "The board is due"),
        (f"{DEALT}, p3 cc", "stop before the hand ends"),
        (f"{DEALT}, p3 sm", "It is p3's turn"),
        (f"{DEALT}, p3 f, p1 f, p2 cc", "The hand is over"),
        (f"{DEALT}, p3 f, p1 f, d db 2c7d9h", "The hand is over"),
        (f"{DEALT}, p4 f", "no player 'p4'"),
        (f"{DEALT}, p3 dances", "not an action"),
        (ALL_IN, "The board is due"),
        (f"{ALL_IN}, d db 2c7d", "The board is due 1 more card"),
        (f"{ALL_IN}, d db 2c7d9hJs", "takes 3, not 4"),
        (f"{ALL_IN}, {BOARD}, d db 4h", "The hand is over"),
        (f"{ALL_IN}, d db As7d9h", "As is dealt twice"),
        (f"{ALL_IN}, d db ??????", "must be known"),
        (f"{ALL_IN}, p3 sm QsQd", "not the cards that were dealt"),
        (f"{ALL_IN}, p2 sm", "Only a live hand"),
        (f"{ALL_IN.replace('KsKd', '????')}, {BOARD}", "p1 neither shows nor mucks"),
        (f"{ALL_IN}, {BOARD}, p1 sm ????, p3 sm ????", "p1 and p3 never show"),
        ("d dh p1 KsKd, d dh p3 AsAd, p3 f", "p2 is due 2 more cards"),
        ("d dh p1 KsKdKh", "takes 2, not 3 cards"),
    ],
)
def test_an_illegal_hand_is_explained(actions, complaint):
    with pytest.raises(BadHand, match=complaint):
        play(actions)


@pytest.mark.parametrize(
    ("changes", "complaint"),
    [
        ({"variant": "F5S"}, "'F5S' is not supported; use one of NT, FT, NS, PO, PO5"),
        ({"variant": "CUSTOM"}, "_definition"),
        ({"variant": "NS"}, "'2c' is not a card of this game"),
        ({"_second_board": "4c5c6c"}, "_second_board must"),
        ({"min_bet": None}, "min_bet is missing"),
        ({"min_bet": "2"}, "min_bet: '2' is not an amount; write a number, with no quotes"),
        ({"antes": [0, 0]}, "one number for each player"),
        ({"antes": [0, -1, 0]}, "antes cannot be negative"),
        ({"starting_stacks": [100, "lots", 100]}, "starting_stacks: 'lots' is not an amount"),
        ({"starting_stacks": [100, 0, 100]}, "at least one chip"),
        ({"finishing_stacks": [1]}, "finishing_stacks"),
    ],
)
def test_a_malformed_hand_is_explained(changes, complaint):
    with pytest.raises(BadHand, match=complaint):
        play(f"{ALL_IN}, {BOARD}", **changes)
