"""A final-table deal divides the prizes that are left, by ICM or by chips.

`stacks` are above 0, in any order, and `prizes` fall from first place. The shares come in the order
of the stacks, and add up to the prizes of as many places as there are stacks.
"""

from collections.abc import Sequence

from merlion.games.tournament.payouts import shares_by_chips

# Chances are whole numbers out of this, since floats would lose chips from the largest pools.
_CERTAIN = 10**30


def icm_shares(stacks: Sequence[int], prizes: Sequence[int]) -> list[int]:
    """Return what each stack is worth by the Independent Chip Model, to the nearest chips."""
    prizes = prizes[: len(stacks)]
    values = _expected_prizes(stacks, prizes)
    shares = [value // _CERTAIN for value in values]
    nearest_first = sorted(
        range(len(stacks)), key=lambda player: (-(values[player] % _CERTAIN), -stacks[player])
    )
    for player in nearest_first[: sum(prizes) - sum(shares)]:
        shares[player] += 1
    return shares


def _expected_prizes(stacks: Sequence[int], prizes: Sequence[int]) -> list[int]:
    """Return each player's mean prize, times `_CERTAIN`. Each place in turn is drawn by chips.

    Only who is left matters for a place, so ten players make 1,024 cases, not 10! orders.
    """
    values = [0] * len(stacks)
    chances = {frozenset(range(len(stacks))): _CERTAIN}
    for prize in prizes:
        next_chances: dict[frozenset[int], int] = {}
        for unplaced, chance in chances.items():
            chips = sum(stacks[player] for player in unplaced)
            for player in unplaced:
                takes_place = chance * stacks[player] // chips
                values[player] += takes_place * prize
                others = unplaced - {player}
                next_chances[others] = next_chances.get(others, 0) + takes_place
        chances = next_chances
    return values


def chip_shares(stacks: Sequence[int], prizes: Sequence[int]) -> list[int]:
    """Give each player the prize for the next one out, and divide the rest by chips.

    As in any chip chop, a large lead can be worth more than first prize.
    """
    players = len(stacks)
    least = prizes[players - 1] if len(prizes) >= players else 0
    rest = sum(prizes[:players]) - least * players
    largest_first = sorted(range(players), key=lambda player: -stacks[player])
    shares = shares_by_chips(rest, [stacks[player] for player in largest_first])
    return [least + shares[largest_first.index(player)] for player in range(players)]
