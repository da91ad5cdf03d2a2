"""A table that plays a mix of variants moves from one to the next here."""

from merlion.poker.variants import Mix
from merlion.poker.variants.variant import ForcedBets


class MixRotation:
    """This moves a mix on after as many hands as the table has players."""

    def __init__(self, mix: Mix) -> None:
        self.index = 0
        self.variants = mix.variants
        self._hands = 0

    @property
    def has_flop(self) -> bool:
        return self.variants[self.index].has_flop

    @property
    def moves_the_button(self) -> bool:
        """False in stud, where the button stays put."""
        return self.variants[self.index].forced_bets is not ForcedBets.BRING_IN

    @property
    def has_blinds(self) -> bool:
        return self.variants[self.index].forced_bets is ForcedBets.BLINDS

    def advance(self, players: int) -> int:
        """Count a hand that is about to be dealt, and return the index of its variant."""
        if self._hands >= players:
            self.index, self._hands = (self.index + 1) % len(self.variants), 0
        self._hands += 1
        return self.index

    def resume_at(self, variant: str | None) -> None:
        """Go on after a restart, with a whole orbit of the variant that was being played."""
        self.index = next((n for n, v in enumerate(self.variants) if v.name == variant), 0)
