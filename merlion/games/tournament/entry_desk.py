"""Who may enter a run, and their entry fees."""

from typing import TYPE_CHECKING

from msgspec.structs import replace

from merlion.games.ports import Player, Surroundings
from merlion.games.tournament.field import Entrant
from merlion.history.saved import Progress, SavedPlayer
from merlion.protocol.errors import Code, Refusal
from merlion.protocol.rows import GameState

if TYPE_CHECKING:
    from merlion.games.tournament.run import Run


class EntryDesk:
    """`paying` holds those whose fee is being committed. Their places are kept for them."""

    def __init__(self, run: "Run", surroundings: Surroundings) -> None:
        self.paying: set[int] = set()
        self.refunds_owed = 0  # One that fails is made when the run is settled.
        self._run = run
        self._settings = run.settings
        self._surroundings = surroundings

    def can_re_enter(self, entrant: Entrant) -> bool:
        has_entries_left = entrant.entries <= self._settings.re_entries
        return entrant.player is not None and has_entries_left and self._run.is_late_entry_open

    def can_anyone_enter(self) -> bool:
        field = self._run.field
        has_room = self._run.is_late_entry_open and len(field) < self._settings.max_players
        return has_room or any(not e.is_in and self.can_re_enter(e) for e in field.people.values())

    def has_any_person_a_chance(self) -> bool:
        """Whether a person is still in, is entering, or has gone out and may yet re-enter."""
        return bool(self.paying) or any(
            entrant.is_in or (self.can_re_enter(entrant) and not entrant.seat.is_leaving)
            for entrant in self._run.field.people.values()
        )

    async def take_fee(self, player: Player) -> None:
        """Raises a Refusal, with nothing charged, unless the player may now be entered."""
        post = self._surroundings.post
        self._require_open()
        self._require_place_for(player.id)
        self.paying.add(player.id)
        post.enrol(player.id, self._settings.id, self._run.number, playing=True)
        try:
            fee = self._settings.entry
            await self._surroundings.bank.pay_entry(player.id, fee, self._with_entry(player))
            try:
                self._require_open()
                self._require_place_for(player.id)
            except Refusal:
                self.refund(player.id, player.name)
                raise
        except Refusal:
            post.release(player.id, self._settings.id, self._run.number, playing=True)
            raise
        finally:
            self.paying.remove(player.id)

    def refund(self, player: int, name: str) -> None:
        """Their saved row goes back to what the field has of them, which may be nothing."""
        run, earlier = self._run, self._run.field.people.get(player)
        if run.is_ending:  # Its settlement returns the fee, which until then must match their row.
            return
        saved = run.progress([earlier]) if earlier else replace(run.progress(), gone=(name,))
        self.refunds_owed += 1
        self._surroundings.bank.refund_entry(
            player,
            self._settings.id,
            run.number,
            self._settings.entry,
            saved,
        ).addCallback(self._note_refund)

    def _note_refund(self, is_paid: bool) -> None:
        self.refunds_owed -= is_paid

    def _with_entry(self, player: Player) -> Progress:
        settings, earlier = self._settings, self._run.field.people.get(player.id)
        row = SavedPlayer(
            name=player.name,
            player=player.id,
            stack=settings.stack,
            entries=earlier.entries + 1 if earlier else 1,
            bank_seconds=settings.time_bank_seconds,
            hold_seconds=earlier.seat.hold_seconds if earlier else settings.reconnect_seconds,
        )
        return replace(self._run.progress(), players=(row,))

    def _require_open(self) -> None:
        run = self._run
        run.require_registration_open()
        is_open = run.state == GameState.REGISTERING or run.is_late_entry_open
        if run.is_ending or run.early_end or not is_open:
            raise Refusal(Code.NOT_ALLOWED, f"It is too late: entry to {run.name} has closed.")

    def _require_place_for(self, player: int) -> None:
        field, name = self._run.field, self._run.name
        if player in field.people:
            return
        if len(field) + len(self.paying) < self._settings.max_players:
            return  # Without counting, or a rush to enter would take the square of its size.
        others = sum(other != player and other not in field.people for other in self.paying)
        if len(field) + others >= self._settings.max_players:
            raise Refusal(Code.NOT_ALLOWED, f"{name} is full.")
