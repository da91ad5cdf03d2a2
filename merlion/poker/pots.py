"""This module turns what was staked into pots, and pots into winnings."""

from merlion.poker.cards import Cards
from merlion.poker.player import HandPlayer
from merlion.poker.showdown import Showdown
from merlion.poker.steps import Pot, PotPart, Result, Share


def settle(
    players: list[HandPlayer], total: int, showdown: Showdown, boards: list[Cards]
) -> Result:
    """Pay out `total`, which counts dead money too. `players` run from the button's left."""
    stacks = {player.seat: player.stack for player in players}
    staked = {player.seat: player.staked for player in players}
    dead_money = total - sum([player.staked for player in players])

    returned = _uncalled_bet(players)
    if returned is not None:
        staked[returned.seat] -= returned.amount
        stacks[returned.seat] += returned.amount

    pots = []
    live = [player.seat for player in players if not player.folded]
    for amount, claimants in layers(staked, live, dead_money):
        pot = _award(amount, claimants, showdown, boards)
        for share in pot.winners:
            stacks[share.seat] += share.amount
        pots.append(pot)
    return Result(returned, tuple(pots), stacks)


def _uncalled_bet(players: list[HandPlayer]) -> Share | None:
    first, second = players[0], 0
    for player in players[1:]:
        if player.staked > first.staked:
            first, second = player, first.staked
        elif player.staked > second:
            second = player.staked
    return Share(first.seat, first.staked - second) if first.staked > second else None


def layers(staked: dict[int, int], live: list[int], dead_money: int) -> list[tuple[int, list[int]]]:
    """Return each pot and the seats that can win it. Only a live player's total closes a pot."""
    pots = []
    paid_below = -dead_money
    levels = sorted({staked[seat] for seat in live})
    for level in levels:
        paid = 0
        for chips in staked.values():
            # Someone may fold with more staked than any live player, where blinds are unequal.
            paid += chips if chips < level or level == levels[-1] else level
        pots.append((paid - paid_below, [seat for seat in live if staked[seat] >= level]))
        paid_below = paid
    return pots


def _award(amount: int, claimants: list[int], showdown: Showdown, boards: list[Cards]) -> Pot:
    """Halve a pot between the boards, and then between high and low. The first gets an odd chip."""
    seats = claimants if len(claimants) == 1 else showdown.standing(claimants)
    if len(claimants) == 1 or (len(seats) == 1 and not showdown.is_known(seats[0])):
        return Pot(amount, (Share(seats[0], amount),), None)
    parts = []
    for number, board in enumerate(boards, start=1):
        chips = amount // len(boards) + (amount % len(boards) if number == 1 else 0)
        winners, high = showdown.best(seats, board, False, number == 1)
        low_winners, low = (
            showdown.best(seats, board, True, False) if showdown.has_low_half else ([], 0)
        )
        low_chips = chips // 2 if low else 0
        parts.append(
            PotPart(chips - low_chips, _split(chips - low_chips, winners), high, False, number)
        )
        if low:
            parts.append(PotPart(low_chips, _split(low_chips, low_winners), low, True, number))
    if len(parts) == 1:
        return Pot(amount, parts[0].winners, parts[0].strength)
    won = dict.fromkeys(seats, 0)
    for part in parts:
        for share in part.winners:
            won[share.seat] += share.amount
    shares = tuple([Share(seat, chips) for seat, chips in won.items() if chips])
    return Pot(amount, shares, parts[0].strength, tuple(parts))


def _split(amount: int, winners: list[int]) -> tuple[Share, ...]:
    each, odd_chips = amount // len(winners), amount % len(winners)
    return tuple([Share(seat, each + (at < odd_chips)) for at, seat in enumerate(winners)])
