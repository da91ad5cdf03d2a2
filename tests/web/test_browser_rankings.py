"""The browser names hands itself, and so must rank them as the server does."""

from random import Random

import pytest

from merlion.poker.variants import VARIANTS
from tests.support.node import run_script

RANKINGS = {
    (ranking.name, variant.hole_cards): (ranking, variant)
    for variant in VARIANTS.values()
    for ranking in filter(None, (variant.ranking, variant.low_ranking))
}


def random_hands(variant, rng):
    deck = variant.deck_for(2)
    size = variant.hole_cards + sum(each.down + each.up for each in variant.rounds)
    # From few ranks or suits, so that the rare hands come up.
    decks = [deck, deck[:16] + deck[-4:], deck[:28] + deck[-4:], deck[-20:], deck[::4] + deck[1::4]]
    for cards in decks if len(deck) > 20 else [deck]:
        for _ in range(200):
            board = variant.board_size(rng.randint(1, 3))
            dealt = rng.sample(cards, size + board)
            yield tuple(dealt[:size]), tuple(dealt[size:])


@pytest.mark.parametrize("key", RANKINGS, ids=str)
def test_hands_are_in_the_servers_order_and_lows_have_its_names(key):
    ranking, variant = RANKINGS[key]
    hands = list(random_hands(variant, Random(1)))
    found = run_script("browser_rankings.js", [(ranking.name, *hand) for hand in hands])
    pairs = set()
    for hand, holding in zip(hands, found, strict=True):
        strength = ranking.rate(*hand)
        assert bool(holding) == bool(strength), hand
        if strength:
            pairs.add((strength, holding["value"]))
            label = ranking.label(strength)
            assert holding["name"] == label or not label.endswith((" low", " hand", " badugi"))
    values = [value for _, value in sorted(pairs)]
    assert values == sorted(set(values))
    assert len(pairs) == len({strength for strength, _ in pairs}) > 2


def test_hands_are_named_at_every_stage():
    cases = {
        "high, As Ks, Qs Js Ts": "Royal flush",
        "high, Ah 2s, 3s 4d 5c": "Straight, five high",
        "high, Ah As, Ad Kc Ks": "Full house, aces over kings",
        "high, 6h 2s 6d, ": "Pair of sixes",
        "omaha_high, Kd Kh Ks 6s 2c, ": "Pair of kings",
        "omaha_high, Kd Kh Qd 6s, Ac 2d 3h 4s 5c": "Pair of kings",
        "omaha_eight_or_better, Kd Kh Qd 6s, Ac 2d 3h 4s 5c": None,
        "omaha_eight_or_better, As 2d 3h 4c, ": None,
        "short_deck, As 9c, 6c 7d 8h Ks Kd": "Straight, nine high",
        "pairs, Ks, ": "King high",
        "ace_to_five, Ks Ad 4c, ": "K-4-A low",
        "ace_to_five, Ks Ad Ac, ": "Pair of aces",
        "deuce_to_seven, As 2d 3h 4c 5c, ": "A-5-4-3-2 low",
        "deuce_to_seven, 6s 2d 3h 4c 5c, ": "Straight, six high",
        "badugi, Ac 2c 3d 4h, ": "4-3-A three-card hand",
        "a_later_ranking, As Ks, ": None,
    }
    hands = [case.split(", ") for case in cases]
    asked = [(ranking, hole.split(), board.split()) for ranking, hole, board in hands]
    names = [holding and holding["name"] for holding in run_script("browser_rankings.js", asked)]
    assert dict(zip(cases, names, strict=True)) == cases
