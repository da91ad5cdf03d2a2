"""A run of the league as the lobby lists it, ranks it and stores it."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from merlion.games.farewells import farewells_for
from merlion.games.league.ladder import Member
from merlion.history.result import Finish, RunResult, StoredPage
from merlion.protocol.commands import Standings
from merlion.protocol.events import GameFinished
from merlion.protocol.replies import LeagueStandings
from merlion.protocol.rows import GameState, LeagueRow, LeagueStandingRow, iso_time

if TYPE_CHECKING:
    from merlion.games.league.run import LeagueRun

KIND = "fastfold"


def summary(run: "LeagueRun") -> LeagueRow:
    settings = run.settings
    return LeagueRow(
        id=settings.id,
        run=run.number,
        kind=KIND,
        state=run.shown_state,
        players=len(run.pool) if run.state == GameState.RUNNING else len(run.ladder),
        variant=settings.variant,
        seats=settings.seats,
        blinds=settings.blinds,
        ante=0,
        registered_only=settings.registered_only,
        duration_seconds=settings.duration_seconds,
        min_hands=settings.min_hands,
        start=settings.start.trigger,
        starts_at=run.start_time,
        ends_at=None if run.ends_at is None else iso_time(run.ends_at),
    )


def live_standings(run: "LeagueRun", viewer: int | None, query: Standings) -> LeagueStandings:
    own, found = run.people.get(viewer or 0), run.ladder.find(query.wanted)
    seconds_left = (
        None if run.ends_at is None else round(max(0, run.ends_at - run.clock.wall_time()), 1)
    )
    return LeagueStandings(
        game=run.settings.id,
        run=run.number,
        state=run.shown_state,
        total=len(run.ladder),
        standings=tuple(_row(_finish(run, member)) for member in found[query.rows]),
        found=len(found),
        place=run.ladder.place(own) if own else None,
        own=_row(_finish(run, own)) if own else None,
        seconds_left=seconds_left,
    )


def stored_standings(page: StoredPage) -> LeagueStandings:
    result = page.result
    return LeagueStandings(
        game=result.game,
        run=result.run,
        state=result.state,
        total=result.players,
        found=page.found,
        standings=tuple(map(_row, result.finishes)),
        place=page.own.place if page.own else None,
        own=_row(page.own) if page.own else None,
        seconds_left=None,
    )


def result_of(run: "LeagueRun") -> RunResult:
    now = run.clock.wall_time()
    return RunResult(
        game=run.settings.id,
        run=run.number,
        kind=KIND,
        state=GameState.FINISHED,
        started_at=run.starts_at or now,
        finished_at=now,
        kept_until=run.kept_until,
        players=len(run.ladder),
        blinds=run.settings.blinds,
        finishes=tuple(_finish(run, member) for member in run.ladder),
    )


def farewells(run: "LeagueRun", result: RunResult) -> Iterator[tuple[int, GameFinished]]:
    return farewells_for([*run.people, *run.gallery.watchers], result, _row)


def _finish(run: "LeagueRun", member: Member) -> Finish:
    return Finish(
        place=run.ladder.place(member),
        name=member.occupant.name,
        player=member.occupant.player,
        npc=member.occupant.is_marked_npc,
        score=member.score,
        hands=member.hands,
    )


def _row(finish: Finish) -> LeagueStandingRow:
    return LeagueStandingRow(
        place=finish.place, name=finish.name, npc=finish.npc, score=finish.score, hands=finish.hands
    )
