"""A connection's account is found here, from a guest name, a password or a token."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from merlion.clock import Clock
from merlion.games.settings import DAY_SECONDS
from merlion.lobby.auth.names import checked_name, name_key
from merlion.lobby.auth.passwords import Passwords
from merlion.lobby.limits.bans_and_mutes import BansAndMutes
from merlion.lobby.limits.fan_out import FanOut
from merlion.lobby.limits.rate_limit import HOUR, RateLimit
from merlion.lobby.settings import RoomSettings
from merlion.protocol import commands as c
from merlion.protocol.dispatch import handler_table, handles
from merlion.protocol.errors import Code, Refusal
from merlion.protocol.rows import iso_time
from merlion.protocol.text.phrases import moment
from merlion.store.account_store import AccountStore
from merlion.store.accounts import NO_PASSWORD, Account, name_taken
from merlion.store.invitations import used_up
from merlion.table.context import Player

_TOKEN_BYTES = 16
_RESET_WARNING_SECONDS = 30 * DAY_SECONDS
# An account may fail this many times as often as an address, so one guesser cannot lock it.
_ADDRESSES_PER_ACCOUNT = 4


class SignInAttempt(NamedTuple):
    """This is where a sign-in comes from, and any `invitation` to the room that a sign-up uses."""

    address: str
    signed_in_as: int | None
    invitation: str | None


class Authenticator:
    """This signs people up and in, and limits sign-ups and wrong passwords."""

    def __init__(
        self,
        accounts: AccountStore,
        passwords: Passwords,
        bans: BansAndMutes,
        fan_out: FanOut,
        entropy: Callable[[int], bytes],
        clock: Clock,
    ) -> None:
        self.revoke_tokens = accounts.revoke_tokens
        self._accounts = accounts
        self._passwords = passwords
        self._bans = bans
        self._fan_out = fan_out
        self._entropy = entropy
        self._now = clock.wall_time
        self._sign_ups = RateLimit(0, HOUR, clock.seconds)
        self._address_failures = RateLimit(0, HOUR, clock.seconds)
        self._account_failures = RateLimit(0, HOUR, clock.seconds)
        self.handlers = handler_table(self)

    def configure(self, settings: RoomSettings) -> None:
        failures = settings.limits.failed_logins_per_address_hour
        self._settings = settings.accounts
        self._sign_ups.set_amount(settings.limits.sign_ups_per_address_hour)
        self._address_failures.set_amount(failures)
        self._account_failures.set_amount(_ADDRESSES_PER_ACCOUNT * failures)

    async def identify(self, command: c.SignIn, attempt: SignInAttempt) -> tuple[Account, str]:
        """Return the account that the command proves or creates, and a token for it."""
        token = self._new_token()
        account = await self.handlers[type(command)](command, attempt, token)
        return account, _normalised(command.token) if isinstance(command, c.Resume) else token

    async def token_holder(self, token: str) -> Account:
        return self._admitted(
            await self._accounts.with_token(_normalised(token), self._oldest_valid)
        )

    async def change_password(self, player: Player, command: c.Password, address: str) -> str:
        """Change the password, and return the one token that works from now on."""
        account = await self._accounts.named(name_key(player.name))
        if account is None or not account.is_registered:
            raise Refusal(Code.NOT_ALLOWED, "A guest has no password.", hint="'register' sets one.")
        if account.password_hash != NO_PASSWORD:
            await self._check_password(account, command.old, address)
        token, hashed = self._new_token(), await self._passwords.hash(command.new, address)
        await self._accounts.set_password(account, hashed, token)
        return token

    def reset_warning(self, account: Account) -> str | None:
        """Return a warning if an operator has lately reset the account's password.

        They could have used the one-time password themselves, and handed on one that they know.
        """
        if account.reset_at is None or self._now() > account.reset_at + _RESET_WARNING_SECONDS:
            return None
        when = moment(iso_time(account.reset_at))
        return (
            f"An operator reset your password on {when}. Use only one that you have chosen since."
        )

    @property
    def _oldest_valid(self) -> float:
        days = self._settings.token_days
        return self._now() - days * DAY_SECONDS if days else 0

    def _new_token(self) -> str:
        return self._entropy(_TOKEN_BYTES).hex()

    def _admitted(self, account: Account | None) -> Account:
        if account is None:
            raise Refusal(Code.BAD_CREDENTIALS, "That token is not valid, or has expired.")
        self._bans.require_not_banned(account)
        return account

    @handles(c.Guest)
    async def _guest(self, command: c.Guest, attempt: SignInAttempt, token: str) -> Account:
        return await self._sign_up(checked_name(command.name), None, attempt, token)

    @handles(c.Login)
    async def _login(self, command: c.Login, attempt: SignInAttempt, token: str) -> Account:
        named = await self._accounts.named(name_key(command.name))
        account = await self._check_password(named, command.password, attempt.address)
        self._fan_out.count_sign_in(account.id)
        return await self._accounts.log_in(self._admitted(account), token)

    @handles(c.Resume)
    async def _resume(self, command: c.Resume, *_: object) -> Account:
        token = _normalised(command.token)
        account = self._admitted(await self._accounts.resume(token, self._oldest_valid))
        self._fan_out.count_sign_in(account.id)
        return account

    @handles(c.Register)
    async def _register(self, command: c.Register, attempt: SignInAttempt, token: str) -> Account:
        name = checked_name(command.name)
        # Checked first, so that an invitation that has run out cannot find out who is here.
        if attempt.invitation and not await self._accounts.invitation(attempt.invitation):
            raise used_up()
        guest = await self._accounts.named(name_key(name))
        if guest is None:
            return await self._sign_up(name, command.password, attempt, token)
        if guest.id != attempt.signed_in_as or guest.is_registered:
            raise name_taken(guest.name)
        hashed = await self._passwords.hash(command.password, attempt.address)
        return await self._accounts.set_password(guest, hashed, token)

    async def _sign_up(
        self, name: str, password: str | None, attempt: SignInAttempt, token: str
    ) -> Account:
        address = attempt.address
        self._sign_ups.require(address, "Too many new players from your address. Try later.")
        try:
            hashed = None if password is None else await self._passwords.hash(password, address)
            chips = self._settings.starting_chips
            return await self._accounts.create(
                name, name_key(name), hashed, chips, token, attempt.invitation
            )
        except Refusal:
            self._sign_ups.refund(address)
            raise

    async def _check_password(
        self, account: Account | None, password: str, address: str
    ) -> Account:
        verify = partial(self._verify, account, password, address)
        return await self._passwords.queue.run(address, verify)

    async def _verify(self, account: Account | None, password: str, address: str) -> Account:
        """Check a password. It counts as wrong while it is hashed, but not while it is queued."""
        is_allowed = self._address_failures.spend(address)
        if not is_allowed or (account and not self._account_failures.spend(account.id)):
            raise Refusal(Code.RATE_LIMITED, "Too many wrong passwords. Try again later.")
        hashed = account.password_hash if account else None
        if not hashed and self._settings.sign_up == "invite":  # Elsewhere, names are no secret.
            await self._passwords.take_as_long(password)
        if not (account and hashed and await self._passwords.matches(password, hashed)):
            raise Refusal(Code.BAD_CREDENTIALS, "No account has that name and password.")
        self._address_failures.refund(address)
        self._account_failures.refund(account.id)
        return account


def _normalised(token: str) -> str:
    return token.strip().lower()
