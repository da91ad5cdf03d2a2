"""This module writes the log of a match, as the ACPC dealer writes it."""

import re
from collections.abc import Iterable, Mapping

from merlion.acpc.notation import Betting, cards_text
from merlion.history.record import HandRecord
from merlion.poker import FixedLimitHoldem
from merlion.poker.variants.holdem import BOARD_SIZES


def header_line(game: str, hands: int, seed: int) -> str:
    return f"# name/game/hands/seed merlion {_word(game)} {hands} {seed}"


def state_line(number: int, record: HandRecord) -> str:
    betting = Betting(is_limit=record.variant == FixedLimitHoldem.name)
    for action in record.actions:
        betting.reach(BOARD_SIZES[action.street])
        betting.add(action.move, action.amount)
    betting.reach(len(record.board))
    cards = cards_text((row.cards for row in record.seats), record.board)
    results = "|".join(str(row.finishing_stack - row.starting_stack) for row in record.seats)
    names = _names(row.name for row in record.seats)
    return f"STATE:{number}:{betting.text}:{cards}:{results}:{names}"


def score_line(totals: Mapping[str, int]) -> str:
    return f"SCORE:{'|'.join(map(str, totals.values()))}:{_names(totals)}"


def _names(names: Iterable[str]) -> str:
    return "|".join(map(_word, names))


def _word(text: str) -> str:
    return re.sub(r"[\s:|]", "_", text)
