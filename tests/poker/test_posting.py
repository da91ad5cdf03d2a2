import pytest

from merlion.poker import Hand, Positions, Posted, PostKind, Stakes, shuffled_deck
from tests.support.notation import NO_LIMIT, check_down, deal, offered, play, pots, stacks


def test_an_ante_from_everyone_goes_in_before_the_blinds():
    hand = deal("10/20", [1000, 15, 1000], ante=10)
    assert hand.posts == (
        Posted(1, PostKind.ANTE, 10),
        Posted(2, PostKind.ANTE, 10),
        Posted(3, PostKind.ANTE, 10),
        Posted(1, PostKind.SMALL_BLIND, 10),
        Posted(2, PostKind.BIG_BLIND, 5),
    )
    assert hand.pot == 45


def test_a_player_short_of_the_ante_wins_only_the_matching_share():
    hand = deal("10/20", [1000, 1000, 4], {1: "KsKd", 2: "QsQd", 3: "AsAd"}, ante=10)
    check_down(play(hand, "1 call"))
    assert pots(hand) == [12, 52]
    assert stacks(hand) == [1022, 970, 12]


def test_a_big_blind_ante_goes_in_after_the_blind():
    hand = deal("500/1000", [9000, 1100, 9000], ante=1000, big_blind_ante=True)
    assert hand.posts[1:] == (Posted(2, PostKind.BIG_BLIND, 1000), Posted(2, PostKind.ANTE, 100))


def test_a_big_blind_ante_is_dead_money_in_the_main_pot():
    cards = {2: "KsKd", 3: "AsAd"}
    hand = deal("50/100", [1000, 1000, 30], cards, ante=100, big_blind_ante=True)
    play(hand, "3 call, 1 fold")
    assert pots(hand) == [190, 40]
    assert stacks(hand) == [950, 890, 190]


def test_a_short_big_blind_does_not_lower_the_price():
    hand = deal("10/20", [1000, 7, 1000])
    assert offered(hand) == (3, 20, (40, 1000))
    check_down(play(hand, "3 call, 1 call"))
    assert pots(hand) == [21, 26]


def test_heads_up_the_button_posts_the_small_blind_and_acts_first_only_before_the_flop():
    hand = deal("1/2", [200, 200])
    assert hand.posts[0] == Posted(hand.positions.button, PostKind.SMALL_BLIND, 1)
    assert offered(play(hand, "2 call, 1 check"))[0] == 1


def test_a_dead_small_blind_is_not_posted():
    seats = {2: 100, 4: 100, 5: 100}
    hand = Hand(NO_LIMIT, Stakes(1, 2), seats, Positions(2, 3, 4), shuffled_deck(b"any"))
    assert hand.posts == (Posted(4, PostKind.BIG_BLIND, 2),)
    assert offered(play(hand, "5 call, 2 call, 4 check"))[0] == 4


def test_blinds_that_put_everyone_all_in_go_straight_to_the_showdown():
    assert stacks(deal("10/20", [15, 8], {1: "KsKd", 2: "AsAd"})) == [7, 16]


@pytest.mark.parametrize(
    ("seats", "deck", "complaint"),
    [
        ({2: 100}, shuffled_deck(b""), "2 to 10 players"),
        ({1: 100, 2: 0}, shuffled_deck(b""), "at least one chip"),
        ({1: 100, 3: 100}, shuffled_deck(b""), "big blind must be dealt in"),
        ({1: 100, 2: 100}, shuffled_deck(b"", 8), "needs 9 cards"),
        ({1: 100, 2: 100}, ["As"] * 9, "As is dealt twice"),
        ({1: 100, 2: 100}, ["Zz", *shuffled_deck(b"")], "'Zz' is not a card"),
    ],
)
def test_an_impossible_hand_is_refused(seats, deck, complaint):
    with pytest.raises(ValueError, match=complaint):
        Hand(NO_LIMIT, Stakes(1, 2), seats, Positions(1, 1, 2), deck)
