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
    is_betting = isinstance(command, c.BettingCommand)
    if command.table is not None:
        return _named_table(command.table, where, is_betting=is_betting)
    if isinstance(command, c.BettingCommand):
        if tables_meant := _tables_bet_at(command, where, open_turns):
            return _only_table([where.seated[table] for table in tables_meant])
        if len(where.seated) > 1:
            raise Refusal(Code.ILLEGAL_ACTION, "It is not your turn at any table.")
    # Someone who plays at one table and watches another means the one that they play at.
    tables = where.seated if isinstance(command, c.SeatCommand) else where.seated or where.watching
    if not tables and where.joined:
        raise Refusal(Code.NOT_ALLOWED, "You are waiting for a seat.")
    if not tables:
        raise Refusal(Code.NOT_ALLOWED, "You have no seat. 'join GAME' takes one.")
    return _only_table(tables.values())


def _tables_bet_at(
    command: c.BettingCommand, where: Whereabouts, open_turns: Sequence[YourTurn]
) -> list[str]:
    if command.turn is not None:
        tables = [turn.table for turn in open_turns if turn.turn == command.turn]
    elif command.hand is not None:
        tables = [table for table, hand in where.hands.items() if hand == command.hand]
    else:
        return [turn.table for turn in open_turns]
    if not tables:
        raise Refusal(
            Code.STALE_TURN, f"That {'hand' if command.turn is None else 'turn'} is over."
        )
    return tables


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


def _named_table(name: str, where: Whereabouts, *, is_betting: bool) -> Address:
    """By its id, or by its game or run, which saves typing a tournament table's."""
    for address in (*where.seated.values(), *where.watching.values()):
        names = (address["table"], address["game"], f"{address['game']}:{address['run']}")
        if name.strip().casefold() in map(str.casefold, names):
            return address
    if is_betting and "/" in name and name.partition(":")[0] in where.joined:
        raise Refusal(Code.STALE_TURN, "You have left that table.")
    raise Refusal(Code.NOT_FOUND, f"You are not at a table {quoted(name)}.")


def _only_table(tables: Collection[Address]) -> Address:
    if len(tables) > 1:
        choices = " or ".join(f"@{address['table']}" for address in tables)
        raise Refusal(Code.BAD_COMMAND, f"Which table? End the command with {choices}.")
    return next(iter(tables))
