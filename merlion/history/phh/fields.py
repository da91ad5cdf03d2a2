"""This module turns the fields of one PHH hand into a script."""

from collections.abc import Mapping
from decimal import Decimal
from typing import Any

from merlion.history.phh.actions import parse_actions
from merlion.history.phh.variants import bet_keys, has_blinds, variant_of
from merlion.history.replay.script import BadHand, HandScript, Raise, RecordedResult
from merlion.history.replay.units import Amount, Units, checked_amount
from merlion.poker import Positions, Posted, PostKind, Stakes, Variant
from merlion.poker.cards import UNKNOWN, Cards, parse_cards
from merlion.poker.variants.variant import MIN_PLAYERS, ForcedBets

_UNKNOWN_STACK = Decimal("inf")
_BLINDS = "blinds_or_straddles"


def parse_hand(fields: Mapping[str, Any]) -> HandScript:
    """Raises BadHand, naming the field at fault."""
    _required(fields, "variant")
    variant = variant_of(fields)
    stacks = _stacks(fields, "starting_stacks", None)
    count = len(stacks)
    if count < MIN_PLAYERS:
        raise BadHand("starting_stacks needs at least two players")
    antes = _amounts(fields, "antes", count)
    blinds = _amounts(fields, _BLINDS, count) if has_blinds(variant) else []
    bets = {key: _amount(_required(fields, key), key) for key in bet_keys(variant)}
    steps = parse_actions(_required(fields, "actions"), count)

    amounts = [*antes, *bets.values(), *(stack for stack in stacks if stack)]
    amounts += [-blind if blind < 0 else blind for blind in blinds]
    amounts += [step.amount for _, step in steps if isinstance(step, Raise)]
    units = Units.of(amounts)
    deep_stack = 10 * sum(amounts)  # Nobody with this much is ever all in.

    # Heads-up, the arrays are written as usual and apply reversed.
    seats = [2, 1] if count == MIN_PLAYERS else list(range(1, count + 1))
    ante_by_seat = {seat: units.chips(ante) for seat, ante in zip(seats, antes, strict=True)}
    blind_by_seat = {seat: units.chips(blind) for seat, blind in zip(seats, blinds, strict=False)}
    are_antes_dead = _is_lone(ante_by_seat) or not fields.get("ante_trimming_status")
    bet_chips = {key: units.chips(bet) for key, bet in bets.items()}
    is_ante_game = variant.forced_bets is ForcedBets.ANTES
    big_blind = units.chips(max(antes if is_ante_game else [0, *blinds[:2]]))
    return HandScript(
        variant=variant,
        stakes=_stakes(variant, bet_chips, big_blind, are_antes_dead),
        positions=_positions(blind_by_seat, count),
        stacks={
            seat: units.chips(deep_stack if stack is None else stack)
            for seat, stack in enumerate(stacks, start=1)
        },
        posts=_posts(ante_by_seat, blind_by_seat),
        steps=steps,
        second_board=_second_board(fields),
        competition=fields.get("_competition") is True,
        units=units,
        recorded=RecordedResult(
            stacks,
            _stacks(fields, "finishing_stacks", count) if "finishing_stacks" in fields else None,
            _amounts(fields, "winnings", count) if "winnings" in fields else None,
        ),
    )


def _stakes(variant: Variant, bets: dict[str, int], big_blind: int, are_antes_dead: bool) -> Stakes:
    """Return the bet sizes. The forced bets are in the script's own `posts`."""
    for key, chips in bets.items():
        if not chips:
            raise BadHand(f"{key} must be more than 0")
    min_bet = bets.get("min_bet") or bets["small_bet"]
    try:
        stakes = Stakes(
            0,
            big_blind or min_bet,
            big_blind_ante=are_antes_dead,
            min_bet=min_bet,
            big_bet=bets.get("big_bet", min_bet),
            bring_in=bets.get("bring_in", 0),
        )
    except ValueError as error:
        raise BadHand(str(error)) from error
    if variant.stakes_at(stakes).min_bet != min_bet:
        raise BadHand(f"small_bet is not the bet that {variant.title} has with this ante")
    return stakes


def _positions(blinds: dict[int, int], count: int) -> Positions:
    """The last of the largest blinds or straddles acts last. A negative one never does."""
    last = max(reversed(blinds), key=blinds.__getitem__) if blinds else count
    return Positions(button=count, small_blind=0, big_blind=last if blinds.get(last) else count)


def _posts(antes: dict[int, int], blinds: dict[int, int]) -> list[Posted]:
    """Return the forced bets in the order paid. `_positions` alone sets the order of play."""
    dead = [Posted(seat, PostKind.ANTE, chips) for seat, chips in antes.items() if chips]
    live = [Posted(seat, PostKind.BIG_BLIND, abs(chips)) for seat, chips in blinds.items() if chips]
    return live + dead if _is_lone(antes) else dead + live


def _is_lone(antes: dict[int, int]) -> bool:
    """True if one player antes for the table, as with a big-blind ante."""
    return sum(map(bool, antes.values())) == 1


def _second_board(fields: Mapping[str, Any]) -> Cards:
    try:
        cards = parse_cards(str(fields.get("_second_board", "")))
    except ValueError as error:
        raise BadHand(f"_second_board: {error}") from error
    if UNKNOWN in cards:
        raise BadHand("_second_board: board cards must be known")
    return cards


def _required(fields: Mapping[str, Any], key: str) -> Any:
    if key not in fields:
        raise BadHand(f"{key} is missing")
    return fields[key]


def _amount(value: object, key: str) -> Amount:
    try:
        amount = checked_amount(value)
    except ValueError as error:
        raise BadHand(f"{key}: {error}") from error
    if amount < 0 and key not in (_BLINDS, "winnings"):
        raise BadHand(f"{key} cannot be negative")
    return amount


def _list(fields: Mapping[str, Any], key: str, count: int | None) -> list[object]:
    values = _required(fields, key)
    if not isinstance(values, list) or count not in (None, len(values)):
        raise BadHand(f"{key} must be a list with one number for each player")
    return values


def _amounts(fields: Mapping[str, Any], key: str, count: int) -> list[Amount]:
    return [_amount(value, key) for value in _list(fields, key, count)]


def _stacks(fields: Mapping[str, Any], key: str, count: int | None) -> list[Amount | None]:
    values = _list(fields, key, count)
    return [None if value == _UNKNOWN_STACK else _amount(value, key) for value in values]
