from random import Random

from hypothesis import strategies as st

from merlion import poker
from tests.support.notation import FIXED_LIMIT, NO_LIMIT, OMAHA

seeds = st.integers(0, 2**32).map(Random)


@st.composite
def hands(draw, variants=(NO_LIMIT, FIXED_LIMIT, OMAHA), house_options=False):
    """A hand with stacks down to less than a blind or an ante, and perhaps a dead blind."""
    variant = draw(st.sampled_from(variants))
    chips, most = st.integers(1, 30) | st.integers(1, 400), variant.max_seats
    stacks = draw(st.lists(chips, min_size=draw(st.sampled_from([2, 2, most])), max_size=most))
    stakes = poker.Stakes(
        *draw(st.sampled_from([(1, 2), (5, 10), (10, 10), (3, 7)])),
        ante=draw(st.sampled_from([0, 0, 1, 10])),
        big_blind_ante=draw(st.booleans()),
    )
    count = len(stacks)
    layouts = [(2, 2, 1)] if count == 2 else [(count, 1, 2), (count, 0, 1)]
    positions = poker.Positions(*draw(st.sampled_from(layouts)))
    deck = poker.shuffled_deck(
        draw(st.binary(min_size=4, max_size=4)), None, variant.deck_for(count)
    )
    house = {}
    if house_options and variant.has_flop:
        house["straddle"] = "straddle" in variant.house_options and draw(st.booleans())
        house["bomb_pot"] = draw(st.sampled_from([0, 0, 20]))
        house["run_twice"] = range(draw(st.sampled_from([1, 1, 2])), count + 1)
    return poker.Hand(variant, stakes, dict(enumerate(stacks, 1)), positions, deck, **house)


def legal_action(options, rng):
    roll = rng.random()
    if roll < 0.15:
        return poker.FOLD
    if roll < 0.65 or not options.raise_range:
        return poker.CALL
    least, most = options.raise_range
    return poker.raise_to(rng.choice([least, least, most, rng.randint(least, most)]))
