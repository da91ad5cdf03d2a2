"""In stud, the up cards decide who opens each round. A card that is unknown never does."""

from merlion.poker.cards import LOW_RANK_OF, RANK_OF, SUITS, UNKNOWN
from merlion.poker.player import HandPlayer
from merlion.poker.ranking.pairs import LIMIT, rate_ranks
from merlion.poker.variants.variant import Variant


def bring_in_position(variant: Variant, players: list[HandPlayer]) -> int:
    """Return the index of the worst door card: the lowest, or in razz the highest."""
    is_razz, worst = variant.ranking.aces_are_low, []
    for player in players:
        door = player.cards[-1]
        height = (LOW_RANK_OF if is_razz else RANK_OF).get(door, 0) * 4 + SUITS.find(door[1])
        worst.append(-LIMIT if door == UNKNOWN else height if is_razz else -height)
    return worst.index(max(worst))


def best_showing_position(variant: Variant, players: list[HandPlayer]) -> int:
    """Return the index of the best hand showing. A tie goes to the first."""
    is_razz, best = variant.ranking.aces_are_low, []
    for player in players:
        up = variant.up_cards(player.cards)
        if UNKNOWN in up:
            best.append(-LIMIT)
        elif is_razz:
            best.append(-rate_ranks([LOW_RANK_OF[card] for card in up]))
        else:
            best.append(rate_ranks([RANK_OF[card] for card in up]))
    return best.index(max(best))
