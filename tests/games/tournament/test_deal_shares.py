from itertools import permutations
from random import Random

import pytest
from pokerkit import calculate_icm

from merlion.games.tournament.deal_shares import chip_shares, icm_shares


def random_deal(seed, most_players, most_prize):
    random = Random(seed)
    stacks = [
        random.randint(1, 10 ** random.randint(0, 6))
        for _ in range(random.randint(2, most_players))
    ]
    prizes = [random.randint(0, most_prize) for _ in range(random.randint(1, most_players))]
    return stacks, sorted(prizes, reverse=True)


@pytest.mark.parametrize(
    ("stacks", "prizes", "by_icm", "by_chips"),
    [
        ([5000, 3000, 2000], [500, 300, 200], [384, 327, 289], [400, 320, 280]),
        ([2000, 5000, 3000], [500, 300, 200], [289, 384, 327], [280, 400, 320]),
        ([3, 1], [500, 300, 200], [450, 350], [450, 350]),  # Third place has been paid.
        ([3, 2, 1], [600], [300, 200, 100], [300, 200, 100]),
        ([98, 1, 1], [500, 300, 200], [496, 252, 252], [592, 204, 204]),
        ([7, 7, 7], [60, 40], [34, 33, 33], [34, 33, 33]),
        ([1, 3], [2], [0, 2], [0, 2]),  # The odd chip goes to the larger stack.
        ([5, 4], [0], [0, 0], [0, 0]),
        ([5, 4], [], [0, 0], [0, 0]),
        ([10**14, 1], [10**14 - 1, 1], [10**14 - 2, 2], [10**14 - 1, 1]),
    ],
)
def test_known_deals(stacks, prizes, by_icm, by_chips):
    assert icm_shares(stacks, prizes) == by_icm
    assert chip_shares(stacks, prizes) == by_chips


def test_icm_agrees_with_pokerkit_to_the_chip():
    for seed in range(200):
        stacks, prizes = random_deal(seed, most_players=6, most_prize=10**5)
        expected = calculate_icm(prizes[: len(stacks)], stacks)
        assert icm_shares(stacks, prizes) == pytest.approx(expected, abs=0.999), seed


def test_icm_agrees_with_pokerkit_at_a_full_table():
    stacks, prizes = [700 * seat**2 for seat in range(1, 11)], [4000, 3000, 2000, 1000]
    assert icm_shares(stacks, prizes) == pytest.approx(calculate_icm(prizes, stacks), abs=0.999)


@pytest.mark.parametrize("divide", [icm_shares, chip_shares])
def test_shares_add_up_and_more_chips_never_get_less(divide):
    for seed in range(200):
        stacks, prizes = random_deal(seed, most_players=10, most_prize=10 ** (seed % 14))
        shares = divide(stacks, prizes)
        at_stake = (prizes + [0] * 10)[: len(stacks)]
        assert sum(shares) == sum(at_stake), seed
        assert min(shares) >= at_stake[-1], seed
        for (stack, share), (other, its_share) in permutations(zip(stacks, shares, strict=True), 2):
            assert stack <= other or share >= its_share, seed
