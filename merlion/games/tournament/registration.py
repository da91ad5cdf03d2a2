"""Entry fees are taken and refunded here, and places kept for those who are paying."""

from collections.abc import Callable, Iterable

from msgspec.structs import replace

from merlion.games.context import GameContext
from merlion.games.tournament.persistence import saved_player
from merlion.games.tournament.settings import TournamentSettings
from merlion.games.tournament.standings import Entrant, Field
from merlion.history.saved import Progress
from merlion.protocol.errors import Code, Refusal


class Registration:
    """This charges for entries to one run. `paying` has those whose fee is being committed.

    `progress` gives the run as it is to be stored, with the entrants that it is passed.
    """

    def __init__(
        self,
        settings: TournamentSettings,
        run: int,
        field: Field,
        context: GameContext,
        progress: Callable[[Iterable[Entrant]], Progress],
    ) -> None:
        self.paying: set[int] = set()
        self.refunds_owed = 0  # One that fails is made when the run is settled.
        self.is_settling = False
        self._settings = settings
        self._run = run
        self._field = field
        self._context = context
        self._progress = progress

    def has_entries_left(self, entrant: Entrant) -> bool:
        return bool(entrant.id) and entrant.entries <= self._settings.re_entries

    async def take_fee(self, fresh: Entrant, require_open: Callable[[], None]) -> None:
        """Charge for an entry, or raise a Refusal with nothing charged."""
        player, game, events = fresh.id, self._settings.id, self._context.events
        require_open()
        self._require_place_for(player)
        self.paying.add(player)
        events.add_to_game(player, game, self._run, playing=True)
        earlier, entry = self._field.people.get(player), self._settings.entry_purchase
        bought = (*(earlier.purchases if earlier else ()), entry)
        row = replace(saved_player(fresh), exit=None, entries=len(bought), purchases=bought)
        try:
            saved = replace(self._progress(()), players=(row,))
            await self._context.store.pay_entry(player, entry.chips, saved)
            try:
                require_open()
                self._require_place_for(player)
            except Refusal:
                self.refund(fresh)
                raise
        except Refusal:
            events.remove_from_game(player, game, self._run, playing=True)
            raise
        finally:
            self.paying.remove(player)

    def refund(self, entrant: Entrant) -> None:
        """Return one fee. Their stored row goes back to what the field has of them, if anything."""
        if self.is_settling:  # That returns the fee, which until then must match their row.
            return
        earlier, settings = self._field.people.get(entrant.id), self._settings
        saved = self._progress([earlier] if earlier else [])
        saved = saved if earlier else replace(saved, gone=(entrant.name,))
        self.refunds_owed += 1
        self._context.store.refund_entry(
            entrant.id, settings.id, self._run, settings.entry, saved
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
