"""This module works out a player's statistics from their hands."""

from attrs import astuple, frozen

from merlion.history.record import HandRecord
from merlion.poker import Move, Street
from merlion.protocol.replies import Statistics


@frozen
class Tally:
    """These are counts over some hands. They are stored, so add a field only with a default.

    Bets, raises and calls are those after the first street. Nobody chooses to enter `bomb_pots`.
    """

    hands: int = 0
    big_blinds: float = 0
    entered: int = 0
    raised_first_street: int = 0
    bets_and_raises: int = 0
    calls: int = 0
    showdowns: int = 0
    showdowns_won: int = 0
    bomb_pots: int = 0

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(*(a + b for a, b in zip(astuple(self), astuple(other), strict=True)))


def tally_of(record: HandRecord, player: int) -> Tally:
    own = next(row for row in record.seats if row.player == player)
    chosen = record.actions[1:] if record.bring_in_action else record.actions
    moves = [(action.street, action.move) for action in chosen if action.seat == own.seat]
    before = [move for street, move in moves if street == Street.PREFLOP]
    after = [move for street, move in moves if street != Street.PREFLOP]
    is_showdown = bool(record.shown) and Move.FOLD not in before + after
    has_won = any(
        share.seat == own.seat for pot in record.pots if pot.strength for share in pot.winners
    )
    has_raised = Move.RAISE in before or Move.BET in before
    return Tally(
        hands=1,
        big_blinds=(own.finishing_stack - own.starting_stack) / record.blinds[1],
        entered=int(has_raised or Move.CALL in before),
        raised_first_street=int(has_raised),
        bets_and_raises=after.count(Move.BET) + after.count(Move.RAISE),
        calls=after.count(Move.CALL),
        showdowns=int(is_showdown),
        showdowns_won=int(is_showdown and has_won),
        bomb_pots=int(record.bomb_pot),
    )


def statistics_of(name: str, game: str | None, tally: Tally) -> Statistics:
    def ratio(part: float, whole: int, scale: int = 100) -> float | None:
        return round(scale * part / whole, 2) if whole else None

    return Statistics(
        name=name,
        game=game,
        hands=tally.hands,
        bb_per_100=ratio(tally.big_blinds, tally.hands),
        vpip=ratio(tally.entered, tally.hands - tally.bomb_pots),
        pfr=ratio(tally.raised_first_street, tally.hands - tally.bomb_pots),
        aggression=ratio(tally.bets_and_raises, tally.calls, scale=1),
        showdowns=tally.showdowns,
        showdowns_won=tally.showdowns_won,
    )
