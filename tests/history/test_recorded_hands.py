"""Public records of real hands, which are kept outside the project."""

from pathlib import Path

import pytest

from merlion.history.phh import parse_hand, read_hands
from merlion.history.replay import agrees, replay

HANDS = Path(__file__).parents[3] / "shared" / "hands"
OTHER_VARIANTS = HANDS / "wsop2023_event43_mixed.phhs"  # Stud, draw and hi-lo games.


@pytest.mark.skipif(not HANDS.is_dir(), reason="the recorded hands are not here")
def test_every_recorded_hand_ends_on_its_recorded_stacks():
    played, half_chips = 0, []
    for path in sorted(set(HANDS.glob("*.phh*")) - {OTHER_VARIANTS}):
        for name, fields in read_hands(path).items():
            recorded = parse_hand(fields)
            stacks = replay(recorded)
            played += 1
            assert agrees(stacks, recorded.finishing_stacks), (path.name, name)
            if stacks != recorded.finishing_stacks:
                half_chips.append(int(name))
                pairs = zip(stacks, recorded.finishing_stacks, strict=True)
                assert [ours - theirs for ours, theirs in pairs if ours != theirs] == [0.5, -0.5]
    assert played == 14_860
    assert half_chips == [177, 925, 2591, 4112, 5356, 5652, 5662, 7124]
