"""What each player has won, deal by deal."""

from array import array

from merlion.history.record import HandRecord
from merlion.match.estimate import Estimate, per_hand
from merlion.match.luck import expected_winnings
from merlion.match.plan import Plan


class Scores:
    """Players go by their place on the command line. Rates are in thousandths of a big blind."""

    def __init__(self, plan: Plan) -> None:
        players = range(len(plan.game.stacks))
        self.hands = 0
        self.hands_by_deal: array[int] = array("B")
        self.chips: list[array[int]] = [array("q") for _ in players]
        self.adjusted: list[array[float]] = [array("d") for _ in players]
        self.mbb_per_chip = 1000 / plan.game.stakes.big_blind
        self._plan = plan

    def add(self, deal: int, rotation: int, record: HandRecord) -> None:
        while len(self.hands_by_deal) <= deal:
            self.hands_by_deal.append(0)
            for chips, adjusted in zip(self.chips, self.adjusted, strict=True):
                chips.append(0)
                adjusted.append(0)
        plan = self._plan
        won = {row.seat: row.finishing_stack - row.starting_stack for row in record.seats}
        expected = expected_winnings(record, plan.game.variant, plan.seed_of(deal, "luck"))
        self.hands += 1
        self.hands_by_deal[deal] += 1
        for player, (chips, adjusted) in enumerate(zip(self.chips, self.adjusted, strict=True)):
            seat = plan.seat_of(player, rotation)
            chips[deal] += won[seat]
            adjusted[deal] += expected[seat]

    @property
    def whole_deals(self) -> int:
        """Those that have been played in every rotation."""
        return self.hands_by_deal.count(self._plan.rotations)

    def totals(self) -> list[int]:
        return [sum(chips) for chips in self.chips]

    def rate(self, player: int) -> Estimate:
        return per_hand(self.chips[player], self.hands_by_deal, self.mbb_per_chip)

    def adjusted_rate(self, player: int) -> Estimate:
        return per_hand(self.adjusted[player], self.hands_by_deal, self.mbb_per_chip)
