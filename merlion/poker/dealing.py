"""This module checks a deck, and gives the players their cards."""

from collections.abc import Sequence

from merlion.poker.actions import IllegalAction
from merlion.poker.cards import DECK, LOW_RANK_OF, RANK_OF, UNKNOWN, Card, Cards
from merlion.poker.deck import Deck
from merlion.poker.hand_rules import HandRules, StreetRules
from merlion.poker.player import HandPlayer
from merlion.poker.variants.variant import Variant


def checked_deck(
    deck: Sequence[Card], rules: HandRules, has_two_boards: bool, is_recorded: bool
) -> Deck:
    """Return as much of `deck` as a hand can use, or raise ValueError for a card that is wrong."""
    variant, real = rules.variant, rules.cards_in_deck
    count = len(deck) if is_recorded else rules.cards_needed
    cards = tuple(deck[: count + variant.board_cards if has_two_boards else count])
    if len(cards) < count:
        raise ValueError(f"the hand needs {count} cards, not {len(cards)}")
    if len(real.intersection(cards)) < len(cards):
        for card in cards:
            if card not in real and card != UNKNOWN:
                raise ValueError(f"{card!r} is not a card{' of this game' * (card in DECK)}")
            if card in real and cards.count(card) > 1 and not (is_recorded and variant.has_draws):
                raise ValueError(f"{card} is dealt twice")
    return Deck(cards, is_recorded)


def deal_in(deck: Deck, rules: HandRules, stacks: dict[int, int]) -> list[HandPlayer]:
    """Deal each seat its first cards, and return the players."""
    each = rules.hole_cards + rules.streets[0].cards_each
    players = [HandPlayer(seat, stack, deck.take(each)) for seat, stack in stacks.items()]
    if rules.streets[0].has_later_draw:
        for player in players:
            player.cards = in_order(player.cards, rules.variant)
    return players


def deal_round(deck: Deck, rules: HandRules, street: StreetRules, live: list[HandPlayer]) -> Cards:
    """Deal the live players their cards for a later round, and return the board's new ones."""
    each = street.cards_each
    if not each:
        return deck.take(street.board_cards)
    if deck.dealt + each * len(live) > len(rules.cards_in_deck):
        return deck.take(each)  # There are too few to go round, so everyone shares them.
    for player in live:
        player.cards += deck.take(each)
    return deck.take(street.board_cards)


def cards_kept(cards: Cards, discards: Cards) -> Cards:
    """Return what is left of a hand, or raise IllegalAction for a discard that is not in it."""
    kept = list(cards)
    for card in discards:
        if card not in cards:
            raise IllegalAction(f"You do not hold {card}. You have {' '.join(cards)}.")
        if card not in kept:
            raise IllegalAction(f"You named {card} twice.")
        kept.remove(card)
    return tuple(kept)


def draw(deck: Deck, variant: Variant, player: HandPlayer, discards: Cards) -> Cards:
    """Swap a player's discards, and return their new cards."""
    kept = cards_kept(player.cards, discards)
    drawn = deck.exchange(discards, player.discards)
    player.cards = in_order(kept + drawn, variant)
    player.discards += discards
    return drawn


def in_order(cards: Cards, variant: Variant) -> Cards:
    """Sort a draw hand from its highest card, so that showing it does not tell which were drawn."""
    rank_of = LOW_RANK_OF if variant.ranking.aces_are_low else RANK_OF
    return tuple(sorted(cards, key=lambda card: (rank_of.get(card, 0), card), reverse=True))
