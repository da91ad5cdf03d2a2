"""These are the commands that one node's lobby sends the others. Class names go on the wire."""

from msgspec import Struct

from merlion.history.club import Club
from merlion.history.saved import CreatedGame
from merlion.protocol.replies import Reply


class NodeCommand(Struct, frozen=True):
    """This is the base of the commands between nodes."""


class YesOrNo(Reply, frozen=True, kw_only=True):
    """This is another node's answer to a question."""

    is_so: bool


class Disconnect(NodeCommand, frozen=True):
    """This closes a player's connection. The reply says whether they were there."""

    player: int
    reason: str


class Notify(NodeCommand, frozen=True):
    """This sends a notice to a `player`, or with None to everyone."""

    player: int | None
    topic: str
    text: str


class ShowBankroll(NodeCommand, frozen=True):
    """This tells a player their new bankroll."""

    player: int
    chips: int


class ListConnections(NodeCommand, frozen=True):
    """This asks for the connections that match a search, for `who`."""

    search: str | None


class AddSanction(NodeCommand, frozen=True):
    """This applies a ban or a mute. Whoever is banned is disconnected with the `reason`."""

    kind: str
    target: int | str
    until: float | None
    reason: str = ""


class RemoveSanction(NodeCommand, frozen=True):
    """This removes a ban or a mute."""

    kind: str
    target: int | str


class OpenGame(NodeCommand, frozen=True):
    """This opens a game that has been created, or brings a home game up to date."""

    game: CreatedGame


class UpdateClub(NodeCommand, frozen=True):
    """This gives a club as it now is."""

    club: Club


class NotifyMembers(NodeCommand, frozen=True):
    """This sends a notice to a home game's members."""

    game: str
    topic: str
    text: str


class CloseGame(NodeCommand, frozen=True):
    """This closes a game. The `reason` is for the members of a home game."""

    game: str
    reason: str = ""


class ReloadConfig(NodeCommand, frozen=True):
    """This reloads the config. Every node spares the same games, or they would come to differ."""

    games_in_use: tuple[str, ...]
