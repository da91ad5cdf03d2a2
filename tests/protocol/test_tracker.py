"""The trackers in Python and in the browser must agree with the server after every event."""

import json
from collections import Counter

import msgspec
import pytest

from merlion.protocol.events import TableSnapshot
from merlion.protocol.tracker import TableTracker
from tests.support.node import run_script
from tests.support.room import cash
from tests.support.table_streams import GAMES, SHORT, streams_of

ABSENCES = ("away", "leaving", "disconnected")
# Stacks this short are all in before the river, which a second board needs.
GAMES["run twice"] = cash("game", npcs=3, run_twice=True, **SHORT | {"buy_in": [4, 10]})


def snapshot_of(tracker):
    snapshot = msgspec.convert(tracker.snapshot(), TableSnapshot)
    return json.loads(msgspec.json.encode(snapshot))


def without_what_events_omit(table):
    """No event of a table gives its clocks, a top-up, or the stakes of a hand yet to be dealt."""
    omitted = ["next_seconds", "next_bank_seconds", "pending_chips", "straddle", "twice"]
    stakes = ["blinds", "ante", "big_blind_ante", "bet_sizes", "bring_in"]
    omitted += [] if table["hand"] else stakes
    return {name: value for name, value in table.items() if name not in omitted}


def as_the_browser_needs_it(table):
    """The browser keeps a finished hand on view, and reads a seat's `state` only for absence."""
    fields = ["game", "run", "table", "variant", "rules", "size", "hand", "pot", "next", "drawing"]
    seat_fields = ["name", "npc", "stack", "bet"]
    if table["hand"]:
        fields += ["button", "blinds", "ante", "big_blind_ante", "bet_sizes", "bring_in"]
        fields += ["bomb_pot", "round", "cards_each", "cards", "board", "second_board", "posts"]
        seat_fields += ["in_hand", "shown", "up"]
    # It also puts off a change of seats that would hide a showdown.
    rows = {row["seat"]: row for row in table["seats"] + table.get("seatChanges", [])}
    seats = {
        seat: {name: row[name] for name in seat_fields}
        | {"absence": row["state"] if row["state"] in ABSENCES else None}
        for seat, row in rows.items()
        if row["state"] != "left"
    }
    own_seat = table["seat"] if table["seat"] in seats else None
    tracked = {name: table[name] for name in fields} | {"seat": own_seat} | seats
    if table["hand"]:
        tracked["draws"] = [(row["round"], row["seat"], row["count"]) for row in table["draws"]]
        tracked["actions"] = [row | {"street": None} for row in table["actions"]]
    return tracked


@pytest.mark.parametrize("game", GAMES)
def test_the_python_tracker_agrees_with_the_server(game):
    for stream in streams_of(game):
        tracker = TableTracker(stream[0].event)
        for channel, event, expected in stream:
            tracker.apply(channel, event)
            tracked = without_what_events_omit(snapshot_of(tracker))
            assert tracked == without_what_events_omit(expected), (channel, event)


@pytest.mark.parametrize("game", GAMES)
def test_the_browser_tracker_agrees_with_the_server(game):
    streams = streams_of(game)
    events = [[step[:2] for step in stream] for stream in streams]
    for stream, states in zip(streams, run_script("browser_tracker.js", events), strict=True):
        for (channel, event, expected), state in zip(stream, states, strict=True):
            tracked = as_the_browser_needs_it(state)
            assert tracked == as_the_browser_needs_it(expected), (channel, event)
            if channel == "your_turn":
                assert state["owed"] == (None if event["draw"] else event["call"])
                assert state["isYetToDraw"] == bool(event["draw"])
            if channel == "revealed":
                assert event["cards"] in [row["shown"] for row in state["seats"]]
            if state["hand"]:
                assert +Counter(state["staked"]) == +staked_in(expected), (channel, event)
        for (channel, event, _), before in zip(stream[1:], states, strict=False):
            if channel == "hand_finished" and not any(row["bet"] for row in before["seats"]):
                *closed_pots, _ = (pot["amount"] for pot in event["pots"])
                assert before["gathered"][: len(closed_pots)] == closed_pots


def staked_in(table):
    live = [p for p in table["posts"] if p["kind"] != "ante" or not table["big_blind_ante"]]
    staked = Counter()
    for row in live + table["actions"]:
        staked[str(row["seat"])] += row.get("added", row["amount"])
    return staked


def test_the_python_tracker_passes_over_what_a_later_server_may_add():
    stream = max(streams_of("nlhe"), key=len)
    plain, extended = TableTracker(stream[0].event), TableTracker(stream[0].event | {"rake": 1})
    for channel, event, _ in stream:
        plain.apply(channel, event)
        extended.apply("emote", {"table": "game", "seat": 1})
        extended.apply(channel, event | {"rake": 1})
        assert snapshot_of(extended) == snapshot_of(plain)
    row = plain.snapshot()["seats"][0]
    plain.apply("seat", row | {"state": "dozing"})
    assert plain.snapshot()["seats"][0] == row | {"state": "dozing"}


def test_the_streams_cover_what_a_tracker_could_get_wrong():
    streams = [stream for game in GAMES for stream in streams_of(game)]
    steps = [step for stream in streams for step in stream]
    starts = [stream[0].event for stream in streams]
    assert {start["variant"] for start in starts} > {"nlhe", "flhe", "plo", "stud8", "triple_draw"}
    channels = {step.channel for step in steps}
    assert channels >= {"shown", "mucked", "hand_voided", "drew", "variant", "revealed"}
    assert any(post["kind"] == "straddle" for step in steps for post in step.expected["posts"])
    for field in ("bomb_pot", "second_board", "draws"):
        assert any(start[field] for start in starts) or any(s.event.get(field) for s in steps)
    states = {row["state"] for step in steps for row in step.expected["seats"]}
    assert states >= {"waiting", "folded", "all_in", *ABSENCES}
    antes = {s.expected["big_blind_ante"] for s in steps if s.expected["ante"]}
    assert antes == {True, False}
    assert any(len(step.event.get("pots", ())) > 1 for step in steps)

    mid_hand = [start for start in starts if start["actions"]]
    assert any(start["cards"] for start in mid_hand), "nobody resumed"
    assert any(start["seat"] and not start["cards"] for start in mid_hand), "nobody joined"
    assert any(start["seat"] is None for start in mid_hand), "nobody watched"
    assert any(row["shown"] for start in mid_hand for row in start["seats"])

    seated = [stream[0].event for stream in streams_of("tournament") if stream[0].event["seat"]]
    places = {
        (row["name"], start["table"])
        for start in seated
        for row in start["seats"]
        if row["seat"] == start["seat"]
    }
    assert len(places) > len(dict(places)), "nobody was moved"
