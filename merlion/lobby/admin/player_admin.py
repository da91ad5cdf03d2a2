"""An operator's commands about players are carried out here: kick, mute, ban, grant and others."""

from collections.abc import Callable
from contextlib import suppress

from attrs import frozen

from merlion.lobby import node_commands as n
from merlion.lobby.audit_log import AuditLog, write_to_server_log
from merlion.lobby.auth.names import name_key
from merlion.lobby.auth.passwords import Passwords
from merlion.lobby.cluster import Cluster
from merlion.lobby.event_router import EventRouter
from merlion.lobby.game_directory import GameDirectory
from merlion.lobby.limits.addresses import KEYBOARD, address_key
from merlion.lobby.limits.bans_and_mutes import BAN, BANNED, MUTE, BansAndMutes
from merlion.lobby.node_command_handler import NodeCommandHandler
from merlion.lobby.presence import Presence
from merlion.lobby.session import Session
from merlion.protocol import commands as c
from merlion.protocol.dispatch import handles
from merlion.protocol.errors import Code, Refusal
from merlion.protocol.plain_text import plain, quoted
from merlion.protocol.replies import AccountList, Crowd, Done, PasswordReset, SanctionList
from merlion.protocol.rows import AccountRow, SanctionRow, iso_time
from merlion.store.accounts import Account
from merlion.store.store import Store
from merlion.table.chat import chat_line
from merlion.table.context import Player

_ONE_TIME_PASSWORD_BYTES = 8


