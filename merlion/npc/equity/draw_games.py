"""This module imagines deals of the draw games, in which everyone draws to a good hand."""

from random import Random
from statistics import fmean

from merlion.npc.drawing import guide_for
from merlion.npc.equity.opponents import opponents_of
from merlion.npc.equity.ranges import Read
from merlion.npc.equity.showdowns import Sample, share_of_pot, unseen_cards
from merlion.poker import Drew, SeatView
from merlion.poker.cards import Card, Cards

# The chance that a rival's draw says nothing, as when they stand pat to bluff.
_BLUFF_RATE = 0.15
# The share of the pot that an unusual draw must gain. A smaller gain is often sampling error.
_LEAST_GAIN = 0.1
# Before the first draw, this many tries mean two raises, and so a hand that is nearly made.
_TWO_RAISES_TRIES = 4.5


class DrawGameSampler:
    """This deals one decision's showdowns, with each rival's cards made to fit their draws.

    A stock is a list of the cards that nobody holds, and is dealt from its end.
    """

    def __init__(self, view: SeatView, rng: Random) -> None:
        rivals = opponents_of(view)
        seats = [rival.players[0].seat for rival in rivals]
        self.reads = [rival.read for rival in rivals]
        self._view, self._rng, self._guide = view, rng, guide_for(view.variant)
        self._draws = [[drew for drew in view.draws if drew.seat == seat] for seat in seats]
        self._unseen = unseen_cards(view)
        # If the deck has run out, our discards have gone to others.
        shortfall = max(0, len(seats) * self._guide.size - len(self._unseen))
        self._unseen += [card for drew in view.draws for card in drew.discards][:shortfall]
        self._own_draws_left = self._draws_from(view.street + (not view.options.draw))

    def samples(self, count: int) -> list[Sample]:
        return self.best_draw(count)[1]

    def best_draw(self, count: int) -> tuple[Cards, list[Sample]]:
        """Return the cards that do best to keep, and their showdowns."""
        ways = self._ways_to_draw()
        results: dict[Cards, list[Sample]] = {kept: [] for kept in ways}
        for _ in range(count):
            stock = self._unseen.copy()
            self._rng.shuffle(stock)
            rivals = [
                self._rival(*each, stock) for each in zip(self.reads, self._draws, strict=True)
            ]
            hands = [hand for _, hand in rivals]
            for kept, samples in results.items():
                own = self._drawn_out(self._view.cards, kept, self._own_draws_left, stock.copy())
                share = share_of_pot(self._view.variant, own, hands, ())
                samples.append(Sample(share, max(rivals)[0]))
        equities = {kept: fmean(each.share for each in results[kept]) for kept in ways}
        equities[ways[0]] += _LEAST_GAIN
        best = max(ways, key=equities.__getitem__)
        return best, results[best]

    def _ways_to_draw(self) -> list[Cards]:
        """Return the usual cards to keep, and then the other of standing pat and drawing."""
        cards, guide = self._view.cards, self._guide
        if not self._own_draws_left:
            return [cards]
        usual = guide.cards_to_keep(cards, self._own_draws_left)
        return [usual, guide.best_part(cards, guide.size - 1) if usual == cards else cards]

    def _rival(self, read: Read, draws: list[Drew], stock: list[Card]) -> tuple[float, Cards]:
        """Return how good a rival's hand looks, and what it becomes."""
        draws_left = self._draws_from(draws[-1].street + 1 if draws else 0)
        tries = []
        for _ in range(int(read.tries + self._rng.random())):
            kept = self._cards_kept(read, draws, stock)
            new = _take(stock, self._guide.size - len(kept))
            cards = kept + new
            stock[:0] = cards
            if draws_left:
                kept = self._guide.extended(kept, new, draws_left)
                tries.append((self._guide.promise(kept), cards, kept))
            else:
                tries.append((self._view.variant.strength(cards, ()), cards, cards))
        strength, cards, kept = max(tries)
        for card in cards:
            stock.remove(card)
        return strength, self._drawn_out(cards, kept, draws_left, stock)

    def _cards_kept(self, read: Read, draws: list[Drew], stock: list[Card]) -> Cards:
        """Take the good cards that a rival's last draw implies, or their raises before any draw."""
        guide, all_draws = self._guide, self._draws_from(0)
        if not (draws or read.tries >= _TWO_RAISES_TRIES) or self._rng.random() < _BLUFF_RATE:
            return ()
        missing = draws[-1].count if draws else min(2, all_draws)
        # A rival draws to their first goal, but settles for less the later they first stand pat.
        since = 0 if missing else next(drew.street for drew in draws if not drew.count)
        target = guide.target(self._draws_from(since), missing)
        # Searching from the end would leave only poor cards to be dealt next.
        start = self._rng.randrange(len(stock))
        kept: Cards = ()
        for card in stock[start:] + stock[:start]:
            if len(kept) + missing == guide.size:
                break
            if guide.goal((*kept, card)) >= target:
                kept += (card,)
                stock.remove(card)
        return kept

    def _drawn_out(self, cards: Cards, kept: Cards, draws_left: int, stock: list[Card]) -> Cards:
        """Return a hand after its last draw. Discards go to the bottom of the stock."""
        for left in reversed(range(draws_left)):
            stock[:0] = [card for card in cards if card not in kept]
            new = _take(stock, self._guide.size - len(kept))
            cards = kept + new
            if left:
                kept = self._guide.extended(kept, new, left)
        return cards

    def _draws_from(self, street: int) -> int:
        return sum([each.draw for each in self._view.variant.rounds[street:]])


def _take(stock: list[Card], count: int) -> Cards:
    return tuple([stock.pop() for _ in range(count)])
