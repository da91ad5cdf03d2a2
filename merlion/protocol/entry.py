"""An entry is one command's row in the catalogue."""

from collections.abc import Callable
from functools import cached_property
from types import UnionType
from typing import Any, get_args

from attrs import field, frozen

from merlion.protocol import commands as c
from merlion.protocol import replies as r


@frozen(slots=False)
class Entry:
    """This describes one command.

    `usage` is its name, and then a word in capitals for each field that can be typed, with
    brackets if it is optional. The last takes the rest of the line. A word in lower case is a
    flag: typed last, it sets that field to true. `read_words`, if given, reads the words instead.

    `reply` is the reply's class, or a union if that depends on the game. `text` is a template for
    the reply at a terminal, filled in from its fields. A reply that needs more than a template
    has a function in `text/replies.py`. A bet has neither, since the event that follows says it.
    """

    usage: str
    command: type[c.Command]
    reply: type[r.Reply] | UnionType
    summary: str
    aliases: tuple[str, ...] = ()
    text: str = field(default="", kw_only=True)
    details: str = field(default="", kw_only=True)
    read_words: Callable[[str], dict[str, Any]] | None = field(default=None, kw_only=True)

    @cached_property
    def name(self) -> str:
        return self.usage.split()[0]

    @cached_property
    def arguments(self) -> dict[str, bool]:
        """This has the name of each field that can be typed, and whether it is required."""
        return {w.strip("[]").lower(): w[0] != "[" for w in self.usage.split() if w.isupper()}

    @cached_property
    def flag(self) -> str | None:
        return next((w.strip("[]") for w in self.usage.split()[1:] if w.islower()), None)

    @property
    def reply_types(self) -> tuple[type[r.Reply], ...]:
        return (self.reply,) if isinstance(self.reply, type) else get_args(self.reply)