@frozen(eq=False)
class PlayerAdmin:
    """This handles the operator's commands about players, on whichever node they are."""

    _store: Store
    _log: AuditLog
    _nodes: NodeCommandHandler
    _presence: Presence
    _cluster: Cluster
    _router: EventRouter[Session]
    _games: GameDirectory
    _bans: BansAndMutes
    _passwords: Passwords
    _entropy: Callable[[int], bytes]

    @handles(c.Who)
    async def _who(self, operator: str, command: c.Who) -> Crowd:
        replies = await self._nodes.run_everywhere(n.ListConnections(command.search))
        pages = [r for r in replies if isinstance(r, Crowd)]
        return Crowd(
            connections=sum(page.connections for page in pages),
            found=sum(page.found for page in pages),
            visitors=tuple(row for page in pages for row in page.visitors)[: c.MAX_VISITORS],
        )

    @handles(c.Kick)
    async def _kick(self, operator: str, command: c.Kick) -> Done:
        account = await self._anyone_named(command.player)
        reason = f"The operator has disconnected you.{_reason(command)}"
        if not await self._presence.disconnect(account.id, reason):
            raise Refusal(Code.NOT_FOUND, f"{account.name} is not connected.")
        return self._log.record(operator, f"Kicked {account.name}.{_reason(command)}")

    @handles(c.Mute)
    async def _mute(self, operator: str, command: c.Mute) -> Done:
        account, minutes = await self._anyone_named(command.player), command.minutes
        until = self._bans.add_sanction(MUTE, account.id, minutes and 60 * minutes)
        await self._cluster.broadcast(n.AddSanction(MUTE, account.id, until))
        span = f" for {minutes:,} min" if minutes else ""
        text = f"The operator has muted you{span}."
        await self._nodes.run_everywhere(n.Notify(account.id, "muted", text))
        return await self._log.record_and_commit(operator, f"Muted {account.name}{span}.")

    @handles(c.Ban)
    async def _ban(self, operator: str, command: c.Ban) -> Done:
        reason = BANNED + _reason(command)
        name, targets = await self._targets(command.player)
        for target in targets:
            self._bans.add_sanction(BAN, target)
            if isinstance(target, int):
                for game in self._games.all_of(self._router.location_of(target).games):
                    game.expel(target)
            await self._nodes.run_everywhere(n.AddSanction(BAN, target, None, reason))
        return await self._log.record_and_commit(operator, f"Banned {name}.{_reason(command)}")

    @handles(c.Unban, c.Unmute)
    async def _lift(self, operator: str, command: c.Unban | c.Unmute) -> Done:
        kind = BAN if isinstance(command, c.Unban) else MUTE
        name, targets = await self._targets(command.player)
        lifted = [target for target in targets if self._bans.remove_sanction(kind, target)]
        for target in targets:
            await self._cluster.broadcast(n.RemoveSanction(kind, target))
        if not lifted:
            raise Refusal(Code.NOT_FOUND, f"There is no {kind} on {name}.")
        return await self._log.record_and_commit(operator, f"Lifted the {kind} on {name}.")

    @handles(c.Grant, c.Take)
    async def _move_chips(self, operator: str, command: c.Grant | c.Take) -> Done:
        account, admin, amount = await self._named(command.player), self._store.admin, command.chips
        if isinstance(command, c.Grant):
            move, action = admin.grant, f"Granted {amount:,} chips to {account.name}."
            topic, text = "granted", f"The operator has given you {amount:,} chips."
        else:
            move, action = admin.take, f"Took {amount:,} chips from {account.name}."
            topic, text = "taken", f"The operator has taken {amount:,} of your chips."
        chips = await move(account.id, amount, operator, action)
        await self._nodes.run_everywhere(n.ShowBankroll(account.id, chips))
        await self._nodes.run_everywhere(n.Notify(account.id, topic, text))
        return Done(text=write_to_server_log(operator, action))

    @handles(c.Accounts)
    async def _accounts(self, operator: str, command: c.Accounts) -> AccountList:
        search = name_key(plain(command.search or ""))
        found, accounts = await self._store.admin.accounts(search, c.MAX_VISITORS)
        rows = (
            AccountRow(
                name=account.name,
                registered=account.is_registered,
                admin=bool(account.is_admin),
                chips=chips,
                signed_in_at=iso_time(signed_in_at),
                banned=self._bans.is_banned(account.id),
                muted=self._bans.is_muted(account.id),
            )
            for account, chips, signed_in_at in accounts
        )
        return AccountList(found=found, accounts=tuple(rows))

    @handles(c.Bans)
    async def _list_bans(self, operator: str, command: c.Bans) -> SanctionList:
        stored = await self._store.admin.named_sanctions(c.MAX_STANDINGS)
        rows = (SanctionRow(kind, who, iso_time(at) if at else None) for kind, who, at in stored)
        return SanctionList(sanctions=tuple(rows))

    @handles(c.Reset)
    async def _reset(self, operator: str, command: c.Reset) -> PasswordReset:
        """Set a password that works once, but only for someone who is in no game.

        Otherwise an operator could sign in as them, and see their cards.
        """
        password = self._entropy(_ONE_TIME_PASSWORD_BYTES).hex()
        hashed = await self._passwords.hash(password)
        account = await self._named(command.player)
        self._cluster.require_all_reachable()
        if account.is_admin and operator != KEYBOARD:
            raise Refusal(Code.NOT_ALLOWED, "Only the keyboard can reset an admin's password.")
        if self._router.location_of(account.id).joined:
            raise Refusal(Code.NOT_ALLOWED, f"{account.name} is in a game. Wait until they leave.")
        action, reason = f"Reset the password of {account.name}.", "Your password has been reset."
        await self._presence.disconnect(account.id, reason)
        await self._store.admin.reset(account, hashed, operator, action)
        await self._presence.disconnect(account.id, reason)  # They may have resumed meanwhile.
        return PasswordReset(text=write_to_server_log(operator, action), password=password)

    @handles(c.Broadcast)
    async def _broadcast(self, operator: str, command: c.Broadcast) -> Done:
        text = chat_line(command.text)
        await self._nodes.run_everywhere(n.Notify(None, "broadcast", text))
        return self._log.record(operator, f"Broadcast: {text}")

    async def _named(self, name: str) -> Account:
        account = await self._store.accounts.named(name_key(name))
        if account is None:
            raise Refusal(Code.NOT_FOUND, f"There is no player {quoted(name)}.")
        return account

    async def _anyone_named(self, name: str) -> Account | Player:
        """Find a player, trying those connected first, since the store may be failing."""
        key, players = name_key(name), (s.player for s in self._router.sessions.values())
        found = next((p for p in players if p and p.id > 0 and name_key(p.name) == key), None)
        return found or await self._named(name)

    async def _targets(self, typed: str) -> tuple[str, list[int | str]]:
        """Return a label, and the address or player id meant. An address may be a name too."""
        if (address := address_key(typed)) is None:
            account = await self._anyone_named(typed)
            return account.name, [account.id]
        with suppress(Refusal):
            return address, [address, (await self._anyone_named(typed)).id]
        return address, [address]


def _reason(command: c.Kick | c.Ban) -> str:
    return f" Reason: {plain(command.reason)}" if command.reason else ""
