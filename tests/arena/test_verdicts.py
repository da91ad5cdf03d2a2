"""What a match may conclude with three or more players, and after an early end."""

from collections import ChainMap, Counter
from itertools import permutations

import pytest

from merlion.arena import report
from merlion.arena.npc_player import NpcPlayer
from merlion.arena.plan import MatchPlan
from merlion.arena.scores import Scores
from merlion.arena.seat_orders import seat_orders
from merlion.poker import CALL, FOLD, raise_to
from merlion.table import dealer
from tests.support.matches import hands_of, npc_match, play_match

SCRIPTS = {}


@pytest.fixture(autouse=True)
def _scripts_are_strategies(monkeypatch):
    monkeypatch.setattr(dealer, "STRATEGIES", ChainMap(SCRIPTS, dealer.STRATEGIES))


def folds(view, rng):
    return FOLD


def calls(view, rng):
    return CALL


def steals(view, rng):
    """Raise a pot that nobody has raised, and otherwise fold."""
    return raise_to(200) if view.pot == 150 else FOLD


class Scripted(NpcPlayer):
    """Plays by a function, and crashes at the decision numbered `crashes_at`."""

    def __init__(self, strategy, crashes_at=None):
        super().__init__(strategy.__name__, "caller")
        self._decisions = 0

        def decide(view, rng):
            self._decisions += 1
            if self._decisions == crashes_at:
                self._control.disqualify(self, "crashed.")
            return strategy(view, rng)

        self._strategy = f"scripted-{id(self)}"
        SCRIPTS[self._strategy] = decide

    def enter(self, control):
        self._control = control
        return super().enter(control)


def textbook():
    return NpcPlayer("npc:textbook", "textbook")


def intervals(match):
    players = report.as_object(match)["players"]
    return {player[key] for player in players for key in ("ci95", "adjusted_ci95")}


def text(match):
    return "\n".join(report.as_lines(match))


@pytest.mark.parametrize("players", range(2, 11))
def test_each_player_has_each_seat_beside_each_neighbour_equally_often(players):
    orders = seat_orders(players)
    met = Counter((seat, o[seat - 1], o[seat]) for o in orders for seat in range(players))
    assert len(met) == players * players * (players - 1)
    assert len(set(met.values())) == 1
    assert len(set(orders)) == len(orders)


@pytest.mark.parametrize("players", [2, 3, 4])
def test_up_to_four_players_sit_in_every_order(players):
    assert sorted(seat_orders(players)) == list(permutations(range(players)))


@pytest.mark.parametrize("players", range(2, 11))
def test_the_first_orders_turn_that_of_the_command_line(players):
    for turn, order in enumerate(seat_orders(players)[:players]):
        assert all(order[(player + turn) % players] == player for player in range(players))


@pytest.mark.parametrize("players", [3, 4, 5, 6])
def test_copies_tie_in_duplicate_wherever_a_folder_sits(players):
    bots = [*(Scripted(steals) for _ in range(players - 1)), Scripted(folds)]
    match = play_match(bots, deals=2, is_duplicate=True)
    *copies, folder = match.scores.totals()
    assert (match.fault, match.scores.whole_deals) == (None, 2)
    assert len(set(copies)) == 1
    assert folder < 0
    assert ("seat orders" in text(match)) == (players > 4)


def test_a_report_says_when_the_neighbours_never_changed():
    assert "this seating only" in text(npc_match(*["caller"] * 3, deals=3))
    assert report.as_object(npc_match(*["caller"] * 2, deals=3))["notes"] == []


@pytest.mark.parametrize("is_duplicate", [False, True])
@pytest.mark.parametrize("crashes_at", [700, 1500])
def test_an_early_end_counts_only_the_first_deals(crashes_at, is_duplicate):
    options = {"deals": 250 if is_duplicate else 500, "is_duplicate": is_duplicate}
    counted = []
    bots = [Scripted(calls, crashes_at), textbook()]
    match = play_match(bots, tables=40, on_hand=counted.append, **options)
    result = report.as_object(match)
    assert result["hands"] == len(counted) > 30
    assert f"Finished hands left out: {result['hands_left_out']}." in text(match)
    whole = hands_of("caller", "textbook", **options)[: len(counted)]
    assert [(h.id, h.seats) for h in counted] == [(h.id, h.seats) for h in whole]
    won = sum(
        row.finishing_stack - row.starting_stack
        for hand in whole
        for row in hand.seats
        if row.name == "caller"
    )
    assert result["players"][0]["chips"] == won
    assert all(intervals(match))


def test_a_crash_while_only_the_short_hands_are_over_gives_no_interval():
    match = play_match([Scripted(calls, 300), textbook()], deals=1000, tables=200)
    assert match.scores.hands < match.hands_left_out
    assert intervals(match) == {None}


def test_an_early_end_whose_deals_were_all_alike_gives_no_interval():
    plan = MatchPlan(game=npc_match("caller", "caller", deals=1).plan.game, deals=100, seed=1)
    scores, (hand,) = Scores(plan), hands_of("caller", "caller", deals=1)
    for deal in range(50):
        scores.add(deal, 0, hand)
    assert (scores.rate(0).margin, scores.adjusted_rate(0).margin) == (None, None)


def test_three_in_duplicate_get_no_interval_until_every_order_is_played():
    bots = [Scripted(steals), Scripted(steals), Scripted(folds, crashes_at=100)]
    match = play_match(bots, deals=40, is_duplicate=True)
    assert intervals(match) == {None}
    assert "of 6. The seating may favour a player" in text(match)
