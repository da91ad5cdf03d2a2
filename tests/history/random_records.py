"""Records of seeded random hands, made without a room."""

from random import Random
from types import SimpleNamespace

from merlion import poker
from merlion.poker.variants import VARIANTS, Mix
from merlion.protocol.rows import Address
from merlion.table.context import TableRules
from merlion.table.recording import record_of
from tests.support.notation import deal_on
from tests.support.random_hands import legal_action

NAMES = ["Ann", "Bob", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ivy", "Jo"]


def recorded(hand, competition=False):
    """The record of a hand with nobody left to act. Seat 1 is Ann, who is player 1, and so on."""
    deal_on(hand)
    seats = {
        seat: SimpleNamespace(
            occupant=SimpleNamespace(name=NAMES[seat - 1], account=seat, is_marked_npc=False)
        )
        for seat in hand.starting_stacks
    }
    rules = TableRules(
        mix=Mix.of(hand.variant),
        seats=hand.variant.max_seats,
        action_seconds=1,
        pace=0,
        has_competition_rules=competition,
    )
    address = Address(game="main", run=1, table="main")
    return record_of("1", address, rules, hand, hand.result, seats, (1.8e9, 1.8e9))


def random_record(name, seed, least_stack=1):
    """A hand with any house options. In one of four, a full table calls and draws all it can."""
    variant, rng = VARIANTS[name], Random(f"{name} {seed}")
    is_family_pot = seed % 4 == 0
    count = variant.max_seats if is_family_pot else rng.randint(2, min(6, variant.max_seats))
    most = rng.choice([30, 100, 1000])
    stacks = {seat: least_stack + rng.randrange(most) for seat in range(1, count + 1)}
    layouts = [(2, 2, 1), (1, 1, 2)] if count == 2 else [(count, 1, 2), (count, 0, 1), (1, 2, 3)]
    stakes = poker.Stakes(5, 10, ante=rng.choice([0, 0, 2]), big_blind_ante=rng.random() < 0.3)
    house = {}
    if variant.has_flop:
        house["straddle"] = "straddle" in variant.house_options and rng.random() < 0.3
        house["bomb_pot"] = rng.choice([0, 0, 0, 20])
        house["run_twice"] = rng.choice([(), stacks])
    deck = poker.shuffled_deck(rng.randbytes(8), None, variant.deck_for(count))
    hand = poker.Hand(variant, stakes, stacks, poker.Positions(*rng.choice(layouts)), deck, **house)
    while deal_on(hand) is not None and hand.result is None:
        if most := hand.options.draw:
            hand.draw(
                rng.sample(hand.view().cards, most if is_family_pot else rng.randint(0, most))
            )
        else:
            hand.act(poker.CALL if is_family_pot else legal_action(hand.options, rng))
    return recorded(hand)
