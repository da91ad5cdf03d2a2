"""The list of games is laid out here, in a table for each kind."""

from collections.abc import Iterator, Sequence

from merlion.poker import Stakes
from merlion.poker.variants import NAMES, VARIANTS, mix_named
from merlion.protocol.rows import CashRow, GameRow, GameState, LeagueRow, MatchRow, TournamentRow
from merlion.protocol.text import phrases
from merlion.protocol.text.colour import BOLD, marked
from merlion.protocol.text.layout import columns


def game_lines(games: Sequence[GameRow]) -> Iterator[str]:
    if cash := [_cash_cells(game) for game in games if isinstance(game, CashRow)]:
        heading = ("Cash game", "Variant", "Blinds", "Buy-in", "Players", "")
        yield from _table([heading, *cash], "<<>>><")
    if runs := [_tournament_cells(game) for game in games if isinstance(game, TournamentRow)]:
        heading = ("Tournament", "Variant", "Entry", "Players", "State", "")
        yield from _table([heading, *runs], "<<>><<")
    if leagues := [_league_cells(game) for game in games if isinstance(game, LeagueRow)]:
        heading = ("Fast-fold", "Variant", "Blinds", "Players", "State", "")
        yield from _table([heading, *leagues], "<<>><<")
    if matches := [_match_cells(game) for game in games if isinstance(game, MatchRow)]:
        heading = ("Bot match", "Variant", "Blinds", "Against", "Players", "")
        yield from _table([heading, *matches], "<<><><")
    if not games:
        yield "There are no games."


def variant_lines(game: GameRow) -> Iterator[str]:
    """Say what a game's row has no room for: its mix, stud's stakes and its house options."""
    variants = [VARIANTS[name] for name in game.variants if name in VARIANTS]
    if len(variants) > 1:
        yield phrases.mix([variant.title for variant in variants])
    stakes = (variant.stakes_at(Stakes(*game.blinds)) for variant in variants)
    if stud := next((each for each in stakes if each.bring_in), None):
        yield (
            f"At blinds of {phrases.stakes(game.blinds, 0)}, stud has bets of {stud.min_bet:,} and "
            f"{stud.big_bet:,}, an ante of {stud.ante:,} and a bring-in of {stud.bring_in:,}."
        )
    if isinstance(game, CashRow):
        if game.options.straddle:
            yield "Players may straddle, with 'straddle on'."
        if game.options.run_twice:
            yield "Players may agree to run it twice, with 'twice on'."
        if game.options.bomb_pot_every:
            yield phrases.bomb_pots(game.options)


def _table(rows: Sequence[Sequence[str]], alignment: str) -> Iterator[str]:
    heading, *lines = columns(rows, alignment)
    yield from (marked(BOLD, heading), *lines, "")


def _short_title(game: GameRow) -> str:
    return mix_named(game.variant).short_title if game.variant in NAMES else game.variant.title()


def _cash_cells(game: CashRow) -> tuple[str, ...]:
    notes = [f"{game.waiting} waiting"] if game.waiting else []
    notes += ["own chips"] if game.own_chips else []
    notes += [] if game.state == GameState.RUNNING else ["waits for its host"]
    notes += ["accounts only"] if game.registered_only else []
    return (
        game.id,
        _short_title(game),
        phrases.stakes(game.blinds, game.ante),
        f"{game.buy_in[0]:,}-{game.buy_in[1]:,}",
        f"{game.players}/{game.seats}",
        ", ".join(notes),
    )


def _tournament_cells(game: TournamentRow) -> tuple[str, ...]:
    state: str = game.state
    if game.state == GameState.RUNNING:
        state = f"{game.players_left:,} left" + (", late entry open" if game.late_until else "")
    elif game.state in (GameState.ANNOUNCED, GameState.REGISTERING):
        triggers = {"full": f"at {game.max_players:,} players", "host": "when its host says"}
        unscheduled = triggers.get(game.start, "on demand")
        state = f"starts {phrases.moment(game.starts_at) if game.starts_at else unscheduled}"
    return (
        f"{game.id}:{game.run}",
        _short_title(game),
        f"{game.entry:,}",
        f"{game.players:,}" + (f"+{game.npcs:,} NPCs" if game.npcs else ""),
        state,
        "accounts only" if game.registered_only else "",
    )


def _league_cells(game: LeagueRow) -> tuple[str, ...]:
    state: str = game.state
    if game.state == GameState.RUNNING and game.ends_at:
        state = f"open until {phrases.moment(game.ends_at)}"
    elif game.state in (GameState.ANNOUNCED, GameState.REGISTERING):
        state = f"starts {phrases.moment(game.starts_at) if game.starts_at else 'on demand'}"
    run, stakes = f"{game.id}:{game.run}", phrases.stakes(game.blinds, 0)
    return run, _short_title(game), stakes, f"{game.players:,}", state, ""


def _match_cells(game: MatchRow) -> tuple[str, ...]:
    notes = [] if game.bot_connected else ["offline"]
    notes += [f"{game.waiting} waiting"] if game.waiting else []
    notes += ["accounts only"] if game.registered_only else []
    return (
        game.id,
        _short_title(game),
        phrases.stakes(game.blinds, 0),
        game.bot,
        f"{game.players}/{game.seats}",
        ", ".join(notes),
    )
