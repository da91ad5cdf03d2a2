"""The one table of commands. Parsing, `help` and the reference page are all driven by it."""

from collections.abc import Callable
from typing import Any

from attrs import field, frozen

from merlion.protocol import commands as c
from merlion.protocol.amounts import parse_amount
from merlion.protocol.create_words import read_create_words
from merlion.protocol.errors import Code, Refusal
from merlion.protocol.host_words import read_host_words
from merlion.protocol.plain_text import did_you_mean, quoted
from merlion.protocol.replies import HelpPage
from merlion.protocol.rows import HelpRow


@frozen
class Argument:
    """A word after the command. The last argument takes the rest of the line."""

    name: str
    read: Callable[[str], object] = str
    optional: bool = False

    @property
    def usage(self) -> str:
        return f"[{self.name.upper()}]" if self.optional else self.name.upper()


@frozen
class Entry:
    name: str
    command: type[c.Command]
    summary: str
    arguments: tuple[Argument, ...] = ()
    aliases: tuple[str, ...] = field(default=(), kw_only=True)
    flag: str | None = field(default=None, kw_only=True)  # a last word that sets a field to true
    # Reads all the words at once, in place of the arguments.
    read_words: Callable[[str], dict[str, Any]] | None = field(default=None, kw_only=True)
    details: str = field(default="", kw_only=True)

    @property
    def usage(self) -> str:
        words = [self.name, *(argument.usage for argument in self.arguments)]
        return " ".join([*words, f"[{self.flag}]"] if self.flag else words)


def _read_total(text: str) -> int:
    return parse_amount(text.lower().removeprefix("to"))


def _read_style(text: str) -> str:
    word = text.lower()
    return {"color": "colour", "ascii": "plain"}.get(word, word)


_NAME = Argument("name")
_PASSWORD = Argument("password")
_GAME = Argument("game")
_ANY_GAME = Argument("game", optional=True)
_CHIPS = Argument("chips", parse_amount, optional=True)
_AMOUNT = Argument("amount", _read_total)
_PRICE = Argument("price", parse_amount, optional=True)
_OFFSET = Argument("offset", parse_amount, optional=True)
_LIMIT = Argument("limit", parse_amount, optional=True)
_PLAYER = Argument("player", optional=True)
_WHOM = Argument("player")
_REASON = Argument("reason", optional=True)
_TOPIC = Argument("command", optional=True)

