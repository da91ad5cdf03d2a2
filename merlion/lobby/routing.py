"""These functions work out which table or game a command means."""

from collections.abc import Collection, Sequence

from merlion.lobby.event_router import PlayerLocation
from merlion.lobby.game_directory import GameDirectory
from merlion.protocol import commands as c
from merlion.protocol.errors import Code, Refusal
from merlion.protocol.events import YourTurn
from merlion.protocol.plain_text import quoted
from merlion.protocol.rows import Address, CashRow, GameState, RunRow

_BEFORE_THE_START = (GameState.ANNOUNCED, GameState.REGISTERING)


def table_meant(
    command: c.TableCommand, location: PlayerLocation, open_turns: Sequence[YourTurn]
) -> Address:
    is_betting = isinstance(command, c.BettingCommand)
    if command.table is not None:
        return _named_table(command.table, location, is_betting=is_betting)
    if isinstance(command, c.BettingCommand):
        if tables_meant := _tables_bet_at(command, location, open_turns):
            return location.seated[_only(tables_meant)]
        if len(location.seated) > 1:
            raise Refusal(Code.ILLEGAL_ACTION, "It is not your turn at any table.")
    # Someone who plays at one table and watches another means the one that they play at.
    tables = (
        location.seated
        if isinstance(command, c.SeatCommand)
        else location.seated or location.watching
    )
    if not tables and location.joined:
        raise Refusal(Code.NOT_ALLOWED, "You are waiting for a seat.")
    if not tables:
        raise Refusal(Code.NOT_ALLOWED, "You have no seat.", hint="'join GAME' takes one.")
    return tables[_only(tables)]


def _tables_bet_at(
    command: c.BettingCommand, location: PlayerLocation, open_turns: Sequence[YourTurn]
) -> list[str]:
    if command.turn is not None:
        tables = [turn.table for turn in open_turns if turn.turn == command.turn]
    elif command.hand is not None:
        tables = [table for table, hand in location.hands.items() if hand == command.hand]
    else:
        return [turn.table for turn in open_turns]
    if not tables:
        what = "hand" if command.turn is None else "turn"
        raise Refusal(Code.STALE_TURN, f"That {what} is over.")
    return tables


async def game_without_table(
    command: c.SeatCommand,
    location: PlayerLocation,
    open_turns: Sequence[YourTurn],
    games: GameDirectory,
    player: int,
) -> str | None:
    """Return the game that a command means if the player may be between tables, or else None."""
    if command.table is not None:
        name = command.table.strip().casefold()
        is_seated = any(name in _names_of(address) for address in location.seated.values())
        named = [game for game in location.joined if game.casefold() == name.partition(":")[0]]
        return named[0] if named and not is_seated and "/" not in name else None

    is_bare_fold = isinstance(command, c.Fold) and (command.hand, command.turn) == (None, None)
    if isinstance(command, c.AddOn | c.MakeDeal):
        tournaments = [game.id for game in games.all_of(location.joined) if game.structure]
        return _only(tournaments) if tournaments else None
    if location.seated and not is_bare_fold and not isinstance(command, c.SitOut | c.Back):
        return None
    meant = list(games.all_of(location.joined))
    if is_bare_fold and location.seated:
        meant = [game for game in meant if game.allows_early_folds]
    names = [game.id for game in meant if await game.is_playing(player)]
    if names and is_bare_fold and location.seated:
        # A league hand can be folded at any time, so it is always among those that could be meant.
        names = list(dict.fromkeys([*names, *(turn.game for turn in open_turns)]))
    return _only(names) if names else None


def awaited_run_meant(
    command: c.Say, location: PlayerLocation, games: GameDirectory
) -> RunRow | None:
    """Return the run that a line of chat is for, unless it may be for a table or nothing awaits."""
    name = None if command.table is None else command.table.strip().casefold()
    tables = (*location.seated.values(), *location.watching.values())
    if any(name is None or name in _names_of(address) for address in tables):
        return None
    awaited = {
        run.name: run
        for run in (*location.runs, *location.followed_runs)
        if name in (None, run.game.casefold(), run.name.casefold())
        for row in games[run.game].summaries()
        if row.run == run.run and row.state in _BEFORE_THE_START and not isinstance(row, CashRow)
    }
    return awaited[_only(awaited)] if awaited else None


def game_meant(command: c.GameCommand, location: PlayerLocation) -> str:
    if command.game is not None:
        return command.game
    if isinstance(command, c.Unwatch):
        verb, games = "watching", location.followed
    else:
        verb, games = "in", location.joined
    if not games:
        raise Refusal(Code.NOT_ALLOWED, f"You are not {verb} any game.")
    if len(games) > 1:
        raise Refusal(
            Code.BAD_COMMAND, f"You are {verb} {', '.join(games)}.", hint="Name one of them."
        )
    return games[0]


def _named_table(name: str, location: PlayerLocation, *, is_betting: bool) -> Address:
    for address in (*location.seated.values(), *location.watching.values()):
        if name.strip().casefold() in _names_of(address):
            return address
    if is_betting and "/" in name:
        raise Refusal(Code.STALE_TURN, "You have left that table.")
    raise Refusal(Code.NOT_FOUND, f"You are not at a table {quoted(name)}.")


def _names_of(address: Address) -> list[str]:
    """Return a table's names. Its game or run will do, to save typing a tournament table's id."""
    names = (address["table"], address["game"], f"{address['game']}:{address['run']}")
    return [name.casefold() for name in names]


def _only(names: Collection[str]) -> str:
    if len(names) > 1:
        hint = f"End the command with {' or '.join(f'@{name}' for name in names)}."
        raise Refusal(Code.BAD_COMMAND, "More than one table could be meant.", hint=hint)
    return next(iter(names))
