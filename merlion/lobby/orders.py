"""What one node's lobby asks of the others, when an act reaches beyond its own connections."""

from msgspec import Struct

from merlion.history.saved import MadeGame
from merlion.protocol.replies import Reply


class Order(Struct, frozen=True):
    pass


class Verdict(Reply, frozen=True, kw_only=True):
    is_so: bool


class Disconnect(Order, frozen=True):
    """Its Verdict is whether they were there."""

    player: int
    reason: str


class Notify(Order, frozen=True):
    """With no `player`, everyone."""

    player: int | None
    topic: str
    text: str


class ShowBankroll(Order, frozen=True):
    player: int
    chips: int


class Count(Order, frozen=True):
    search: str | None


class Impose(Order, frozen=True):
    """A ban or a mute. Whoever is banned is disconnected with the `reason`."""

    kind: str
    target: int | str
    until: float | None
    reason: str = ""


class Lift(Order, frozen=True):
    kind: str
    target: int | str


class Adopt(Order, frozen=True):
    """A game that has been made, or whose members have changed."""

    game: MadeGame


class Shut(Order, frozen=True):
    """The `reason` is for the members of a home game."""

    game: str
    reason: str = ""


class Reread(Order, frozen=True):
    """The config. Every node leaves the same games alone, or they would come to differ."""

    games_in_use: tuple[str, ...]
