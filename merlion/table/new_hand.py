"""An order to deal becomes a hand here, with its deck and its house options."""

from collections.abc import Mapping

from merlion.poker import Hand, Stakes, shuffled_deck
from merlion.poker.positions import clockwise_from
from merlion.table.context import TableRules
from merlion.table.messages import Deal
from merlion.table.seat import Seat


def new_hand(
    rules: TableRules, stakes: Stakes, order: Deal, seats: Mapping[int, Seat], seed: bytes
) -> Hand:
    variant, options = rules.mix.variants[order.variant], rules.options
    deck, count = variant.deck_for(len(seats)), variant.cards_needed(len(seats))
    straddles, run_twice = False, None
    if options.straddle and "straddle" in variant.house_options:
        straddles = seats[clockwise_from(order.positions.big_blind, seats)[0]].straddles
    if options.run_twice and variant.has_flop:
        run_twice = [number for number, seat in seats.items() if seat.runs_twice]
        count = min(count + variant.board_cards, len(deck))
    return Hand(
        variant,
        stakes,
        {number: seat.stack for number, seat in seats.items()},
        order.positions,
        shuffled_deck(seed, count, deck),
        competition=rules.has_competition_rules,
        straddle=straddles,
        bomb_pot=options.bomb_pot_ante * stakes.big_blind if order.is_bomb_pot else 0,
        run_twice=run_twice,
    )
