"""This module compares the end of a replayed hand with what its file records."""

from collections.abc import Iterable, Sequence
from typing import cast

from attrs import frozen

from merlion.history.replay.script import RecordedResult
from merlion.history.replay.units import Amount, Units, simplified
from merlion.poker import Hand, Result


@frozen
class Outcome:
    """This is how a hand ended, in its file's units, from p1 on, and after any `rake`.

    `finishing_stacks` is None if any stack is unknown. `mismatch` says how the file disagrees.
    """

    finishing_stacks: list[Amount] | None
    net: list[Amount]
    rake: Amount = 0
    mismatch: str | None = None

    def __str__(self) -> str:
        stacks = self.finishing_stacks
        words = f"nets {_listed(self.net)}" if stacks is None else f"ends on {_listed(stacks)}"
        return f"{words}, after a rake of {self.rake}" if self.rake else words


def outcome_of(hand: Hand, recorded: RecordedResult, units: Units) -> Outcome:
    """Judge a finished hand.

    A file that pays only the winners less than the engine does has a rake, if its `winnings` are
    less by just as much.
    """
    result = cast(Result, hand.result)
    net = [units.amount(result.stacks[s] - stack) for s, stack in hand.starting_stacks.items()]
    # Some files split a pot into fractions of a chip. Those agree with either whole neighbour.
    slack = units.amount(max(1, sum(len(pot.winners) > 1 for pot in result.pots)))

    rakes = _rakes(hand, recorded.winnings, units, slack)
    if rakes and sum(rakes) > 0:
        after_rake = [simplified(gain - rake) for gain, rake in zip(net, rakes, strict=True)]
        if _has_recorded_stacks(after_rake, recorded, slack):
            return Outcome(_stacks(after_rake, recorded), after_rake, simplified(sum(rakes)))

    outcome = Outcome(_stacks(net, recorded), net)
    if not _has_recorded_stacks(net, recorded, slack):
        theirs = _listed(recorded.finishing_stacks or ())
    elif rakes is None and not _can_compare_stacks(recorded):
        theirs = f"winnings of {_listed(recorded.winnings or ())}"
    else:
        return outcome
    return Outcome(outcome.finishing_stacks, net, 0, f"{outcome}, but records {theirs}")


def _rakes(
    hand: Hand, winnings: Sequence[Amount] | None, units: Units, slack: Amount
) -> list[Amount] | None:
    """Return how much less than the engine `winnings` give each seat, or None if that is no rake.

    The list is empty where the file has no winnings.
    """
    if not winnings or not any(winnings):
        return []
    result = cast(Result, hand.result)
    shares = [share for pot in result.pots for share in pot.winners]
    # Some writers count an uncalled bet as won.
    for paid in (shares, [*shares, result.returned] if result.returned else shares):
        won = [
            units.amount(sum(share.amount for share in paid if share.seat == seat))
            for seat in hand.starting_stacks
        ]
        pairs = list(zip(won, winnings, strict=True))
        if all(0 < theirs < ours + slack if ours else not theirs for ours, theirs in pairs):
            return [ours - theirs for ours, theirs in pairs]
    return None


def _stacks(net: list[Amount], recorded: RecordedResult) -> list[Amount] | None:
    known = [stack for stack in recorded.starting_stacks if stack is not None]
    if len(known) < len(net):
        return None
    return [simplified(stack + gain) for stack, gain in zip(known, net, strict=True)]


def _can_compare_stacks(recorded: RecordedResult) -> bool:
    stacks = recorded.finishing_stacks
    return stacks is not None and None not in [*stacks, *recorded.starting_stacks]


def _has_recorded_stacks(net: list[Amount], recorded: RecordedResult, slack: Amount) -> bool:
    """True unless a stack that the file knows at both ends has changed by some other amount."""
    rows = zip(recorded.starting_stacks, net, recorded.finishing_stacks or (), strict=False)
    return all(
        start is None or finish is None or -slack < start + gain - finish < slack
        for start, gain, finish in rows
    )


def _listed(amounts: Iterable[Amount | None]) -> str:
    return f"[{', '.join('inf' if each is None else str(each) for each in amounts)}]"
