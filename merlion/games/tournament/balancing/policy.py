"""The config's `balancing` key picks a policy, with a quick test of whether it has any work.

A pass looks at every table. The test looks at one, which keeps a hand's cost the same in any field.
"""

from collections.abc import Callable
from functools import partial
from math import ceil
from random import Random

from attrs import frozen

from merlion.games.tournament.balancing.by_seats import balance_by_seats
from merlion.games.tournament.balancing.by_stacks import StackRules, balance_by_stacks
from merlion.games.tournament.balancing.seating import Seating, SeatMove
from merlion.games.tournament.settings import TournamentSettings


@frozen
class Policy:
    """This is one way of balancing tables.

    `needs_balancing` takes a table's size, the field's, and the number of tables not breaking.
    """

    balance: Callable[[Seating, Random], list[SeatMove]]
    needs_balancing: Callable[[int, int, int], bool]


def policy_of(settings: TournamentSettings) -> Policy:
    def is_uneven(at_table: int, players: int, tables: int) -> bool:
        needed = ceil(players / settings.seats)
        return tables != needed or at_table < players // needed

    def is_short(at_table: int, players: int, tables: int) -> bool:
        return tables > 1 and (at_table < settings.min_seats or players <= settings.seats)

    if settings.balancing == "seats":
        return Policy(balance_by_seats, is_uneven)
    least, ratio, wait = settings.min_seats, settings.stack_ratio, settings.wait_seconds
    rules = StackRules(least=least, ratio=ratio, wait_seconds=wait)
    return Policy(partial(balance_by_stacks, rules=rules), is_short)
