"""A command finds its handler here: the method marked `@handles(ThatCommand)`."""

from collections.abc import Awaitable, Callable
from typing import Any, ClassVar, Generic, TypeVar

from merlion.protocol.catalogue import CATALOGUE
from merlion.protocol.commands import Command
from merlion.protocol.errors import Code, Refusal
from merlion.protocol.replies import Reply

Sender = TypeVar("Sender")
Handler = TypeVar("Handler", bound=Callable[..., Reply | Awaitable[Reply]])


def handles(*commands: type[Command]) -> Callable[[Handler], Handler]:
    """Mark a method as the handler of these commands, and of any that derive from them."""

    def mark(method: Handler) -> Handler:
        method.handled_commands = commands  # type: ignore[attr-defined]
        return method

    return mark


class Dispatcher(Generic[Sender]):
    """This passes each command to its handler, and refuses by name any that has none."""

    id: str
    handlers: ClassVar[dict[type[Command], Callable[..., Any]]]

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        marked = {
            kind: getattr(cls, name)
            for base in reversed(cls.__mro__)
            for name, method in vars(base).items()
            for kind in getattr(method, "handled_commands", ())
        }
        cls.handlers = marked | {
            entry.command: marked[base]
            for entry in CATALOGUE
            for base in reversed(entry.command.__mro__)
            if base in marked
        }

    async def handle(self, sender: Sender, command: Command) -> Reply:
        """Return the command's reply, or raise a Refusal."""
        handler = self.handlers.get(type(command))
        if handler is None:
            name = next(entry.name for entry in CATALOGUE if entry.command is type(command))
            raise Refusal(Code.NOT_ALLOWED, f"'{name}' cannot be used in {self.id}.")
        outcome = handler(self, sender, command)
        reply: Reply = outcome if isinstance(outcome, Reply) else await outcome
        return reply
