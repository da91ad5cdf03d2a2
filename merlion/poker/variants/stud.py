"""These are the seven-card stud games, with antes, a bring-in and four cards face up."""

from merlion.poker.ranking import ACE_TO_FIVE, EIGHT_OR_BETTER
from merlion.poker.stakes import Stakes
from merlion.poker.variants.variant import FixedLimit, ForcedBets, Round

_DEAL = "You get two cards down, four up and one more down."
_SUMMARY = f"{_DEAL} Make the best five. The lowest card showing must open the betting."


class Stud(FixedLimit):
    """This is the base class of the stud games."""

    forced_bets = ForcedBets.BRING_IN
    max_seats = 8
    rounds = (
        Round("third street", up=1),
        Round("fourth street", up=1),
        Round("fifth street", up=1, is_big_bet=True),
        Round("sixth street", up=1, is_big_bet=True),
        Round("seventh street", down=1, is_big_bet=True),
    )

    def stakes_at(self, stakes: Stakes) -> Stakes:
        """Work out the ante and the bring-in from the blinds, unless a bring-in is given."""
        if stakes.bring_in:
            return stakes
        small, big = stakes.small_blind, stakes.big_blind
        return Stakes(small, big, ante=-(-big // 5), bring_in=-(-small // 2) or 1)


class SevenCardStud(Stud):
    """This is fixed-limit seven-card stud."""

    name = "stud"
    title = "Seven-card stud"
    short_title = "Stud"
    summary = _SUMMARY
    phh_code = "F7S"
    tracker_title = "7 Card Stud Limit"


class SevenCardStudHiLo(Stud):
    """This is seven-card stud, with half of each pot for a low of eight or better."""

    name = "stud8"
    title = "Seven-card stud hi-lo"
    short_title = "Stud hi-lo"
    summary = (
        f"{_SUMMARY} Half the pot goes to the lowest five different ranks of eight or below. Aces "
        "are low there, and straights and flushes do not count. If nobody has a low, the high "
        "hand takes it all."
    )
    phh_code = "F7S/8"
    tracker_title = "7 Card Stud Hi/Lo Limit"
    low_ranking = EIGHT_OR_BETTER


class Razz(Stud):
    """This is seven-card stud for the lowest hand."""

    name = "razz"
    title = "Razz"
    short_title = "Razz"
    summary = (
        f"{_DEAL} The lowest five win. Aces are low, and straights and flushes do not count, so "
        "5-4-3-2-A is best. The highest card showing must open the betting."
    )
    phh_code = "FR"
    tracker_title = "Razz Limit"
    ranking = ACE_TO_FIVE
