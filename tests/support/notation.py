"""Hands told aloud. Seats run 1, 2, ... from the button's left, so the last is the button."""

from itertools import chain

from merlion import poker
from merlion.poker.variants import VARIANTS

DRY_BOARD = "2c 7d 9h Js 3s"
NO_LIMIT, FIXED_LIMIT, OMAHA = (
    poker.NoLimitHoldem(),
    poker.FixedLimitHoldem(),
    poker.PotLimitOmaha(),
)


def deal(blinds, stacks, cards=None, board=DRY_BOARD, variant=NO_LIMIT, house=None, **stakes):
    """`cards` gives some seats' first cards, as {1: "KsKd"}. The rest get what is left.

    `board` has the cards that come next, which in stud and draw go to the players. `house` has
    the house options.
    """
    count, variant = len(stacks), VARIANTS.get(variant, variant)
    holes = {seat: poker.parse_cards(text) for seat, text in (cards or {}).items()}
    board, each = poker.parse_cards(board), variant.hole_cards + variant.rounds[0].up
    named = {*board, *chain(*holes.values())}
    spare = (card for card in variant.deck_for(count) if card not in named)
    deck = []
    for seat in range(1, count + 1):
        deck += holes.get(seat) or [next(spare) for _ in range(each)]
    positions = poker.Positions(2, 2, 1) if count == 2 else poker.Positions(count, 1, 2)
    stakes = poker.Stakes(*map(int, blinds.split("/")), **stakes)
    chips, deck = dict(enumerate(stacks, 1)), [*deck, *board, *spare]
    return poker.Hand(variant, stakes, chips, positions, deck, **house or {})


def play(hand, actions):
    """Play "3 shove, 1 call, 2 raise 300, 1 draw Ks Qd", dealing streets as they fall due."""
    for spoken in filter(None, actions.split(",")):
        seat, verb, *amount = spoken.split()
        deal_on(hand)
        assert hand.actor == int(seat), f"{spoken.strip()!r}, but it is {hand.actor}'s turn"
        if verb == "draw":
            hand.draw(amount)
        elif amount:
            hand.act(poker.raise_to(int(amount[0])))
        elif verb == "shove":
            hand.act(hand.options.shove())
        else:
            hand.act({"fold": poker.FOLD, "check": poker.CHECK, "call": poker.CALL}[verb])
    return hand


def deal_on(hand):
    """The dealer's steps, up to the next turn or the end."""
    steps = []
    while hand.actor is None and hand.result is None:
        steps.append(hand.advance())
    return steps


def call_down(hand):
    while deal_on(hand) is not None and hand.result is None:
        hand.act(poker.CALL)
    return hand


def check_down(hand):
    while deal_on(hand) is not None and hand.result is None:
        hand.act(poker.CHECK)
    return hand


def stacks(hand):
    """The finishing stacks. Nobody may be left to act."""
    deal_on(hand)
    assert hand.result, f"seat {hand.actor} is still asked to act"
    return [hand.result.stacks[seat] for seat in sorted(hand.result.stacks)]


def pots(hand):
    deal_on(hand)
    return [pot.amount for pot in hand.result.pots]


def offered(hand):
    """The seat to act, its call, and its range of raises."""
    deal_on(hand)
    return hand.actor, hand.options.call, hand.options.raise_range