CATALOGUE = (
    Entry("guest", c.Guest, "Sign in under a new name", (_NAME,)),
    Entry("register", c.Register, "Make an account, or keep your guest name", (_NAME, _PASSWORD)),
    Entry("login", c.Login, "Sign in to your account", (_NAME, _PASSWORD)),
    Entry("resume", c.Resume, "Sign in again, and take back your seats", (Argument("token"),)),
    Entry(
        "password",
        c.Password,
        "Change your password, and revoke old tokens",
        (Argument("old"), Argument("new")),
        details="Type 'password' alone to be asked for both, unseen.",
    ),
    Entry("logout", c.Logout, "Quit, and revoke all your tokens"),
    Entry("me", c.Me, "Show your name and your chips"),
    Entry("list", c.ListGames, "List the games", aliases=("ls", "games")),
    Entry("info", c.Info, "Describe a game, with its levels or host", (_GAME,), aliases=("i",)),
    Entry("join", c.Join, "Take a seat, or enter a run", (_GAME, _CHIPS), aliases=("j", "sit")),
    Entry("leave", c.Leave, "Give up your seat or your entry", (_ANY_GAME,), flag="confirm"),
    Entry("watch", c.Watch, "Watch a game, or follow a player", (_GAME, _PLAYER), aliases=("w",)),
    Entry("unwatch", c.Unwatch, "Stop watching", (_ANY_GAME,)),
    Entry("look", c.Look, "Show the table", aliases=("l",)),
    Entry("fold", c.Fold, "Give up the hand; in a league, even early", aliases=("f",)),
    Entry("check", c.Check, "Pass, with nothing to call", aliases=("k", "x")),
    Entry("call", c.Call, "Match the bet, or check if there is none", (_PRICE,), aliases=("c",)),
    Entry("bet", c.Raise, "The same as raise", (_AMOUNT,), aliases=("b",)),
    Entry(
        "raise", c.Raise, "Bet or raise to this total for the street", (_AMOUNT,), aliases=("r",)
    ),
    Entry("allin", c.AllIn, "Put in your whole stack", aliases=("ai", "all-in", "all in", "shove")),
    Entry("sitout", c.SitOut, "Stop playing hands, but keep your seat", aliases=("sit out",)),
    Entry("back", c.Back, "Come back after sitting out", aliases=("sit in",)),
    Entry("topup", c.TopUp, "Add chips to your stack", (_CHIPS,), aliases=("t", "top up", "rebuy")),
    Entry("say", c.Say, "Talk to the table", (Argument("text"),), aliases=("s",)),
    Entry(
        "standings", c.Standings, "Rank a game's players", (_GAME, _OFFSET, _LIMIT), aliases=("st",)
    ),
    Entry("history", c.History, "Show your latest hands", (_LIMIT,), aliases=("hh",)),
    Entry("results", c.Results, "Show your latest finishes", (_LIMIT,)),
    Entry("stats", c.Stats, "Show how you have played, in one game or all", (_ANY_GAME,)),
    Entry("graph", c.Graph, "Draw your results over your latest hands", (_ANY_GAME,)),
    Entry(
        "host",
        c.Host,
        "Make a private game, and get its invite code",
        (Argument("options", optional=True),),
        read_words=read_host_words,
        details="Options, in any order: cash or tournament; nlhe, flhe or plo; slow, normal or "
        "fast; seats N; npcs N; for cash, blinds such as 5/10; for a tournament, entry N and "
        "stack N. For example: host tournament fast seats 6 npcs 3",
    ),
    Entry(
        "start",
        c.Start,
        "Start your home game, or end its pause",
        (_ANY_GAME,),
        aliases=("unpause",),
    ),
    Entry("pause", c.Pause, "Pause your home game after this hand", (_ANY_GAME,)),
    Entry("remove", c.Remove, "Put someone out of your home game", (Argument("player"), _ANY_GAME)),
    Entry("cancel", c.Cancel, "End your game's run early", (_ANY_GAME,)),
    Entry("close", c.Close, "End your home game, and return its chips", (_ANY_GAME,)),
    Entry(
        "display",
        c.Display,
        "At a terminal: colour, or plain for ASCII",
        (Argument("style", _read_style),),
    ),
    Entry(
        "help",
        c.Help,
        "Explain a first hand, a command, or 'all'",
        (_TOPIC,),
        aliases=("h", "?"),
    ),
    Entry("quit", c.Quit, "Disconnect, and leave all but tournaments", aliases=("exit",)),
    Entry("ping", c.Ping, "Check that the room is there"),
    Entry("who", c.Who, "List who is on, or search them", (Argument("search", optional=True),)),
    Entry("kick", c.Kick, "Disconnect a player", (_WHOM, _REASON)),
    Entry("mute", c.Mute, "Stop a player's chat", (_WHOM, Argument("minutes", parse_amount, True))),
    Entry("unmute", c.Unmute, "Let a player chat again", (_WHOM,)),
    Entry("ban", c.Ban, "Shut out a player or an address", (_WHOM, _REASON)),
    Entry("unban", c.Unban, "Let a player or an address back", (_WHOM,)),
    Entry("broadcast", c.Broadcast, "Tell everyone who is connected", (Argument("text"),)),
    Entry("grant", c.Grant, "Give a player chips", (_WHOM, Argument("chips", parse_amount))),
    Entry("reset", c.Reset, "Give a player a one-time password", (_WHOM,)),
    Entry(
        "create",
        c.Create,
        "Open a game, with the config's keys",
        (Argument("kind"), _GAME, Argument("settings", optional=True)),
        read_words=read_create_words,
        details="The kind is cash, tournament or fastfold. For example: "
        "create cash high blinds=[50,100] variant=plo",
    ),
    Entry("reload", c.Reload, "Read the config file again"),
    Entry(
        "drain",
        c.Drain,
        "Move a node's games and players to the others",
        (Argument("node", optional=True),),
    ),
    Entry("log", c.Log, "Show the latest of the operators' acts", (_LIMIT,)),
)

BY_WORD = {word: entry for entry in CATALOGUE for word in (entry.name, *entry.aliases)}


def look_up(word: str) -> Entry:
    entry = BY_WORD.get(word.strip().lower())
    if entry is None:
        hint = did_you_mean(word, (known.name for known in CATALOGUE)) or " Try 'help'."
        raise Refusal(Code.BAD_COMMAND, f"There is no command {quoted(word)}.{hint}")
    return entry


def help_page(topic: str | None) -> HelpPage:
    topic = topic and topic.strip().lower()
    if topic in (None, "", "all", "operator"):
        is_operators = topic == "operator"
        entries = [e for e in CATALOGUE if issubclass(e.command, c.OperatorCommand) == is_operators]
    else:
        entries = [look_up(topic or "")]
    rows = (
        HelpRow(name=e.name, usage=e.usage, summary=e.summary, aliases=e.aliases, details=e.details)
        for e in entries
    )
    return HelpPage(topic=topic or None, commands=tuple(rows))
