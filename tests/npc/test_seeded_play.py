"""A seed plays the same hands of hold'em and Omaha as it did in the last release.

`equity` is compared heads-up only, since the release folded strong hands at larger tables.
"""

from random import Random
from zlib import crc32

import pytest

from merlion import poker
from merlion.npc.strategies import STRATEGIES


def checksum_of_play(variant, names):
    rng, moves = Random(1), []
    for seats in [2] * 16 if "equity" in names else [2, 3, 6, 10] * 4:
        stacks = {seat: rng.choice([70, 900, 10_000, 10_000]) for seat in range(1, seats + 1)}
        positions = poker.Positions(2, 2, 1) if seats == 2 else poker.Positions(seats, 1, 2)
        stakes = poker.Stakes(50, 100, ante=rng.choice([0, 10]))
        hand = poker.Hand(variant, stakes, stacks, positions, poker.shuffled_deck(rng.randbytes(8)))
        while hand.result is None:
            if hand.actor is None:
                hand.advance()
            else:
                acted = hand.act(STRATEGIES[names[hand.actor % len(names)]](hand.view(), rng))
                moves.append(f"{acted.move} {acted.amount}")
    return crc32(" ".join(moves).encode())


@pytest.mark.parametrize(
    ("variant", "names", "released"),
    [
        (poker.NoLimitHoldem(), ["textbook", "textbook", "random"], 518347238),
        (poker.FixedLimitHoldem(), ["textbook", "caller"], 79260506),
        (poker.NoLimitHoldem(), ["equity", "textbook"], 3756030241),
        (poker.FixedLimitHoldem(), ["equity", "caller"], 1530508212),
        (poker.PotLimitOmaha(), ["equity", "random"], 3120828898),
    ],
    ids=["textbook-nlhe", "textbook-flhe", "equity-nlhe", "equity-flhe", "equity-plo"],
)
def test_the_npcs_decide_as_they_did_in_the_release(variant, names, released):
    assert checksum_of_play(variant, names) == released
