"""A game's settings are put into sentences here, for `info`, `preview` and the browser."""

from collections.abc import Iterator

from merlion.games.cash.settings import CashSettings, HomeCashSettings
from merlion.games.run_settings import RunSettings
from merlion.games.schedule import Trigger
from merlion.games.settings import GameSettings
from merlion.games.tournament.settings import TournamentSettings
from merlion.protocol.text import phrases
from merlion.protocol.text.phrases import counted, duration

_PAYOUTS_SHOWN = 10


def summary_of(settings: GameSettings) -> tuple[str, ...]:
    lines = [f"{settings.mix.title}, at {settings.seats} seats a table."]
    if isinstance(settings, RunSettings) and settings.start.trigger == Trigger.SCHEDULED:
        lines.append(f"Schedule: {settings.start.in_words}.")
    if isinstance(settings, CashSettings):
        lines += _cash(settings)
    elif isinstance(settings, TournamentSettings):
        lines += [*_entry(settings), *_levels(settings), *_prizes(settings)]
    bank = settings.time_bank_seconds
    lines.append(
        f"Players have {duration(settings.action_seconds)} to act"
        + (f", and a time bank of {duration(bank)}." if bank else ".")
    )
    lines += ["Only registered players can join."] * settings.registered_only
    lines += ["There are no spectators."] * (not settings.spectators)
    return tuple(lines)


def _cash(game: CashSettings) -> Iterator[str]:
    least, most = game.buy_in
    span = f"{least:,}" if least == most else f"{least:,} to {most:,}"
    payer = ", which the big blind pays" if game.ante and game.big_blind_ante else ""
    yield f"The blinds are {phrases.stakes(game.blinds, game.ante)}{payer}."
    if game.own_chips:
        yield f"The buy-in is {span}, in the table's own chips. They touch no bankroll."
    else:
        yield f"The buy-in is {span}, from your bankroll."
    if isinstance(game, HomeCashSettings) and game.approve:
        yield "The host approves each seat and top-up."
    if game.straddle:
        yield "Players may straddle."
    if game.run_twice:
        yield "Players may agree to run it twice."
    if game.bomb_pot_every:
        yield phrases.bomb_pots(game.house_options)
    if game.npcs and not game.hide_npcs:
        yield f"Up to {counted(game.npcs, 'NPC')} will play in empty seats."


def _entry(game: TournamentSettings) -> Iterator[str]:
    yield f"Entry is {f'{game.entry:,}' if game.entry else 'free'}, for {game.stack:,} chips."
    if game.bounty:
        half = " Half of each one won goes on the winner's own head." if game.progressive else ""
        yield f"Of that, {game.bounty:,} is a bounty for whoever knocks you out.{half}"
    if game.npcs and game.is_hosted:
        yield f"{counted(game.npcs, 'NPC')} will enter at the start."
    elif game.npcs:
        yield f"At the start, NPCs fill the field up to {game.starting_size(0):,} players."
    if game.late_seconds:
        again = counted(game.re_entries, "re-entry", "re-entries")
        yield (
            f"Late entry is open for {duration(game.late_seconds)}"
            + (f", with {again} each." if game.re_entries else ".")
        )
    period = duration(game.rebuy_period)
    if game.rebuys:
        yield (
            f"In the first {period}, anyone with {game.stack:,} chips or fewer can rebuy "
            f"{game.rebuy_stack:,} for {game.rebuy_price:,}, up to {counted(game.rebuys, 'time')}."
        )
    if game.addon:
        yield (
            f"In a break after {period}, everyone can add on {game.addon_stack:,} chips "
            f"for {game.addon_price:,}."
        )


def _levels(game: TournamentSettings) -> Iterator[str]:
    levels = game.blind_levels()
    first, lengths = game.stakes_at(levels[0]), sorted({*map(game.length_of, levels)})
    span = " to ".join(map(duration, dict.fromkeys([lengths[0], lengths[-1]])))
    blinds = phrases.stakes((first.small_blind, first.big_blind), first.ante)
    yield f"The blinds start at {blinds}, and levels last {span}."
    if after := [str(n) for n, level in enumerate(levels, start=1) if level.break_seconds]:
        yield f"There is a break after level{'s' * (len(after) > 1)} {', '.join(after)}."
    elif every := game.seconds_between_breaks:
        yield f"There is a break of {duration(game.break_seconds)} after every {duration(every)}."


def _prizes(game: TournamentSettings) -> Iterator[str]:
    if len(game.payouts) == 1:
        yield "The winner takes the whole pool."
    elif game.payouts:
        shares = ", ".join(f"{percent:g}%" for percent in game.payouts[:_PAYOUTS_SHOWN])
        more = " and so on" * (len(game.payouts) > _PAYOUTS_SHOWN)
        yield f"{len(game.payouts):,} places are paid: {shares}{more}."
    else:
        yield f"The top {game.paid_percent:g}% of the field is paid."
    if game.guarantee:
        yield f"The pool is at least {game.guarantee:,}."
    if not game.deals:
        yield "The final table cannot make a deal."
