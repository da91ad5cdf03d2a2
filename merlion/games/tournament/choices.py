"""A player's choices outside a hand are checked and made here: a rebuy, the add-on and a deal."""

from merlion.games.tournament.run import TournamentRun
from merlion.games.tournament.standings import Entrant
from merlion.history.money import PurchaseKind
from merlion.protocol.commands import MakeDeal
from merlion.protocol.errors import Code, Refusal
from merlion.protocol.rows import OfferRow


def offers_for(run: TournamentRun, player: int | None) -> tuple[OfferRow, ...]:
    """Return what a player, or with None a newcomer, could buy now."""
    if entrant := _playing(run, player):
        return tuple(run.director.rebuys.offers(entrant))
    entry = run.entry_offer(player)
    return (entry,) if entry else ()


async def buy(run: TournamentRun, player: int, kind: PurchaseKind) -> Entrant:
    """Sell a rebuy or the add-on, or raise a Refusal."""

    def require_allowed() -> None:
        _refuse_for(run.director.rebuys.why_not(_require_playing(run, player), kind))

    entrant = _require_playing(run, player)
    await run.registration.charge(entrant, kind, require_allowed)
    run.director.add_purchase(entrant, kind)
    return entrant


def can_deal(run: TournamentRun, player: int | None) -> bool:
    entrant = _playing(run, player)
    return entrant is not None and _why_no_deal(run, entrant) is None


async def make_deal(run: TournamentRun, player: int, command: MakeDeal) -> None:
    entrant = _require_playing(run, player)
    run.require_storage()
    if command.choice in ("icm", "chips"):
        hint = "Type 'deal accept' or 'deal decline'." if run.deals.row else None
        _refuse_for(_why_no_deal(run, entrant), hint)
        run.deals.propose(entrant, command.choice, run.director.levels.number)
    elif how := run.deals.answer(entrant, command.offer, accepts=command.choice == "accept"):
        await run.store_early_end(how)
        run.announcer.notify_all("ending", f"All have accepted, so {run.name} ends in a deal.")
    run.director.review()


def _why_no_deal(run: TournamentRun, entrant: Entrant) -> str | None:
    tables = run.director.tables
    if not run.settings.deals:
        return f"{run.game} allows no deals."
    if len(tables.open) > 1 or tables.waiting:
        return "A deal can be made only at the final table."
    if not run.are_prizes_final:
        return "A deal must wait until nobody can enter, rebuy or add on."
    return run.deals.why_not(entrant, run.director.levels.number)


def _playing(run: TournamentRun, player: int | None) -> Entrant | None:
    entrant, is_open = run.people.get(player or 0), run.is_in_play and not run.early_end
    return entrant if is_open and entrant and entrant.is_in and not entrant.is_leaving else None


def _require_playing(run: TournamentRun, player: int) -> Entrant:
    if entrant := _playing(run, player):
        return entrant
    raise Refusal(Code.NOT_ALLOWED, f"You are not playing in {run.name}.")


def _refuse_for(reason: str | None, hint: str | None = None) -> None:
    if reason:
        raise Refusal(Code.NOT_ALLOWED, reason, hint=hint)
