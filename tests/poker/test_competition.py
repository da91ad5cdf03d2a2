from merlion import poker
from tests.support.notation import DRY_BOARD, NO_LIMIT, check_down, offered, play


def deal(*stacks):
    positions = poker.Positions(2, 2, 1) if len(stacks) == 2 else poker.Positions(3, 1, 2)
    deck = poker.parse_cards("AsAh KsKh QsQh"[: 5 * len(stacks)] + DRY_BOARD)
    chips = dict(enumerate(stacks, 1))
    return poker.Hand(NO_LIMIT, poker.Stakes(1, 2), chips, positions, deck, competition=True)


def test_a_beaten_hand_is_shown():
    assert check_down(play(deal(100, 100), "2 call")).shown == (1, 2)


def test_a_short_all_in_reopens_the_betting():
    hand = play(deal(13, 100, 100), "3 raise 10, 1 shove, 2 call")
    assert offered(hand) == (3, 3, (21, 100))


def test_a_street_ends_within_64_actions():
    hand = deal(1000, 1000)
    while hand.options.raise_range:
        hand.act(poker.raise_to(hand.options.raise_range[0]))
    hand.act(poker.CALL)
    assert (len(hand.actions), hand.actor) == (64, None)
