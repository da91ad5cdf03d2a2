"""Working out which table or game a command means."""

from collections.abc import Collection, Sequence

from merlion.lobby.event_router import PlayerLocation
from merlion.lobby.game_directory import GameDirectory
from merlion.protocol import commands as c
from merlion.protocol.errors import Code, Refusal
from merlion.protocol.events import YourTurn
from merlion.protocol.plain_text import quoted
from merlion.protocol.rows import Address


async def destination(
    player: int,
    command: c.TableCommand,
    where: PlayerLocation,
    open_turns: Sequence[YourTurn],
    games: GameDirectory,
) -> tuple[str, str | None]:
    """The game, and the table unless the game must find the player itself."""
    if isinstance(command, c.SeatCommand) and (
        game := await _game_without_table(command, where, open_turns, games, player)
    ):
        return game, None
    address = table_meant(command, where, open_turns)
    return address["game"], address["table"]


def table_meant(
    command: c.TableCommand, where: PlayerLocation, open_turns: Sequence[YourTurn]
) -> Address:
    is_betting = isinstance(command, c.BettingCommand)
    if command.table is not None:
        return _named_table(command.table, where, is_betting=is_betting)
    if isinstance(command, c.BettingCommand):
        if tables_meant := _tables_bet_at(command, where, open_turns):
            return where.seated[_only(tables_meant)]
        if len(where.seated) > 1:
            raise Refusal(Code.ILLEGAL_ACTION, "It is not your turn at any table.")
    # Someone who plays at one table and watches another means the one that they play at.
    tables = where.seated if isinstance(command, c.SeatCommand) else where.seated or where.watching
    if not tables and where.joined:
        raise Refusal(Code.NOT_ALLOWED, "You are waiting for a seat.")
    if not tables:
        raise Refusal(Code.NOT_ALLOWED, "You have no seat. 'join GAME' takes one.")
    return tables[_only(tables)]


def _tables_bet_at(
    command: c.BettingCommand, where: PlayerLocation, open_turns: Sequence[YourTurn]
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


async def _game_without_table(
    command: c.SeatCommand,
    where: PlayerLocation,
    open_turns: Sequence[YourTurn],
    games: GameDirectory,
    player: int,
) -> str | None:
    """The game that a command means, where it may not have a table to go to. Else None."""
    if command.table is not None:
        name = command.table.strip().casefold()
        is_seated = any(name in _names_of(address) for address in where.seated.values())
        named = [game for game in where.joined if game.casefold() == name.partition(":")[0]]
        return named[0] if named and not is_seated and "/" not in name else None

    is_bare_fold = isinstance(command, c.Fold) and (command.hand, command.turn) == (None, None)
    if where.seated and not is_bare_fold and not isinstance(command, c.SitOut | c.Back):
        return None
    meant = list(games.all_of(where.joined))
    if is_bare_fold and where.seated:
        meant = [game for game in meant if game.allows_early_folds]
    names = [game.id for game in meant if await game.is_playing(player)]
    if names and is_bare_fold and where.seated:
        # A league hand can be folded at any time, so it is always among those that could be meant.
        names = list(dict.fromkeys([*names, *(turn.game for turn in open_turns)]))
    return _only(names) if names else None


def game_meant(command: c.GameCommand, where: PlayerLocation) -> str:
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


def _named_table(name: str, where: PlayerLocation, *, is_betting: bool) -> Address:
    for address in (*where.seated.values(), *where.watching.values()):
        if name.strip().casefold() in _names_of(address):
            return address
    if is_betting and "/" in name:
        raise Refusal(Code.STALE_TURN, "You have left that table.")
    raise Refusal(Code.NOT_FOUND, f"You are not at a table {quoted(name)}.")


def _names_of(address: Address) -> list[str]:
    """Its game or its run will do, which saves typing the id of a tournament's table."""
    names = (address["table"], address["game"], f"{address['game']}:{address['run']}")
    return [name.casefold() for name in names]


def _only(names: Collection[str]) -> str:
    if len(names) > 1:
        choices = " or ".join(f"@{name}" for name in names)
        raise Refusal(Code.BAD_COMMAND, f"Which table? End the command with {choices}.")
    return next(iter(names))
