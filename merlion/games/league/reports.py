"""A league's rows in the list of games, and its pages of standings, are made here."""

from merlion.games.league.run import LeagueRun
from merlion.history.result import StoredPage
from merlion.protocol.commands import Standings
from merlion.protocol.replies import LeagueStandings
from merlion.protocol.rows import GameState, LeagueRow, iso_time

_row = LeagueRun.final_row


def summary(run: LeagueRun) -> LeagueRow:
    settings = run.settings
    return LeagueRow(
        id=settings.id,
        run=run.number,
        kind=run.kind,
        state=run.shown_state,
        players=len(run.pool if run.unpaused_state == GameState.RUNNING else run.leaderboard),
        names=() if run.result else run.pool.names.listed,
        **settings.row_fields,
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


def live_standings(run: LeagueRun, viewer: int | None, query: Standings) -> LeagueStandings:
    board = run.leaderboard
    own, found = run.people.get(viewer or 0), board.find(query.wanted)
    seconds_left = (
        None if run.ends_at is None else round(max(0, run.ends_at - run.clock.wall_time()), 1)
    )
    return LeagueStandings(
        game=run.settings.id,
        run=run.number,
        state=run.shown_state,
        total=len(board),
        standings=tuple(_row(board.finish(member)) for member in found[query.rows]),
        found=len(found),
        place=board.place(own) if own else None,
        own=_row(board.finish(own)) if own else None,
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
