"""Keeping a run of the league across a restart."""

from collections.abc import Iterable
from math import inf
from typing import TYPE_CHECKING

from msgspec.structs import replace

from merlion.games.league.ladder import Member
from merlion.games.occupants import saved_identity
from merlion.history.saved import Progress, SavedPlayer

if TYPE_CHECKING:
    from merlion.games.league.run import LeagueRun


def saved_player(member: Member) -> SavedPlayer:
    waited = member.hands_without_big_blind
    return replace(
        saved_identity(member.occupant),
        score=member.saved_score,
        hands=member.saved_hands,
        hands_without_big_blind=None if waited == inf else int(waited),
        bank_seconds=member.bank_seconds,
        is_away=not member.wants_hands,
        is_leaving=not member.has_joined,
    )


def progress_of(run: "LeagueRun", members: Iterable[Member] = ()) -> Progress:
    state = replace(run.saved_state(), tables_made=run.tables_made)
    return Progress(run.settings.id, run.number, state, tuple(map(saved_player, members)))


def restore(member: Member, row: SavedPlayer) -> None:
    member.score = member.saved_score = row.score
    member.hands = member.saved_hands = row.hands
    if row.hands_without_big_blind is not None:
        member.hands_without_big_blind = row.hands_without_big_blind
    member.bank_seconds = row.bank_seconds
    member.has_joined, member.is_connected = not row.is_leaving, row.player is None
