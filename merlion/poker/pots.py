"""This module turns what was staked into pots, and pots into winnings."""

from merlion.poker.cards import Cards
from merlion.poker.player import HandPlayer
from merlion.poker.showdown import Showdown
from merlion.poker.steps import Pot, PotPart, Result, Share
from merlion.poker.variants.variant import Variant


def settle(
    players: list[HandPlayer], total: int, showdown: Showdown, boards: list[Cards]
) -> Result:
    """Pay out `total`, which counts dead money too. `players` run from the button's left."""
    stacks = {player.seat: player.stack for player in players}
    highest, most_called = _highest_stake(players)
    uncalled = highest.staked - most_called
    stacks[highest.seat] += uncalled
    returned = Share(highest.seat, uncalled) if uncalled else None

    pots = []
    for amount, claimants in _side_pots(players, total - uncalled, most_called):
        pot = _award(amount, claimants, showdown, boards)
        for share in pot.winners:
            stacks[share.seat] += share.amount
        pots.append(pot)
    return Result(returned, tuple(pots), stacks)


def settle_face_up(variant: Variant, players: dict[int, HandPlayer], board: Cards) -> Result:
    """Pay out what has been staked, with every live hand compared on this board."""
    total = sum([player.staked for player in players.values()])
    return settle(list(players.values()), total, Showdown(variant, players), [board])


def _highest_stake(players: list[HandPlayer]) -> tuple[HandPlayer, int]:
    """Return the player who staked most, and how much of that was called."""
    first, second = players[0], 0
    for player in players[1:]:
        if player.staked > first.staked:
            first, second = player, first.staked
        elif player.staked > second:
            second = player.staked
    return first, second


def _side_pots(
    players: list[HandPlayer], total: int, most_called: int
) -> list[tuple[int, list[int]]]:
    """Return each pot, from the main pot up, and the seats that can win it.

    Only a live player's total closes a pot. The main pot takes any dead money, and the last takes
    all that is left, since someone may fold with the most staked where blinds are unequal.
    """
    pots: list[tuple[int, list[int]]] = []
    claimants = [player for player in players if not player.folded]
    while True:
        seats = [player.seat for player in claimants]
        level = min([player.staked for player in claimants])
        claimants = [player for player in claimants if min(player.staked, most_called) > level]
        if not claimants:
            return [*pots, (total, seats)]
        above = sum([max(0, min(player.staked, most_called) - level) for player in players])
        pots.append((total - above, seats))
        total = above


def _award(amount: int, claimants: list[int], showdown: Showdown, boards: list[Cards]) -> Pot:
    """Halve a pot between the boards, and then between high and low. The first gets an odd chip."""
    seats = claimants if len(claimants) == 1 else showdown.standing(claimants)
    if len(claimants) == 1 or (len(seats) == 1 and not showdown.is_known(seats[0])):
        return Pot(amount, (Share(seats[0], amount),), None)
    winners, first_high = showdown.best(seats, boards[0], False, True)
    if len(boards) == 1 and not showdown.has_low_half:
        return Pot(amount, _split(amount, winners), first_high)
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
        return Pot(amount, parts[0].winners, first_high)
    won = dict.fromkeys(seats, 0)
    for part in parts:
        for share in part.winners:
            won[share.seat] += share.amount
    shares = tuple([Share(seat, chips) for seat, chips in won.items() if chips])
    return Pot(amount, shares, first_high, tuple(parts))


def _split(amount: int, winners: list[int]) -> tuple[Share, ...]:
    each, odd_chips = amount // len(winners), amount % len(winners)
    return tuple([Share(seat, each + (at < odd_chips)) for at, seat in enumerate(winners)])
