"""Working out which table or game a command means."""

from collections.abc import Collection, Sequence

from merlion.lobby.switchboard import Whereabouts
from merlion.protocol import commands as c
from merlion.protocol.errors import Code, Refusal
from merlion.protocol.events import YourTurn
from merlion.protocol.plain_text import quoted
from merlion.protocol.rows import Address


def table_meant(
    command: c.TableCommand, where: Whereabouts, open_turns: Sequence[YourTurn]
) -> Address:
    if command.table is not None:
        return _named_table(command.table, where)
    if isinstance(command, c.BettingCommand):
        meant = [
            t
            for t in open_turns
            if command.turn in (None, t.turn) and command.hand in (None, t.hand)
        ]
        if meant:
            return _only_table([where.seated[turn.table] for turn in meant])
        if command.turn is not None:
            raise Refusal(Code.STALE_TURN, "That turn is over.")
        if len(where.seated) != 1 and command.hand is not None:
            raise Refusal(Code.STALE_TURN, "You have no turn in that hand.")
        if len(where.seated) > 1:
            raise Refusal(Code.ILLEGAL_ACTION, "It is not your turn at any table.")
    # Someone who plays at one table and watches another means the one that they play at.
    tables = where.seated if isinstance(command, c.SeatCommand) else where.seated or where.watching
    if not tables and where.joined:
        raise Refusal(Code.NOT_ALLOWED, "You have no seat yet. 'watch GAME' shows the play.")
    if not tables:
        raise Refusal(Code.NOT_ALLOWED, "You have no seat. 'join GAME' takes one.")
    return _only_table(tables.values())


def game_without_table(command: c.TableCommand, where: Whereabouts) -> str | None:
    """The game that a player means, if they are in it but between its tables."""
    at_tables = {address["game"] for address in where.seated.values()}
    games = [game for game in where.joined if game not in at_tables]
    if command.table is not None:
        return next((game for game in games if game.casefold() == command.table.casefold()), None)
    return games[0] if len(games) == 1 and not at_tables else None


def game_meant(command: c.GameCommand, where: Whereabouts) -> str:
    if command.game is not None:
        return command.game
    if isinstance(command, c.Unwatch):
        verb, games = "watching", where.followed
    else:
        verb, games = "in", where.joined
    if not games:
        raise Refusal(Code.NOT_ALLOWED, f"You are not {verb} any game.")
    if len(games) > 1:
        raise Refusal(Code.BAD_COMMAND, f"You are {verb} {', '.join(games)}. Name one of them.")
    return games[0]


def _named_table(name: str, where: Whereabouts) -> Address:
    """By its id, or by its game or run, which saves typing a tournament table's."""
    for address in (*where.seated.values(), *where.watching.values()):
        names = (address["table"], address["game"], f"{address['game']}:{address['run']}")
        if name.strip().casefold() in map(str.casefold, names):
            return address
    raise Refusal(Code.NOT_FOUND, f"You are not at a table {quoted(name)}.")


def _only_table(tables: Collection[Address]) -> Address:
    if len(tables) > 1:
        choices = " or ".join(f"@{address['table']}" for address in tables)
        raise Refusal(Code.BAD_COMMAND, f"Which table? End the command with {choices}.")
    return next(iter(tables))
