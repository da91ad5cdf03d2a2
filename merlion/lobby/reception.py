"""Finding out who a connection is."""

from collections.abc import Callable

from merlion.lobby.allowance import Allowance
from merlion.lobby.names import checked_name, name_key
from merlion.lobby.passwords import Passwords
from merlion.lobby.settings import RoomSettings
from merlion.protocol import commands as c
from merlion.protocol.errors import Code, Refusal
from merlion.store.accounts import Account, name_taken
from merlion.store.store import Store

_TOKEN_BYTES = 16
_HOUR = 3600


class Reception:
    def __init__(
        self,
        settings: RoomSettings,
        store: Store,
        passwords: Passwords,
        entropy: Callable[[int], bytes],
        now: Callable[[], float],
    ) -> None:
        self._starting_chips = settings.accounts.starting_chips
        self._sign_ups = Allowance(settings.limits.sign_ups_per_address_hour, _HOUR, now)
        self._store = store
        self._passwords = passwords
        self._entropy = entropy

    async def identify(
        self, command: c.SignIn, address: str, signed_in_as: int | None
    ) -> tuple[Account, str]:
        """The account that the command proves or creates, and a token for it."""
        token = self._entropy(_TOKEN_BYTES).hex()
        match command:
            case c.Guest():
                return await self._sign_up(checked_name(command.name), None, address, token), token
            case c.Register():
                name = checked_name(command.name)
                holder = await self._store.account_named(name_key(name))
                if holder is None:
                    return await self._sign_up(name, command.password, address, token), token
                account = await self._register_guest(holder, command.password, signed_in_as)
            case c.Login():
                account = await self._log_in(command)
            case c.Resume():
                account, token = await self.token_holder(command.token), _tidied(command.token)
        await self._store.note_sign_in(account.id, token)
        return account, token

    async def token_holder(self, token: str) -> Account:
        account = await self._store.account_with_token(_tidied(token))
        if account is None:
            raise Refusal(Code.BAD_CREDENTIALS, "That token is not valid.")
        return account

    async def _sign_up(self, name: str, password: str | None, address: str, token: str) -> Account:
        if not self._sign_ups.spend(address):
            raise Refusal(Code.RATE_LIMITED, "Too many new players from your address. Try later.")
        try:
            hashed = None if password is None else await self._passwords.hash(password)
            chips = self._starting_chips
            return await self._store.create_account(name, name_key(name), hashed, chips, token)
        except Refusal:
            self._sign_ups.refund(address)
            raise

    async def _register_guest(self, guest: Account, password: str, asker: int | None) -> Account:
        if guest.id != asker or guest.is_registered:
            raise name_taken(guest.name)
        return await self._store.register_guest(guest, await self._passwords.hash(password))

    async def _log_in(self, command: c.Login) -> Account:
        account = await self._store.account_named(name_key(command.name))
        hashed = account.password_hash if account else None
        if account and hashed and await self._passwords.matches(command.password, hashed):
            return account
        raise Refusal(Code.BAD_CREDENTIALS, "No account has that name and password.")


def _tidied(token: str) -> str:
    return token.strip().lower()
