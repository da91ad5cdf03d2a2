"""This module turns what was staked into pots, and pots into winnings."""

from collections.abc import Callable, Iterator, Sequence

from merlion.poker.player import HandPlayer
from merlion.poker.steps import Pot, Result, Share

# Given the seats with a claim on a pot, it returns the winners, and their strength if compared.
Judge = Callable[[list[int]], tuple[list[int], int | None]]


def settle(players: Sequence[HandPlayer], total: int, judge: Judge) -> Result:
    """Pay out `total`, which counts dead money too. `players` run from the button's left."""
    stacks = {player.seat: player.stack for player in players}
    staked = {player.seat: player.staked for player in players}
    dead_money = total - sum(staked.values())

    returned = _uncalled_bet(staked)
    if returned:
        staked[returned.seat] -= returned.amount
        stacks[returned.seat] += returned.amount

    pots = []
    live = [player.seat for player in players if not player.folded]
    for amount, claimants in layers(staked, live, dead_money):
        winners, strength = judge(claimants)
        shares = _split(amount, winners)
        for share in shares:
            stacks[share.seat] += share.amount
        pots.append(Pot(amount, shares, strength))
    return Result(returned, tuple(pots), stacks)


def _uncalled_bet(staked: dict[int, int]) -> Share | None:
    *_, second, first = sorted(staked, key=staked.__getitem__)
    excess = staked[first] - staked[second]
    return Share(first, excess) if excess else None


def layers(
    staked: dict[int, int], live: list[int], dead_money: int
) -> Iterator[tuple[int, list[int]]]:
    """Yield each pot and the seats that can win it. Only a live player's total closes a pot."""
    paid_below = -dead_money
    for level in sorted({staked[seat] for seat in live}):
        paid = sum([min(chips, level) for chips in staked.values()])
        yield paid - paid_below, [seat for seat in live if staked[seat] >= level]
        paid_below = paid


def _split(amount: int, winners: list[int]) -> tuple[Share, ...]:
    each, odd_chips = divmod(amount, len(winners))
    return tuple(Share(seat, each + (place < odd_chips)) for place, seat in enumerate(winners))
