"""A player's own hands are read for download here."""

from collections.abc import AsyncIterator

from merlion.history.export import Format
from merlion.lobby.auth.authentication import Authenticator
from merlion.store.hands import HandFilter
from merlion.store.store import Store

# Few enough that writing them out does not hold up other reads.
_HANDS_AT_A_TIME = 25


class HandDownloads:
    """This reads the hands of a token's holder from the store, a page at a time."""

    def __init__(self, store: Store, authenticator: Authenticator) -> None:
        self._store = store
        self._authenticator = authenticator

    async def open(
        self, token: str, form: Format, game: str | None, run: int | None
    ) -> AsyncIterator[str]:
        """Return the file in pieces, oldest hand first, or raise a Refusal if the token is bad."""
        account = await self._authenticator.token_holder(token)
        return self._pieces(HandFilter(account.id, game, run), form)

    async def _pieces(self, wanted: HandFilter, form: Format) -> AsyncIterator[str]:
        after: int | None = 0
        while after is not None:
            texts, after = await self._store.text_page(wanted, form, after, _HANDS_AT_A_TIME)
            yield "".join(texts)
