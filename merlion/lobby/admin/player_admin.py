"""An operator's acts on people. Each returns the line that is logged of it."""

from collections.abc import Callable
from contextlib import suppress

from merlion.lobby import node_commands as o
from merlion.lobby.auth.names import name_key
from merlion.lobby.auth.passwords import Passwords
from merlion.lobby.cluster import Cluster
from merlion.lobby.game_directory import GameDirectory
from merlion.lobby.limits.addresses import KEYBOARD, address_key
from merlion.lobby.limits.bans_and_mutes import BAN, MUTE, Sanctions
from merlion.lobby.limits.connection_limits import ConnectionLimits
from merlion.lobby.presence import Presence
from merlion.protocol import commands as c
from merlion.protocol.errors import Code, Refusal
from merlion.protocol.events import BankrollChanged, RoomNotice
from merlion.protocol.plain_text import plain, quoted
from merlion.protocol.replies import Crowd, Reply
from merlion.protocol.rows import VisitorRow
from merlion.store.accounts import Account
from merlion.store.store import Store
from merlion.table.context import Player

_ONE_TIME_PASSWORD_BYTES = 8
_BANNED = "You are banned from this room."


class PlayerAdmin:
    def __init__(
        self,
        store: Store,
        connections: ConnectionLimits,
        presence: Presence,
        cluster: Cluster,
        games: GameDirectory,
        sanctions: Sanctions,
        passwords: Passwords,
        entropy: Callable[[int], bytes],
    ) -> None:
        self._store = store
        self._connections = connections
        self._disconnect = presence.disconnect
        self._disconnect_here = presence.disconnect_here
        self._cluster = cluster
        self._event_router = cluster.event_router
        self._games = games
        self._sanctions = sanctions
        self._passwords = passwords
        self._entropy = entropy

    def obey(self, order: o.NodeCommand) -> Reply:
        """This node's part in an act."""
        match order:
            case o.Count():
                return self._count(order.search)
            case o.Disconnect():
                return o.YesOrNo(is_so=self._disconnect_here(order.player, order.reason))
            case o.Notify(player=None):
                notice = RoomNotice(topic=order.topic, text=order.text)
                for session in list(self._connections.sessions):
                    session.send(notice)
            case o.Notify(player=int(player)):
                self._event_router.tell(player, RoomNotice(topic=order.topic, text=order.text))
            case o.ShowBankroll():
                self._event_router.tell(order.player, BankrollChanged(chips=order.chips))
            case o.Impose():
                self._sanctions.note(order.kind, order.target, order.until)
                if order.kind == BAN:
                    self._show_out(order.target, order.reason)
            case o.Lift():
                self._sanctions.forget(order.kind, order.target)
        return Reply()

    async def everywhere(self, order: o.NodeCommand) -> list[Reply]:
        return [self.obey(order), *(await self._cluster.order(order)).values()]

    async def read_the_sanctions(self) -> None:
        await self._sanctions.read_again()
        for session in list(self._connections.sessions):
            is_banned = session.player and self._sanctions.is_banned(session.player.id)
            if is_banned or self._sanctions.is_banned(session.address):
                session.close(_BANNED, reconnect=False)

    async def who(self, search: str | None) -> Crowd:
        crowds = [r for r in await self.everywhere(o.Count(search)) if isinstance(r, Crowd)]
        return Crowd(
            connections=sum(crowd.connections for crowd in crowds),
            found=sum(crowd.found for crowd in crowds),
            visitors=tuple(row for crowd in crowds for row in crowd.visitors)[: c.MAX_VISITORS],
        )

    async def kick(self, command: c.Kick) -> str:
        account = await self._anyone_named(command.player)
        if not await self._disconnect(
            account.id, f"The operator has disconnected you.{_why(command)}"
        ):
            raise Refusal(Code.NOT_FOUND, f"{account.name} is not connected.")
        return f"Kicked {account.name}.{_why(command)}"

    async def mute(self, command: c.Mute) -> str:
        account, minutes = await self._anyone_named(command.player), command.minutes
        until = self._sanctions.impose(MUTE, account.id, minutes and 60 * minutes)
        await self._cluster.order(o.Impose(MUTE, account.id, until))
        span = f" for {minutes:,} min" if minutes else ""
        await self.everywhere(o.Notify(account.id, "muted", f"The operator has muted you{span}."))
        return f"Muted {account.name}{span}."

    async def ban(self, command: c.Ban) -> str:
        reason = _BANNED + _why(command)
        name, targets = await self._targets(command.player)
        for target in targets:
            self._sanctions.impose(BAN, target)
            if isinstance(target, int):
                for game in self._games.all_of(self._event_router.location_of(target).games):
                    game.expel(target)
            await self.everywhere(o.Impose(BAN, target, None, reason))
        return f"Banned {name}.{_why(command)}"

    async def lift(self, command: c.Unban | c.Unmute) -> str:
        kind = BAN if isinstance(command, c.Unban) else MUTE
        name, targets = await self._targets(command.player)
        lifted = [target for target in targets if self._sanctions.lift(kind, target)]
        for target in targets:
            await self._cluster.order(o.Lift(kind, target))
        if not lifted:
            raise Refusal(Code.NOT_FOUND, f"There is no {kind} on {name}.")
        return f"Lifted the {kind} on {name}."

    async def grant(self, command: c.Grant, operator: str) -> str:
        account = await self._named(command.player)
        act = f"Granted {command.chips:,} chips to {account.name}."
        chips = await self._store.admin.grant(account.id, command.chips, operator, act)
        await self.everywhere(o.ShowBankroll(account.id, chips))
        text = f"The operator has given you {command.chips:,} chips."
        await self.everywhere(o.Notify(account.id, "granted", text))
        return act

    async def reset(self, command: c.Reset, operator: str) -> tuple[str, str]:
        """Also returns the password. It works once, and only for someone who is in no game.

        Otherwise an operator could sign in as them, and see their cards.
        """
        password = self._entropy(_ONE_TIME_PASSWORD_BYTES).hex()
        hashed = await self._passwords.hash(password)
        account = await self._named(command.player)
        self._cluster.require_all_within_reach()
        if account.is_admin and operator != KEYBOARD:
            raise Refusal(Code.NOT_ALLOWED, "Only the keyboard can reset an admin's password.")
        if self._event_router.location_of(account.id).joined:
            raise Refusal(Code.NOT_ALLOWED, f"{account.name} is in a game. Wait until they leave.")
        act, reason = f"Reset the password of {account.name}.", "Your password has been reset."
        await self._disconnect(account.id, reason)
        await self._store.admin.reset(account, hashed, operator, act)
        await self._disconnect(account.id, reason)  # They may have resumed meanwhile.
        return act, password

    def _count(self, search: str | None) -> Crowd:
        wanted = (search or "").strip().casefold()
        found = [
            (session.player, session.address)
            for session in self._connections.sessions
            if wanted in session.address
            or (session.player and wanted in session.player.name.casefold())
        ]
        rows = tuple(
            VisitorRow(
                name=player.name if player else None,
                address=address,
                games=tuple(self._event_router.location_of(player.id).games) if player else (),
                muted=bool(player and self._sanctions.is_muted(player.id)),
            )
            for player, address in found[: c.MAX_VISITORS]
        )
        return Crowd(connections=len(self._connections.sessions), found=len(found), visitors=rows)

    def _show_out(self, target: int | str, reason: str) -> None:
        for session in [s for s in self._connections.sessions if s.address == target]:
            session.close(reason, reconnect=False)
        if isinstance(target, int):
            self._disconnect_here(target, reason)

    async def _named(self, name: str) -> Account:
        account = await self._store.accounts.named(name_key(name))
        if account is None:
            raise Refusal(Code.NOT_FOUND, f"There is no player {quoted(name)}.")
        return account

    async def _anyone_named(self, name: str) -> Account | Player:
        """Someone connected is found without the store, which may be failing."""
        key, players = name_key(name), (s.player for s in self._event_router.sessions.values())
        found = next((p for p in players if p and p.id > 0 and name_key(p.name) == key), None)
        return found or await self._named(name)

    async def _targets(self, typed: str) -> tuple[str, list[int | str]]:
        """An address can be somebody's name too, and then both are meant."""
        if (address := address_key(typed)) is None:
            account = await self._anyone_named(typed)
            return account.name, [account.id]
        with suppress(Refusal):
            return address, [address, (await self._anyone_named(typed)).id]
        return address, [address]


def _why(command: c.Kick | c.Ban) -> str:
    return f" Reason: {plain(command.reason)}" if command.reason else ""
