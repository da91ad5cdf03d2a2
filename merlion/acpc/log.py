"""This module writes the log of a match as the ACPC dealer does, and replays such a log."""

import re
from collections.abc import Iterable, Iterator, Mapping
from decimal import Decimal

from merlion.acpc.gamedef import GameDef
from merlion.acpc.notation import hand_text
from merlion.history.record import HandRecord
from merlion.history.replay import BadHand, Outcome
from merlion.history.replay.outcome import outcome_of
from merlion.history.replay.play import deal_street, is_street_due
from merlion.history.replay.script import RecordedResult
from merlion.history.replay.units import Units, simplified
from merlion.poker import CALL, FOLD, Action, Hand, IllegalAction, parse_cards, raise_to
from merlion.poker.cards import UNKNOWN, Card
from merlion.poker.positions import positions_for

_RESULT = r"-?[0-9]{1,18}(?:\.[0-9]+)?"
_STATE = re.compile(
    rf"STATE:([0-9]+):([^:]*):([^:]*):({_RESULT}(?:\|{_RESULT})*)(?::.*)?", re.IGNORECASE
)
_MOVE = re.compile(r"r[0-9]{0,18}|.")


def header_line(game: str, hands: int, seed: int) -> str:
    return f"# name/game/hands/seed merlion {_word(game)} {hands} {seed}"


def state_line(number: int, record: HandRecord) -> str:
    results = "|".join(str(row.finishing_stack - row.starting_stack) for row in record.seats)
    names = _names(row.name for row in record.seats)
    return f"STATE:{number}:{hand_text(record)}:{results}:{names}"


def score_line(totals: Mapping[str, int]) -> str:
    return f"SCORE:{'|'.join(map(str, totals.values()))}:{_names(totals)}"


def replay_log(lines: Iterable[str], game: GameDef) -> Iterator[tuple[str, Outcome | BadHand]]:
    """Yield each hand's number in the log, with how it ends or why it cannot be played."""
    for number, text in enumerate(lines, start=1):
        line = "".join(text.split())
        if state := _STATE.fullmatch(line):
            try:
                yield state[1], _replay(game, state[2].lower(), state[3], state[4])
            except (ValueError, IllegalAction) as error:
                yield state[1], BadHand(str(error))
        elif line and not line.upper().startswith(("#", ";", "SCORE:")):
            yield f"at line {number}", BadHand("it is not STATE:number:betting:cards:results:names")


def _replay(game: GameDef, betting: str, cards: str, results: str) -> Outcome:
    stacks = dict(enumerate(game.stacks, start=1))
    net = [simplified(Decimal(each)) for each in results.split("|")]
    if len(net) != len(stacks):
        raise ValueError(f"it has {len(net)} players, but the game file has {len(stacks)}")
    positions = positions_for(1 if len(stacks) == 2 else 2, stacks)
    deck = _deck(game, cards, betting.count("/") + 1)
    hand = Hand(game.variant, game.stakes, stacks, positions, deck, competition=True)
    for move in _MOVE.finditer(betting):
        try:
            _apply(hand, move[0])
        except IllegalAction as error:
            raise IllegalAction(
                f"after {betting[: move.start()]!r}, {move[0]!r}: {error}"
            ) from None
    if hand.actor or is_street_due(hand):
        raise ValueError("the betting stops before the hand ends")
    while hand.result is None:
        hand.advance()
    finishing = [stack + gain for stack, gain in zip(game.stacks, net, strict=True)]
    return outcome_of(hand, RecordedResult(game.stacks, finishing), Units())


def _deck(game: GameDef, cards: str, rounds: int) -> list[Card]:
    """Return a state's cards in the order dealt, and unknown ones for the rounds not reached."""
    variant, players = game.variant, len(game.stacks)
    due = [variant.hole_cards] * players + [each.board for each in variant.rounds[:rounds]]
    due[players - 1] += due.pop(players)  # A first round's board follows the last hand directly.
    groups = [parse_cards(group) for group in re.split(r"[|/]", cards)]
    deck = [card for group in groups for card in group]
    if list(map(len, groups)) != due or UNKNOWN in deck:
        raise ValueError(
            f"{cards[:80]!r} are not the cards that the game file deals for the betting"
        )
    return deck + [UNKNOWN] * variant.board_cards


def _apply(hand: Hand, move: str) -> None:
    if move != "/":
        hand.act(_action(hand, move))
    elif hand.actor or not is_street_due(hand):
        raise IllegalAction("No new round is due.")
    else:
        deal_street(hand)


def _action(hand: Hand, move: str) -> Action:
    """A no-limit raise names the player's total for the whole hand, and a limit raise nothing."""
    if hand.actor is None or hand.options is None:
        raise IllegalAction("It is nobody's turn.")
    if move in ("f", "c"):
        return FOLD if move == "f" else CALL
    if not move.startswith("r"):
        raise IllegalAction("That is not an action.")
    if hand.options.raise_range is None:
        raise IllegalAction("No raise is allowed here.")
    player = hand.player(hand.actor)
    earlier = player.starting_stack - player.stack - player.bet
    least, most = (earlier + total for total in hand.options.raise_range)
    total = int(move[1:]) if move[1:] else least if least == most else 0
    if not least <= total <= most:
        raise IllegalAction(f"A raise must be to between {least:,} and {most:,}.")
    return raise_to(total - earlier)


def _names(names: Iterable[str]) -> str:
    return "|".join(map(_word, names))


def _word(text: str) -> str:
    return re.sub(r"[\s:|]", "_", text)
