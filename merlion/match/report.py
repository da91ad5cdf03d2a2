"""A match's result, for a program or a person."""

from collections.abc import Iterator
from typing import Any

from merlion.match.estimate import Estimate
from merlion.match.runner import Match
from merlion.protocol.plain_text import plain
from merlion.protocol.text.layout import columns
from merlion.protocol.text.phrases import VARIANT_TITLES, stakes


def as_object(match: Match) -> dict[str, Any]:
    plan, scores = match.plan, match.scores
    players = [
        {
            "name": contender.name,
            "chips": chips,
            "mbb_per_hand": _rounded(scores.rate(index).mean),
            "ci95": _rounded(scores.rate(index).margin),
            "adjusted_mbb_per_hand": _rounded(scores.adjusted_rate(index).mean),
            "adjusted_ci95": _rounded(scores.adjusted_rate(index).margin),
            "corrections": contender.corrections,
        }
        for index, (contender, chips) in enumerate(
            zip(match.contenders, scores.totals(), strict=True)
        )
    ]
    return {
        "hands": scores.hands,
        "players": players,
        "variant": plan.game.variant.name,
        "seed": plan.seed,
        "duplicate": plan.is_duplicate,
        "whole_deals": scores.whole_deals,
        **({"error": str(match.fault)} if match.fault else {}),
    }


def as_lines(match: Match) -> Iterator[str]:
    plan, scores, settings = match.plan, match.scores, match.plan.settings
    played = f"{scores.hands:,}" + (f" of {plan.hands:,}" if scores.hands < plan.hands else "")
    game = f"{VARIANT_TITLES[settings.variant]} {stakes(settings.blinds, 0)}"
    yield f"{game}, seed {plan.seed}. Hands: {played}{', in duplicate' * plan.is_duplicate}."
    yield ""
    rows = [
        (c.name, f"{chips:+,}", *_cells(scores.rate(index)), *_cells(scores.adjusted_rate(index)))
        for index, (c, chips) in enumerate(zip(match.contenders, scores.totals(), strict=True))
    ]
    heading = ("Player", "Chips", "mbb/hand", "95%", "All-in adjusted", "95%")
    yield from columns([heading, *rows], "<>>>>>")
    for contender in match.contenders:
        if contender.corrections is not None:
            yield f"Actions corrected for {contender.name}: {contender.corrections:,}"
        if contender.first_corrected:
            yield f"  The first: {plain(contender.first_corrected)}"
    if plan.is_duplicate and scores.hands < plan.hands:
        yield f"Deals played from every seat: {scores.whole_deals:,}. The rest cancel less luck."


def _cells(rate: Estimate) -> tuple[str, str]:
    return f"{rate.mean:+z,.1f}", "" if rate.margin is None else f"+/- {rate.margin:,.1f}"


def _rounded(figure: float | None) -> float | None:
    return None if figure is None else round(figure, 6) + 0.0  # The sum turns -0.0 into 0.0.
