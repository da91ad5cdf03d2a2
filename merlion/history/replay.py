"""This module plays a recorded hand through the engine that the tables use."""

from collections.abc import Sequence
from decimal import Decimal

from merlion.history.phh import BadHand, DealBoard, DealHole, PhhHand, Play, Step
from merlion.poker import Dealt, Hand, IllegalAction, Mucked, Result, Shown
from merlion.poker.cards import UNKNOWN, Card, Cards
from merlion.poker.showdown import UnknownCards
from merlion.poker.variants.holdem import BOARD_CARDS


def replay(recorded: PhhHand) -> list[int]:
    """Return the finishing stacks, from p1 on.

    Raises BadHand, and never fills in a missing action.
    """
    try:
        hand = Hand(
            recorded.variant,
            recorded.stakes,
            recorded.stacks,
            recorded.positions,
            _deck(recorded),
            competition=recorded.competition,
        )
    except ValueError as error:
        raise BadHand(str(error)) from error
    for number, (text, step) in enumerate(recorded.steps, start=1):
        try:
            _apply(hand, step)
        except IllegalAction as error:
            raise BadHand(f"action {number}, {text!r}: {error}") from error
    stacks = _finish(hand).stacks
    return [stacks[seat] for seat in recorded.stacks]


def agrees(stacks: Sequence[int], recorded: Sequence[int | Decimal]) -> bool:
    """True if the stacks match the recorded ones.

    Some logs split a pot into fractions of a chip. Those agree with either whole neighbour.
    """
    return all(ours - 1 < theirs < ours + 1 for ours, theirs in zip(stacks, recorded, strict=True))


def _apply(hand: Hand, step: Step) -> None:
    match step:
        case DealHole() if hand.actions or hand.board:
            raise IllegalAction("Hole cards come before the betting.")
        case Play(seat, action):
            if seat != hand.actor:
                raise IllegalAction(_what_is_due(hand))
            hand.act(action)
        case DealBoard(cards):
            _deal_board(hand, len(cards))
        case Shown() | Mucked() if not hand.is_betting_over:
            raise IllegalAction(_what_is_due(hand))
        case Mucked(seat):
            hand.muck(seat)


def _deal_board(hand: Hand, count: int) -> None:
    before = len(hand.board)
    if hand.actor is not None or before == BOARD_CARDS or _live_players(hand) == 1:
        raise IllegalAction(_what_is_due(hand))
    while not isinstance(hand.advance(), Dealt):
        pass
    if len(hand.board) - before != count:
        raise IllegalAction(f"This street takes {len(hand.board) - before}, not {count} cards.")


def _finish(hand: Hand) -> Result:
    if hand.actor is not None or _is_board_due(hand):
        raise BadHand(f"the actions stop before the hand ends. {_what_is_due(hand)}")
    try:
        while hand.result is None:
            hand.advance()
    except UnknownCards as error:
        raise BadHand(f"p{error.seat} neither shows nor mucks unknown cards") from error
    return hand.result


def _live_players(hand: Hand) -> int:
    return sum(not hand.player(seat).folded for seat in hand.starting_stacks)


def _is_board_due(hand: Hand) -> bool:
    return len(hand.board) < BOARD_CARDS and _live_players(hand) > 1


def _what_is_due(hand: Hand) -> str:
    if hand.actor is not None:
        return f"It is p{hand.actor}'s turn."
    return "The board is due." if _is_board_due(hand) else "The hand is over."


def _deck(recorded: PhhHand) -> list[Card]:
    """Return the deck that deals this hand, with cards learned at the showdown filled in."""
    holes: dict[int, Cards] = {}
    board: list[Card] = []
    size = recorded.variant.hole_cards
    for text, step in recorded.steps:
        match step:
            case DealHole(seat, cards):
                if seat in holes or len(cards) != size:
                    raise BadHand(f"{text!r}: each player is dealt {size} cards, once")
                holes[seat] = cards
            case Shown(seat, cards) if seat in holes:
                known = sorted({*holes[seat], *cards} - {UNKNOWN})
                if len(known) > size:
                    raise BadHand(f"{text!r}: these are not the cards that were dealt")
                holes[seat] = (*known, *[UNKNOWN] * (size - len(known)))
            case DealBoard(cards):
                if UNKNOWN in cards:
                    raise BadHand(f"{text!r}: board cards must be known")
                board += cards
    for seat in recorded.stacks:
        if seat not in holes:
            raise BadHand(f"p{seat} is dealt no cards")
    dealt = [card for seat in recorded.stacks for card in holes[seat]]
    return dealt + board + [UNKNOWN] * BOARD_CARDS
