"""These are the Omaha games, in which a hand uses exactly two hole cards."""

from merlion.poker.ranking import OMAHA_EIGHT, OMAHA_HIGH
from merlion.poker.variants.variant import FixedLimit, PotLimit

_SUMMARY = "Make the best hand from exactly two of your cards and three of the board."
_HI_LO_SUMMARY = (
    f"{_SUMMARY} Half the pot goes to the lowest five different ranks of eight or below, which "
    "may use another two. Aces are low there, and straights and flushes do not count. If nobody "
    "has a low, the high hand takes it all."
)


class PotLimitOmaha(PotLimit):
    """This is pot-limit Omaha, with four hole cards."""

    name = "plo"
    title = "Pot-limit Omaha"
    short_title = "Omaha"
    summary = _SUMMARY
    phh_code = "PO"
    tracker_title = "Omaha Pot Limit"
    hole_cards = 4
    ranking = OMAHA_HIGH


class PotLimitFiveCardOmaha(PotLimit):
    """This is pot-limit Omaha with five hole cards."""

    name = "plo5"
    title = "Five-card Omaha"
    short_title = "Omaha 5"
    summary = _SUMMARY
    phh_code = "PO5"
    tracker_title = "5 Card Omaha Pot Limit"
    hole_cards = 5
    ranking = OMAHA_HIGH
    max_seats = 9


class PotLimitOmahaHiLo(PotLimit):
    """This is pot-limit Omaha, with half of each pot for a low of eight or better."""

    name = "plo8"
    title = "Pot-limit Omaha hi-lo"
    short_title = "Omaha hi-lo"
    summary = _HI_LO_SUMMARY
    phh_code = "PO/8"
    tracker_title = "Omaha Hi/Lo Pot Limit"
    hole_cards = 4
    ranking = OMAHA_HIGH
    low_ranking = OMAHA_EIGHT


class FixedLimitOmahaHiLo(FixedLimit):
    """This is fixed-limit Omaha, with half of each pot for a low of eight or better."""

    name = "flo8"
    title = "Fixed-limit Omaha hi-lo"
    short_title = "Limit hi-lo"
    summary = _HI_LO_SUMMARY
    phh_code = "FO/8"
    tracker_title = "Omaha Hi/Lo Limit"
    hole_cards = 4
    ranking = OMAHA_HIGH
    low_ranking = OMAHA_EIGHT
