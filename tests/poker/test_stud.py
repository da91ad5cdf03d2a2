"""Seven-card stud. A seat's first cards are two down and then the door card."""

import pytest

from merlion import poker
from tests.support.notation import call_down, deal, deal_on, offered, play, pots, stacks

DOORS = {1: "2h3h Kc", 2: "2s3s 4d", 3: "2d3d Ad"}


def stud(stacks=(100, 100, 100), cards=DOORS, later="", variant="stud"):
    """The bets are 10 and 20, the bring-in 3 and the ante 2."""
    return deal("5/10", stacks, cards, later, variant)


@pytest.mark.parametrize(
    ("blinds", "ante", "bring_in", "bets"),
    [("1/2", 1, 1, (2, 4)), ("5/10", 2, 3, (10, 20)), ("50/101", 21, 25, (101, 202))],
)
def test_the_ante_and_the_bring_in_follow_from_the_blinds(blinds, ante, bring_in, bets):
    hand = deal(blinds, [1000] * 3, variant="stud")
    assert [(post.kind, post.amount) for post in hand.posts] == [("ante", ante)] * 3
    assert (hand.options.call, hand.stakes.min_bet, hand.stakes.big_bet) == (bring_in, *bets)


@pytest.mark.parametrize(
    ("variant", "doors", "seat"),
    [
        ("stud", "Kc 4d Ad", 2),
        ("stud", "4h 4d 4s", 2),
        ("stud8", "Ac 9d 8s", 3),
        ("razz", "Kc Ks Ad", 2),
        ("razz", "Ac 5h 4s", 2),
    ],
)
def test_the_worst_door_card_brings_in(variant, doors, seat):
    down = ["2h3h", "2s3s", "2d3d"]
    cards = {n: down[n - 1] + door for n, door in enumerate(doors.split(), 1)}
    assert stud(cards=cards, variant=variant).actor == seat


def test_the_bring_in_passes_to_the_left_of_someone_all_in():
    hand = stud([100, 2, 100])
    assert (hand.actor, hand.options.is_bring_in) == (3, True)


def test_the_bring_in_may_be_posted_or_completed_and_a_fold_posts_it():
    hand = stud()
    assert offered(hand) == (2, 3, (10, 10))
    with pytest.raises(poker.IllegalAction, match="call 3 to bring it in, or raise to 10"):
        hand.act(poker.CHECK)
    assert hand.act(poker.FOLD) == poker.Acted(0, 2, poker.Move.CALL, 3, 3)
    assert offered(hand) == (3, 3, (10, 10))


def test_if_the_others_only_call_the_bring_in_does_not_act_again():
    hand = play(stud(), "2 call, 3 call, 1 call")
    assert (hand.actor, hand.pot) == (None, 15)


def test_if_the_others_fold_the_bring_in_takes_the_antes():
    assert stacks(play(stud(), "2 call, 3 fold, 1 fold")) == [98, 104, 98]


def test_a_completion_is_the_first_of_four_bets_and_reopens_the_betting():
    hand = play(stud(), "2 call, 3 call, 1 raise 10, 2 raise 20, 3 raise 30, 1 raise 40")
    assert offered(hand) == (2, 20, None)


def test_a_short_bring_in_leaves_the_price_as_it_was():
    hand = play(stud([100, 3, 100]), "2 call")
    assert offered(hand) == (3, 3, (10, 10))


@pytest.mark.parametrize(
    ("variant", "fourth_street", "seat"),
    [
        ("stud", "Qc 5d 6d", 3),
        ("stud", "Qc 4h 6d", 2),
        ("stud8", "Kd 4h 6d", 1),
        ("razz", "Qc 5d 6d", 2),
        ("razz", "Qc 4h Ah", 1),
    ],
)
def test_the_best_hand_showing_opens_a_later_street_for_the_small_bet(variant, fourth_street, seat):
    hand = stud(later=fourth_street, variant=variant)
    for _ in range(3):
        hand.act(poker.CALL)
    assert offered(hand) == (seat, 0, (10, 10))


def test_a_tie_goes_to_the_dealers_left_and_straights_and_flushes_do_not_count():
    cards = {1: "2h3h 9c", 2: "2s3s 9s"}
    hand = play(stud([100, 100], cards, "8d8s 7d7s 6h6s"), "1 call, 2 call")
    for bet in (10, 20, 20):
        assert offered(hand) == (1, 0, (bet, bet))
        play(hand, "1 check, 2 check")


def test_four_of_seven_cards_are_face_up_and_stay_known_after_a_fold():
    hand = play(stud(later="5c5d 6c6d 7c7d 8c8d"), "2 call, 3 fold, 1 call")
    call_down(hand)
    assert [hand.player(seat).up_cards for seat in (1, 3)] == [("Kc", "5c", "6c", "7c"), ("Ad",)]
    assert hand.cards_seen_by(1)[1] == poker.parse_cards("2h3h Kc5c6c7c 8c")
    assert (hand.street, hand.board) == (poker.SEVENTH_STREET, ())


@pytest.mark.parametrize(("players", "cards_each", "shared"), [(7, 7, 0), (8, 6, 1)])
def test_a_seventh_card_that_cannot_go_round_is_shared(players, cards_each, shared):
    hand = call_down(stud([100] * players))
    assert (hand.cards_each, len(hand.board)) == (cards_each, shared)


def test_with_no_last_bet_the_hand_that_acted_first_shows_first():
    hand = call_down(stud(later="5c5d5h 9c9d9h JcJdJh 7c7d7h"))
    assert hand.shown[0] == 3


def test_all_in_hands_are_turned_up_and_get_all_seven_cards():
    hand = play(stud([12, 12], {1: "AhAs Kc", 2: "2s3s 4d"}), "2 raise 10, 1 call")
    assert [type(step) for step in deal_on(hand)][:3] == [poker.Shown, poker.Shown, poker.Dealt]
    assert (pots(hand), [len(cards) for cards in hand.cards_seen_by(None).values()]) == (
        [24],
        [7, 7],
    )
