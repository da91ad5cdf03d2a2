"""The browser works out the chances of players who are all in, and must agree with the engine."""

from itertools import combinations
from random import Random

import pytest
from msgspec import to_builtins

from merlion.poker.variants import VARIANTS
from merlion.poker.variants.custom import Definition, custom_variant
from merlion.protocol.rules import rules_of
from tests.support.node import run_script

CUSTOM = custom_variant(
    Definition(
        ranks=6,
        suits=3,
        hole_cards=2,
        board_cards=(0, 2, 1),
        blinds=(1, 2, 0),
        openers=(0, 0, 0),
        raises=(2, 2, 2),
    )
)
DEALT_IN_ROUNDS = [v for v in VARIANTS.values() if len(v.rounds) > 1 and not v.has_draws]


def cards(text):
    return tuple(text.split())


def table(variant, hands, board=(), second_board=(), folded=(), **others):
    live = [{"in_hand": True, "shown": hand, "up": variant.up_cards(hand)} for hand in hands]
    rows = live + [{"in_hand": False, "shown": [], "up": up} for up in folded]
    return {
        "rules": to_builtins(rules_of(variant)),
        "hand": "1",
        "next": None,
        "board": board,
        "second_board": second_board,
        "seats": [row | {"seat": seat} for seat, row in enumerate(rows, 1)],
    } | others


def chances(*tables):
    return run_script("browser_chances.js", tables)


def showdown(variant, hands, board):
    rankings = filter(None, (variant.ranking, variant.low_ranking))
    halves = [[ranking.rate(hand, board) for hand in hands] for ranking in rankings]
    halves = [half for half in halves if any(half)]
    return [
        sum((half[seat] == max(half)) / half.count(max(half)) for half in halves) / len(halves)
        for seat in range(len(hands))
    ]


def deals(deck, sizes):
    if not any(sizes):
        yield [()] * len(sizes)
        return
    for first in combinations(deck, sizes[0]):
        rest = [card for card in deck if card not in first] if any(sizes[1:]) else ()
        for others in deals(rest, sizes[1:]):
            yield [first, *others]


def exact(variant, hands, board=(), dead=(), to_board=None, to_each=0):
    seen = {*board, *dead}.union(*hands)
    deck = [card for card in variant.deck if card not in seen]
    to_board = variant.board_cards - len(board) if to_board is None else to_board
    results = [
        showdown(variant, [a + b for a, b in zip(hands, more, strict=True)], board + shared)
        for shared, *more in deals(deck, [to_board] + [to_each] * len(hands))
    ]
    return [sum(shares) / len(results) for shares in zip(*results, strict=True)]


def test_the_last_cards_of_every_variant_are_counted_exactly():
    rng, tables, expected = Random(1), [], []
    for variant in [*DEALT_IN_ROUNDS, CUSTOM]:
        is_stud = not variant.board_cards
        for number in range(4):
            deck = iter(rng.sample(variant.deck, len(variant.deck)))

            def take(count, deck=deck):
                return tuple(next(deck) for _ in range(count))

            size, players = (6, 2) if is_stud else (variant.hole_cards, 2 + number % 2)
            hands = [take(size) for _ in range(players)]
            board = take(variant.board_size(len(variant.rounds) - 2 - (number == 0)))
            folded = [take(1), take(3)] if is_stud else []
            tables.append(table(variant, hands, board, folded=folded))
            expected.append(exact(variant, hands, board, sum(folded, ()), to_each=int(is_stud)))
    assert chances(*tables) == [pytest.approx(shares) for shares in expected]


def test_a_sample_is_within_a_point_and_the_same_for_every_viewer():
    short = VARIANTS["short"]
    hands = [cards(hand) for hand in ("As Ks", "Qh Qd", "Tc 9c", "7h 6h", "Jd Js", "8c 8d")]
    spectator = table(short, hands)
    player = spectator | {"seat": 6, "cards": ["Ah", "Ad"], "seats": spectator["seats"][::-1]}
    seen_by_spectator, seen_by_player = chances(spectator, player)
    assert seen_by_spectator == seen_by_player
    assert seen_by_player == pytest.approx(exact(short, hands), abs=0.01)


def test_two_streets_of_stud_are_sampled():
    stud8 = VARIANTS["stud8"]
    hands = [cards("As 2s 3s 7d Kh"), cards("Qh Qd 9c 9h 4d")]
    dead = [card for card in stud8.deck if card not in hands[0] + hands[1]][::2]
    folded = [dead[start : start + 4] for start in range(0, 21, 4)]
    [shares] = chances(table(stud8, hands, folded=folded))
    assert shares == pytest.approx(exact(stud8, hands, dead=dead, to_each=2), abs=0.01)


def test_eight_stud_players_share_the_last_card():
    stud = VARIANTS["stud"]
    deck = Random(2).sample(stud.deck, 52)
    hands = [tuple(deck[start : start + 6]) for start in range(0, 48, 6)]
    before, after = chances(table(stud, hands), table(stud, hands, deck[48:49]))
    assert before == pytest.approx(exact(stud, hands, to_board=1))
    assert after is None


def test_each_board_of_a_hand_that_is_run_twice_is_worth_half():
    hands, first = [cards("Ah Kh"), cards("Qs Qd")], cards("2h 7h 9c 3h 4s")
    [shares] = chances(table(VARIANTS["nlhe"], hands, first, cards("2h 7h 9c Jd")))
    # The flush has won the first board. Eight hearts, three aces and three kings win the second.
    assert shares == pytest.approx([(1 + 14 / 42) / 2, 28 / 42 / 2])


def test_there_are_no_chances_unless_hands_are_face_up_with_cards_to_come():
    nlhe, hands, board = VARIANTS["nlhe"], [cards("Ah Kh"), cards("Qs Qd")], cards("2h 7h 9c 3h 4s")
    tables = [
        table(nlhe, hands, hand=None),
        table(nlhe, hands, next=1),
        table(nlhe, [*hands, ()]),
        table(nlhe, hands[:1]),
        table(nlhe, hands, board),
        table(nlhe, hands, board, cards("2h 7h 9c Jd Js")),
        table(VARIANTS["kuhn"], [("As",), ("Ks",)]),
        table(VARIANTS["badugi"], [cards("As 2d 3h 4c"), cards("Ks Qd Jh Tc")]),
    ]
    assert chances(*tables) == [None] * len(tables)
