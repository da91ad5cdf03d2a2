"""A run's fees are taken and refunded here, and places kept for those who are paying to enter."""

from collections.abc import Callable, Iterable

from msgspec.structs import replace

from merlion.games.context import GameContext
from merlion.games.tournament.persistence import saved_player
from merlion.games.tournament.settings import TournamentSettings
from merlion.games.tournament.standings import Entrant, Field
from merlion.history.money import PurchaseKind, bounty_of, count_of, total_of
from merlion.history.saved import Progress
from merlion.protocol.errors import Code, Refusal


class Registration:
    """This charges for entries to one run. `paying` has those whose fee is being committed.

    `progress` gives the run as it is to be stored, with the entrants that it is passed.
    """

    def __init__(
        self,
        run: int,
        field: Field,
        context: GameContext,
        progress: Callable[[Iterable[Entrant]], Progress],
    ) -> None:
        self.paying: set[int] = set()
        self.refunds_owed = 0  # One that fails is made when the run is settled.
        self.is_settling = False
        self._run = run
        self._field = field
        self._context = context
        self._progress = progress

    @property
    def _settings(self) -> TournamentSettings:
        return self._field.settings

    def has_entries_left(self, entrant: Entrant) -> bool:
        return bool(entrant.id) and entrant.entries <= self._settings.re_entries

    async def take_fee(self, fresh: Entrant, require_open: Callable[[], None]) -> None:
        """Charge for an entry, or raise a Refusal with nothing charged."""
        player, game, events = fresh.id, self._settings.id, self._context.events
        require_open()
        self._require_place_for(player)
        self.paying.add(player)
        events.add_to_game(player, game, self._run, playing=True)
        settings, earlier = self._settings, self._field.people.get(player, fresh)
        entry = settings.purchases_for(PurchaseKind.ENTRY)
        bought = earlier.purchases + entry
        row = replace(
            saved_player(fresh),
            exit=None,
            entries=count_of(PurchaseKind.ENTRY, bought),
            purchases=bought,
            bounty=earlier.bounty + bounty_of(entry),
            bounties=earlier.bounties,
        )
        try:
            saved = replace(self._progress(()), players=(row,))
            await self._context.store.pay_entry(player, settings.entry, saved)
            try:
                require_open()
                self._require_place_for(player)
                if self._settings is not settings:
                    raise Refusal(Code.NOT_ALLOWED, f"{game} has just been changed. Join again.")
            except Refusal:
                self.refund(fresh, settings.entry)
                raise
        except Refusal:
            events.remove_from_game(player, game, self._run, playing=True)
            raise
        finally:
            self.paying.remove(player)

    async def charge(
        self, entrant: Entrant, kind: PurchaseKind, require_allowed: Callable[[], None]
    ) -> None:
        """Charge for a rebuy or the add-on, or raise a Refusal with nothing charged."""
        require_allowed()
        price = total_of(self._settings.purchases_for(kind))
        await self._context.store.pay_entry(entrant.id, price, self._progress(()))
        try:
            require_allowed()
        except Refusal:
            self._pay_back(entrant, price, self._progress(()))
            raise

    def refund(self, entrant: Entrant, fee: int) -> None:
        """Return one fee. Their stored row goes back to what the field has of them, if anything."""
        earlier = self._field.people.get(entrant.id)
        saved = self._progress([earlier] if earlier else [])
        self._pay_back(entrant, fee, saved if earlier else replace(saved, gone=(entrant.name,)))

    def _pay_back(self, entrant: Entrant, fee: int, saved: Progress) -> None:
        if self.is_settling:  # That returns the fee, which until then must match their row.
            return
        self.refunds_owed += 1
        self._context.store.refund_entry(
            entrant.id, self._settings.id, self._run, fee, saved
        ).addCallback(self._note_refund)

    def _note_refund(self, is_paid: bool) -> None:
        self.refunds_owed -= is_paid

    def _require_place_for(self, player: int) -> None:
        field, most = self._field, self._settings.max_players
        # The second test spares the count, or a rush to enter would take the square of its size.
        if player in field.people or len(field) + len(self.paying) < most:
            return
        others = sum(other != player and other not in field.people for other in self.paying)
        if len(field) + others >= most:
            raise Refusal(Code.NOT_ALLOWED, f"{self._settings.id}:{self._run} is full.")
