"""The rebuy period and the add-on at its end are timed here, and who may buy either is decided."""

from collections.abc import Callable

from twisted.internet.interfaces import IReactorTime

from merlion.games.announcer import Announcer
from merlion.games.tournament.breaks import Breaks
from merlion.games.tournament.settings import TournamentSettings
from merlion.games.tournament.standings import Entrant
from merlion.history.money import PurchaseKind, count_of
from merlion.history.saved import SavedRun
from merlion.protocol.events import Offered
from merlion.protocol.rows import OfferRow
from merlion.timer import PausableTimer


class Rebuys:
    """This says what each entrant may buy now.

    Someone who loses their last chip may be given a last chance, for which their table waits.
    `on_last_chance_lost` is called if they let it go, and `on_change` when the period ends.
    """

    def __init__(
        self,
        settings: TournamentSettings,
        clock: IReactorTime,
        breaks: Breaks,
        announcer: Announcer,
        on_last_chance_lost: Callable[[Entrant], None],
        on_change: Callable[[], None],
    ) -> None:
        self.period = PausableTimer(clock)
        self.is_addon_open = False
        self.last_chances: dict[Entrant, PausableTimer] = {}
        self._settings = settings
        self._clock = clock
        self._breaks = breaks
        self._announcer = announcer
        self._on_last_chance_lost = on_last_chance_lost
        self._on_change = on_change

    @property
    def can_change_the_pool(self) -> bool:
        return self.period.is_running or self.is_addon_open or bool(self.last_chances)

    def begin(self) -> None:
        if self._settings.rebuy_period:
            self.period.start(self._settings.rebuy_period, self._end_period)

    def restore(self, saved: SavedRun) -> None:
        self.is_addon_open = saved.is_addon_open
        if saved.rebuy_seconds_left is not None:
            self.period.start(saved.rebuy_seconds_left, self._end_period)

    def set_paused(self, is_paused: bool) -> None:
        for timer in (self.period, *self.last_chances.values()):
            timer.set_paused(is_paused)
        for entrant in self.last_chances:
            self.tell_offers(entrant)

    def stop(self) -> None:
        for timer in (self.period, *self.last_chances.values()):
            timer.cancel()
        self.is_addon_open, self.last_chances = False, {}

    def why_not(self, entrant: Entrant, kind: PurchaseKind) -> str | None:
        """Return the reason that an entrant cannot buy this now, or None if they can."""
        if not entrant.is_in or entrant.is_leaving:
            return "You are out of this tournament."
        bought = count_of(kind, entrant.purchases)
        if kind == PurchaseKind.REBUY:
            return self._why_no_rebuy(entrant, bought)
        if not self._settings.addon:
            return "This tournament has no add-on."
        if not self.is_addon_open:
            return "The add-on is sold only in the break at the end of the rebuy period."
        return "You have had your add-on." if bought else None

    def _why_no_rebuy(self, entrant: Entrant, bought: int) -> str | None:
        settings = self._settings
        if not settings.rebuys:
            return "This tournament has no rebuys, so a stack cannot be topped up."
        if not self.period.is_running and entrant not in self.last_chances:
            return "The rebuy period is over."
        if bought >= settings.rebuys:
            return f"You have no rebuy left, of the {settings.rebuys} allowed."
        if entrant.stack + settings.chips_for(entrant.pending) > settings.stack:
            return f"You can rebuy only with {settings.stack:,} chips or fewer."
        return None

    def offers(self, entrant: Entrant) -> list[OfferRow]:
        settings, last_chance, offers = self._settings, self.last_chances.get(entrant), []
        if self.why_not(entrant, PurchaseKind.REBUY) is None:
            offers.append(
                OfferRow(
                    kind="rebuy",
                    price=settings.rebuy_price,
                    chips=settings.rebuy_stack,
                    seconds=round((last_chance or self.period).seconds_left or 0, 1),
                    is_last_chance=bool(last_chance),
                )
            )
        if self.why_not(entrant, PurchaseKind.ADDON) is None:
            price, chips = settings.addon_price, settings.addon_stack
            seconds = self._breaks.seconds_of_break_left
            offers.append(OfferRow(kind="addon", price=price, chips=chips, seconds=seconds))
        return offers

    def tell_offers(self, entrant: Entrant) -> None:
        """Tell a person of what they would lose by doing nothing: a last chance, or the add-on."""
        game, run = self._announcer.game, self._announcer.run
        for offer in self.offers(entrant):
            if offer.is_last_chance or offer.kind == "addon":
                self._announcer.events.tell(entrant.id, Offered(game=game, run=run, offer=offer))

    def give_last_chance(self, entrant: Entrant) -> bool:
        """Offer a rebuy to someone with no chips. False if they cannot have one, or are away."""
        if not entrant.id or entrant.is_unattended or self.why_not(entrant, PurchaseKind.REBUY):
            return False
        timer = self.last_chances[entrant] = PausableTimer(self._clock)
        timer.set_paused(self._breaks.is_paused)
        timer.start(self._settings.rebuy_offer_seconds, self._on_last_chance_lost, entrant)
        self.tell_offers(entrant)
        text = f"{entrant.name} is out of chips, and the table waits for them to rebuy."
        self._announcer.notify_table(entrant.table_id, "rebuy_wait", text)
        return True

    def end_last_chance(self, entrant: Entrant) -> None:
        if timer := self.last_chances.pop(entrant, None):
            timer.cancel()

    def _end_period(self) -> None:
        self.is_addon_open = self._settings.addon
        if self._settings.rebuys:
            self._announcer.notify_all("rebuys_over", "The rebuy period is over.")
        if self.is_addon_open:
            self._breaks.fall_due(self._settings.addon_seconds)
        self._on_change()
