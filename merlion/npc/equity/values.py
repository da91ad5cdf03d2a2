"""This module finds the expected value of each action, in chips gained over folding."""

from statistics import fmean

from merlion.npc.equity.showdowns import Sample, rivals_of
from merlion.npc.textbook.table_reading import AGGRESSIVE_MOVES, check_or_fold, is_short_stacked
from merlion.poker import CALL, Action, SeatView

_POT_FRACTIONS = (0.5, 0.9)
# With betting still to come, a hand that only checks or calls wins less than its equity.
_EQUITY_REALISED = 0.85
_MOST_FOLDS = 0.55


def best_action(view: SeatView, showdowns: list[Sample]) -> Action:
    weakest_first = sorted(showdowns, key=lambda showdown: showdown.opposition)
    shares = [showdown.share for showdown in weakest_first]
    values = {} if view.options.is_bring_in else {check_or_fold(view): 0.0}
    values[CALL] = _value_of_calling(view, fmean(shares))
    for action in _raises_to_try(view):
        values[action] = _value_of_raising(view, action.amount, shares)
    return max(values, key=values.__getitem__)


def _raises_to_try(view: SeatView) -> list[Action]:
    options = view.options
    if options.raise_range is None:
        return []
    pot = view.pot + options.call
    totals = [options.price + round(pot * fraction) for fraction in _POT_FRACTIONS]
    if is_short_stacked(view):
        totals = [options.all_in]
    return [options.clipped_raise(total) for total in totals]


def _value_of_calling(view: SeatView, equity: float) -> float:
    options = view.options
    own_total = _own_bet(view) + options.call
    uncontested = sum(max(0, player.bet - own_total) for player in view.players)
    is_last_bet = _is_last_round(view) or own_total == options.all_in or not options.raise_range
    realised = equity * (1 if is_last_bet else _EQUITY_REALISED)
    return realised * (view.pot - uncontested + options.call) - options.call


def _value_of_raising(view: SeatView, total: int, shares: list[float]) -> float:
    """Return the expected value of a raise to `total`.

    The weakest opposing hands fold, the more so to a large bet. One opponent calls otherwise.
    """
    rivals = rivals_of(view)
    caller = max(rivals, key=lambda player: player.bet + player.stack)
    total = min(total, caller.bet + caller.stack)
    cost, extra = total - _own_bet(view), total - view.options.price

    each_folds = min(_MOST_FOLDS, extra / (view.pot + view.options.call + extra))
    bets = sum(a.street == view.street and a.move in AGGRESSIVE_MOVES for a in view.actions)
    folds = (each_folds * 0.5**bets) ** len(rivals) if all(p.stack for p in rivals) else 0
    equity = fmean(shares[int(folds * len(shares)) :])
    is_last_bet = _is_last_round(view) or total == view.options.all_in
    realised = equity * (1 if is_last_bet else (1 + _EQUITY_REALISED) / 2)
    when_called = realised * (view.pot + cost + total - caller.bet) - cost
    return folds * view.pot + (1 - folds) * when_called


def _is_last_round(view: SeatView) -> bool:
    return view.street == len(view.variant.rounds) - 1


def _own_bet(view: SeatView) -> int:
    return next(player.bet for player in view.players if player.seat == view.seat)
