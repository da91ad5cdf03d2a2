"""Public records of real hands, which are kept outside the project."""

from pathlib import Path

import pytest

from merlion.history.phh import parse_hand, read_hands
from merlion.history.replay import replay

HANDS = Path(__file__).parents[3] / "shared" / "hands"


@pytest.mark.skipif(not HANDS.is_dir(), reason="the recorded hands are not here")
def test_every_recorded_hand_ends_on_its_recorded_stacks():
    played, half_chips = 0, []
    for path in sorted(HANDS.glob("*.phh*")):
        for name, fields in read_hands(path.read_text().splitlines(keepends=True)):
            outcome, recorded = replay(parse_hand(fields)), fields["finishing_stacks"]
            played += 1
            assert (outcome.mismatch, outcome.rake) == (None, 0), (path.name, name)
            if outcome.finishing_stacks != recorded:
                half_chips.append(int(name))
                pairs = zip(outcome.finishing_stacks, recorded, strict=True)
                assert [ours - theirs for ours, theirs in pairs if ours != theirs] == [0.5, -0.5]
    assert played == 14_898
    assert half_chips == [177, 925, 2591, 4112, 5356, 5652, 5662, 7124]
