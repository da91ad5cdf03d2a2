"""The commands that a run takes once a player is in it, or watching."""

from merlion.games.ports import Player
from merlion.games.tournament.hall_table import HallTable
from merlion.games.tournament.run import Run
from merlion.protocol import commands as c
from merlion.protocol.errors import Code, Refusal
from merlion.protocol.plain_text import quoted
from merlion.protocol.replies import GameReply, Left, Reply, TableReply
from merlion.protocol.rows import GameState


def leave(run: Run, player: Player, *, is_confirmed: bool) -> Left:
    entrant = run.field.people.get(player.id)
    if entrant is None or not entrant.is_in:
        raise Refusal(Code.NOT_ALLOWED, f"You are not in {run.name}.")
    if run.is_ending:
        raise Refusal(Code.NOT_ALLOWED, f"{run.name} is over.")
    if run.state == GameState.REGISTERING:
        run.unregister(player.id)
        return Left(game=run.settings.id, run=run.number, after_hand=False)
    if not is_confirmed:
        message = f"Leaving forfeits your stack. To do it, send 'leave {run.settings.id} confirm'."
        raise Refusal(Code.NOT_ALLOWED, message)
    after_hand = entrant.table is not None and entrant.table.table.is_dealt_in(entrant.seat)
    run.director.withdraw(entrant)
    return Left(game=run.settings.id, run=run.number, after_hand=after_hand)


def watch(run: Run, player: Player, command: c.Watch) -> GameReply:
    table = None if command.table is None else find_table(run, command.table)
    if command.table is not None and table is None:
        raise Refusal(Code.NOT_FOUND, f"{run.name} has no table {quoted(command.table)}.")
    followed = None
    if command.player is not None:
        followed = run.field.by_name.get(command.player.strip().casefold())
        if followed is None or not followed.is_in:
            raise Refusal(
                Code.NOT_FOUND, f"Nobody called {quoted(command.player)} is in {run.name}."
            )
    run.rail.watch(player.id, table, followed)
    if run.is_in_play:
        run.director.breaks.tell_level(player.id)
    return GameReply(game=run.settings.id, run=run.number)


def find_table(run: Run, name: str) -> HallTable | None:
    """By its id, or its number alone."""
    number = name.strip().casefold().removeprefix(f"{run.name.casefold()}/")
    return run.director.hall.tables.get(int(number)) if number.isdecimal() else None


def at_table(run: Run, table: HallTable, player: Player, command: c.TableCommand) -> Reply:
    entrant = run.field.people.get(player.id)
    seated = entrant if entrant and entrant.table is table else None
    match command:
        case c.Say():
            table.table.say(player.name, command.text)
        case c.Look() if seated:
            table.table.brief(seated.seat)
        case c.Look():
            table.table.brief_watcher(player.id)
        case _ if seated is None:
            raise Refusal(Code.NOT_ALLOWED, f"You have no seat at {table.id}.")
        case c.BettingCommand() if seated:
            table.table.answer(seated.seat, command)
        case _:
            raise Refusal(Code.NOT_ALLOWED, "A tournament stack cannot be topped up.")
    return TableReply(**table.table.address)


def set_away(run: Run, player: Player, *, is_away: bool) -> GameReply:
    """It needs no table, since someone on the waiting list can be away too."""
    entrant = run.field.people.get(player.id)
    if entrant is None or not entrant.is_in or run.state != GameState.RUNNING:
        raise Refusal(Code.NOT_ALLOWED, f"You are not playing in {run.name}.")
    if entrant.seat.is_leaving or run.is_ending:
        raise Refusal(Code.NOT_ALLOWED, f"Your part in {run.name} is over.")
    run.director.attendance.set_away(entrant, is_away)
    return GameReply(game=run.settings.id, run=run.number)
