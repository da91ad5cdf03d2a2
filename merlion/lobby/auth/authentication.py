"""Finding out who a connection is."""

from collections.abc import Callable

from merlion.clock import Clock
from merlion.games.settings import DAY_SECONDS
from merlion.lobby.auth.names import checked_name, name_key
from merlion.lobby.auth.passwords import Passwords
from merlion.lobby.limits.bans_and_mutes import Sanctions
from merlion.lobby.limits.fan_out import FanOut
from merlion.lobby.limits.rate_limit import RateLimit
from merlion.lobby.settings import RoomSettings
from merlion.protocol import commands as c
from merlion.protocol.errors import Code, Refusal
from merlion.protocol.rows import iso_time
from merlion.protocol.text.phrases import moment
from merlion.store.account_store import AccountStore
from merlion.store.accounts import NO_PASSWORD, Account, name_taken
from merlion.table.context import Player

_TOKEN_BYTES = 16
_HOUR = 3600
_RESET_WARNING_SECONDS = 30 * DAY_SECONDS
# An account's allowance is this many addresses', so that one guesser cannot lock its owner out.
_ADDRESSES_PER_ACCOUNT = 4


class Authenticator:
    def __init__(
        self,
        accounts: AccountStore,
        passwords: Passwords,
        sanctions: Sanctions,
        fan_out: FanOut,
        entropy: Callable[[int], bytes],
        clock: Clock,
    ) -> None:
        self._accounts = accounts
        self._passwords = passwords
        self._sanctions = sanctions
        self._fan_out = fan_out
        self._entropy = entropy
        self._now = clock.wall_time
        self._sign_ups = RateLimit(0, _HOUR, clock.seconds)
        self._failures_from = RateLimit(0, _HOUR, clock.seconds)
        self._failures_at = RateLimit(0, _HOUR, clock.seconds)

    def configure(self, settings: RoomSettings) -> None:
        failures = settings.limits.failed_logins_per_address_hour
        self._settings = settings.accounts
        self._sign_ups.set_amount(settings.limits.sign_ups_per_address_hour)
        self._failures_from.set_amount(failures)
        self._failures_at.set_amount(_ADDRESSES_PER_ACCOUNT * failures)

    async def identify(
        self, command: c.SignIn, address: str, signed_in_as: int | None
    ) -> tuple[Account, str]:
        """The account that the command proves or creates, and a token for it."""
        token = self._new_token()
        match command:
            case c.Guest():
                account = await self._sign_up(checked_name(command.name), None, address, token)
            case c.Register():
                account = await self._register(command, address, signed_in_as, token)
            case c.Login():
                named = await self._accounts.named(name_key(command.name))
                account = await self._check(named, command.password, address)
                self._fan_out.count_sign_in(account.id)
                account = await self._accounts.log_in(self._admitted(account), token)
            case c.Resume():
                token = _tidied(command.token)
                account = self._admitted(await self._accounts.resume(token, self._token_horizon))
                self._fan_out.count_sign_in(account.id)
        return account, token

    async def token_holder(self, token: str) -> Account:
        return self._admitted(await self._accounts.with_token(_tidied(token), self._token_horizon))

    async def change_password(self, player: Player, command: c.Password, address: str) -> str:
        """Returns the one token that works from now on."""
        account = await self._accounts.named(name_key(player.name))
        if account is None or not account.is_registered:
            raise Refusal(Code.NOT_ALLOWED, "A guest has no password. 'register' sets one.")
        if account.password_hash != NO_PASSWORD:
            await self._check(account, command.old, address)
        token, hashed = self._new_token(), await self._passwords.hash(command.new, address)
        await self._accounts.set_password(account, hashed, token)
        return token

    def warning_for(self, account: Account) -> str | None:
        """An operator could use a reset's password themselves, and hand on one that they know."""
        if account.reset_at is None or self._now() > account.reset_at + _RESET_WARNING_SECONDS:
            return None
        when = moment(iso_time(account.reset_at))
        return (
            f"An operator reset your password on {when}. Use only one that you have chosen since."
        )

    @property
    def _token_horizon(self) -> float:
        days = self._settings.token_days
        return self._now() - days * DAY_SECONDS if days else 0

    def _new_token(self) -> str:
        return self._entropy(_TOKEN_BYTES).hex()

    def _admitted(self, account: Account | None) -> Account:
        if account is None:
            raise Refusal(Code.BAD_CREDENTIALS, "That token is not valid, or has expired.")
        if self._sanctions.is_banned(account.id):
            raise Refusal(Code.NOT_ALLOWED, f"{account.name} is banned from this room.")
        return account

    async def _register(
        self, command: c.Register, address: str, asker: int | None, token: str
    ) -> Account:
        name = checked_name(command.name)
        guest = await self._accounts.named(name_key(name))
        if guest is None:
            return await self._sign_up(name, command.password, address, token)
        if guest.id != asker or guest.is_registered:
            raise name_taken(guest.name)
        hashed = await self._passwords.hash(command.password, address)
        return await self._accounts.set_password(guest, hashed, token)

    async def _sign_up(self, name: str, password: str | None, address: str, token: str) -> Account:
        if not self._sign_ups.spend(address):
            raise Refusal(Code.RATE_LIMITED, "Too many new players from your address. Try later.")
        try:
            hashed = None if password is None else await self._passwords.hash(password, address)
            chips = self._settings.starting_chips
            return await self._accounts.create(name, name_key(name), hashed, chips, token)
        except Refusal:
            self._sign_ups.refund(address)
            raise

    async def _check(self, account: Account | None, password: str, address: str) -> Account:
        await self._passwords.queue.acquire(address)
        try:
            return await self._check_in_turn(account, password, address)
        finally:
            self._passwords.queue.release(address)

    async def _check_in_turn(self, account: Account | None, password: str, address: str) -> Account:
        """A try counts as wrong while it is hashed, but not while it waits for its turn."""
        is_allowed = self._failures_from.spend(address)
        if not is_allowed or (account and not self._failures_at.spend(account.id)):
            raise Refusal(Code.RATE_LIMITED, "Too many wrong passwords. Try again later.")
        hashed = account.password_hash if account else None
        if not (account and hashed and await self._passwords.matches(password, hashed)):
            raise Refusal(Code.BAD_CREDENTIALS, "No account has that name and password.")
        self._failures_from.refund(address)
        self._failures_at.refund(account.id)
        return account


def _tidied(token: str) -> str:
    return token.strip().lower()
