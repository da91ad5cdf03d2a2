"""This module turns a PLAYER on the command line into a match's player."""

import re
import shlex
import shutil
import sys
from pathlib import Path
from urllib.parse import urlsplit

from merlion.acpc.gamedef import GameDef, acpc_variants
from merlion.arena.match_player import MatchPlayer
from merlion.arena.npc_player import NpcPlayer
from merlion.arena.socket_bot import LaunchOptions, SocketBot
from merlion.arena.web_bot import WebBot
from merlion.npc.strategies import HOLDEM_ONLY, STRATEGIES
from merlion.protocol.plain_text import did_you_mean, plain

_INTERPRETER = re.compile(r"(python|pypy|node|bash|sh|ruby|perl|java|lua|env|uv)[\d.]*")


class BadPlayer(Exception):
    """This is raised for a PLAYER that cannot be used. The message says why."""


def player_for(spec: str, game: GameDef, launch_options: LaunchOptions) -> MatchPlayer:
    spec = spec.strip()
    kind, colon, rest = spec.partition(":")
    match kind.lower() + colon:
        case "npc:":
            return _npc_player(spec, rest.strip().lower(), game)
        case "acpc:" if not game.fits_acpc:
            raise BadPlayer(
                f"the ACPC protocol cannot express {game.variant.name}. "
                f"ACPC bots play {', '.join(acpc_variants())} and game files"
            )
        case "acpc:" | "tcp:" as protocol:
            command, is_acpc = _command(rest), protocol == "acpc:"
            name = _program_name(command) if command else kind.lower()
            return SocketBot(
                spec, name, command, launch_options, speaks_acpc=is_acpc, names_itself=not is_acpc
            )
        case "http:" | "https:":
            return WebBot(spec, _site_name(spec), launch_options.reactor)
    path = Path(spec).expanduser()
    if path.suffix.lower() != ".py":
        hint = f" Did you mean npc:{spec.lower()}?" if spec.lower() in STRATEGIES else ""
        raise BadPlayer(f"a player is npc:NAME, FILE.py, acpc:COMMAND, tcp:COMMAND or a URL.{hint}")
    if not path.is_file():
        raise BadPlayer("there is no such file")
    # -P, so that a file in the working folder cannot stand in for a module that the library uses.
    command = [sys.executable, "-P", "-m", "merlion.client", str(path)]
    return SocketBot(spec, _label(path.stem), command, launch_options)


def split_command(text: str, platform: str) -> list[str]:
    """Split a command line into words, as it is typed on `platform`. Raises ValueError."""
    lexer = shlex.shlex(text, posix=True)
    lexer.whitespace_split, lexer.commenters = True, ""
    if platform == "win32":
        lexer.escape = ""  # A backslash separates folders there.
        if not re.search(r"(^|[\s=])'", text):
            lexer.quotes = '"'  # The apostrophe in a folder such as O'Brien opens no quotation.
    return list(lexer)


def _npc_player(spec: str, strategy: str, game: GameDef) -> MatchPlayer:
    if strategy not in STRATEGIES:
        hint = did_you_mean(strategy, STRATEGIES)
        raise BadPlayer(f"the strategies are {', '.join(STRATEGIES)}.{hint}")
    if strategy in HOLDEM_ONLY and not game.is_holdem:
        others = ", ".join(name for name in STRATEGIES if name not in HOLDEM_ONLY)
        raise BadPlayer(f"it plays only hold'em. These strategies play any game: {others}")
    return NpcPlayer(spec, strategy)


def _command(text: str) -> list[str]:
    try:
        words = split_command(text, sys.platform)
    except ValueError as error:
        raise BadPlayer(f"the command cannot be read: {error}") from error
    if words:
        words[0] = str(Path(words[0]).expanduser()) if words[0].startswith("~") else words[0]
        if not shutil.which(words[0]):
            raise BadPlayer(f"{words[0]} is not a program that can be run")
    return words


def _program_name(command: list[str]) -> str:
    """Return the program's name, or the script's where the program is an interpreter."""
    for word in command:
        if not word.startswith("-") and not _INTERPRETER.fullmatch(Path(word).name):
            return _label(Path(word).stem)
    return _label(Path(command[0]).name)


def _site_name(url: str) -> str:
    try:
        parts = urlsplit(url)
        host, port = parts.hostname, parts.port
    except ValueError as error:
        raise BadPlayer(f"the URL cannot be read: {error}") from error
    if not host:
        raise BadPlayer("the URL has no host")
    return _label(f"{host}-{port}" if port else host)


def _label(text: str) -> str:
    """Make a name fit for a hand history, where spaces and colons have meanings."""
    return re.sub(r"[^\w.'-]+", "_", plain(text))[:24] or "bot"
