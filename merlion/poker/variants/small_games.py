"""Kuhn and Leduc poker are small enough to solve. Their ante is the table's big blind."""

from attrs import frozen

from merlion.poker.cards import Cards, deck_of
from merlion.poker.ranking import PAIRS
from merlion.poker.stakes import Stakes
from merlion.poker.variants.variant import FixedLimit, ForcedBets, Round


@frozen
class Kuhn(FixedLimit):
    """This is Kuhn poker: one card each, from a deck of one more than there are players."""

    name = "kuhn"
    title = "Kuhn poker"
    short_title = "Kuhn"
    summary = (
        "Everyone antes and gets one card, from the top of one suit: a card more than there are "
        "players. One bet is allowed, and the highest card wins."
    )
    phh_code = "FK"
    tracker_title = "Kuhn Limit"
    forced_bets = ForcedBets.ANTES
    hole_cards = 1
    rounds = (Round("preflop"),)
    ranking = PAIRS
    usual_blinds = (1, 1)
    cap: int | tuple[int, ...] = 1

    def deck_for(self, players: int) -> Cards:
        return deck_of(ranks=players + 1, suits=1)

    def stakes_at(self, stakes: Stakes) -> Stakes:
        return Stakes(stakes.small_blind, stakes.big_blind, ante=stakes.big_blind)


@frozen
class Leduc(FixedLimit):
    """This is Leduc hold'em: one card each and one on the board, from a deck of six."""

    name = "leduc"
    title = "Leduc hold'em"
    short_title = "Leduc"
    summary = (
        "Everyone antes and gets one card, from two each of queens, kings and aces. One more is "
        "dealt to the board. A pair wins, and then the highest card. Each round allows two bets."
    )
    phh_code = "FL"
    tracker_title = "Leduc Limit"
    forced_bets = ForcedBets.ANTES
    deck = deck_of(ranks=3, suits=2)
    hole_cards = 1
    rounds = (Round("preflop"), Round("flop", board=1, is_big_bet=True))
    ranking = PAIRS
    max_seats = 5
    usual_blinds = (1, 1)
    cap: int | tuple[int, ...] = 2

    def stakes_at(self, stakes: Stakes) -> Stakes:
        ante = stakes.big_blind
        return Stakes(stakes.small_blind, ante, ante=ante, min_bet=2 * ante)
