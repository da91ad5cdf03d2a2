"""What one node's lobby asks of the others, when an act reaches beyond its own connections."""

from msgspec import Struct

from merlion.history.saved import MadeGame
from merlion.protocol.replies import Reply


class NodeCommand(Struct, frozen=True):
    pass


class YesOrNo(Reply, frozen=True, kw_only=True):
    is_so: bool


class Disconnect(NodeCommand, frozen=True):
    """Its Verdict is whether they were there."""

    player: int
    reason: str


class Notify(NodeCommand, frozen=True):
    """With no `player`, everyone."""

    player: int | None
    topic: str
    text: str


class ShowBankroll(NodeCommand, frozen=True):
    player: int
    chips: int


class Count(NodeCommand, frozen=True):
    search: str | None


class Impose(NodeCommand, frozen=True):
    """A ban or a mute. Whoever is banned is disconnected with the `reason`."""

    kind: str
    target: int | str
    until: float | None
    reason: str = ""


class Lift(NodeCommand, frozen=True):
    kind: str
    target: int | str


class Adopt(NodeCommand, frozen=True):
    """A game that has been made, or whose members have changed."""

    game: MadeGame


class Shut(NodeCommand, frozen=True):
    """The `reason` is for the members of a home game."""

    game: str
    reason: str = ""


class Reread(NodeCommand, frozen=True):
    """The config. Every node leaves the same games alone, or they would come to differ."""

    games_in_use: tuple[str, ...]
