"""The browser finds its sounds by comparing drawings, and each must match the event between."""

import pytest

from tests.support.node import run_script
from tests.support.table_streams import streams_of


def sounds_of(channel, event, snapshot):
    match channel:
        case "hand_started":
            return ["cards"]
        case "board":
            return [] if event["drawing"] else ["cards"]
        case "drew":
            return ["cards" if event["count"] else "check"]
        case "action":
            return [event["action"] if event["action"] in ("check", "fold") else "chips"]
        case "hand_finished":
            winners = {share["seat"] for pot in event["pots"] for share in pot["winners"]}
            return ["win" if snapshot["seat"] in winners else "chips"]
    return []


@pytest.mark.parametrize("game", ["mix", "house options"])
def test_each_event_has_its_one_sound_and_a_snapshot_has_none(game):
    steps = [step for stream in streams_of(game) for step in stream]
    heard = run_script("browser_sounds.js", [(step.channel, step.event) for step in steps])
    assert heard == [sounds_of(*step) for step in steps]
    assert set().union(*heard) == {"cards", "chips", "check", "fold", "win"}
