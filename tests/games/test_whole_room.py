"""Random visitors do random things, and no chip is lost and no card leaks."""

import re
from collections import Counter
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from merlion.poker import hand as engine
from merlion.poker import shuffled_deck
from merlion.poker.positions import clockwise_from
from merlion.table import new_hand
from tests.support.random_hands import seeds
from tests.support.room import Room, cash

CARD = re.compile(r"'([2-9TJQKA][cdhs])'")
ERRANDS = [
    *["join main"] * 6,
    *["back", "look", "history 2", "topup"] * 2,
    *["leave", "sitout", "watch main", "unwatch", "join main 40", "topup 7", "fold", "say hi"],
]


def visit(variant, seats, npcs, rng):
    """Returns the room, every connection made, a watcher who saw it all, and each hand's deck."""
    decks = []

    def noted_deck(seed, count, cards):
        decks.append(shuffled_deck(seed, count, cards))
        return decks[-1]

    game = cash(variant=variant, seats=seats, npcs=npcs, ante=1, npc_mix="{ random = 1 }")
    room = Room(game, seed=rng.random())
    witness = room.guest("Witness")
    witness.ask("watch main")
    present = [room.guest(f"Visitor{n}") for n in range(5)]
    connections = [witness, *present]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(new_hand, "shuffled_deck", noted_deck)
        for _ in range(250):
            take_a_step(room, present, connections, rng)
        room.worker.release()
        for client in present:
            room.resume(client).ask("quit")
        witness.ask("look")
        room.run_until(lambda: not room.audit().at_tables)
    return room, connections, witness, decks


def take_a_step(room, present, connections, rng):
    index = rng.randrange(len(present))
    roll = rng.random()
    if roll < 0.03:
        present[index].drop()
    elif roll < 0.10:
        connections.append(again := room.connect())
        again.name, again.token = present[index].name, present[index].token
        again.send(f"resume {again.token}")
        present[index] = again
    elif roll < 0.13:
        room.worker.is_held = True
    elif roll < 0.25:
        room.worker.release()
    elif roll < 0.60:
        present[index].send(rng.choice(ERRANDS))
    else:
        for client in present:
            if client.turn and rng.random() < 0.9:
                client.send(rng.choice(["call", "call", "call", "fold", "allin", "raise 8"]))
        room.wait(rng.choice([1, 2, 2, 8]))


def card_holders(witness, decks):
    """For each hand, the name of whoever was dealt each hole card."""
    locations = {}
    for started, deck in zip(witness.all("hand_started"), decks, strict=True):
        names = {row["seat"]: row["name"] for row in started["seats"]}
        size = (len(deck) - 5) // len(names)
        order = clockwise_from(started["button"], names)
        locations[started["hand"]] = {
            card: names[order[n // size]] for n, card in enumerate(deck[:-5])
        }
    return locations


def moments_of_showing(witness):
    """For each hand and card, the number of actions after which the table was shown it."""
    public_after, actions = {}, Counter()
    for channel, event in witness.messages:
        if channel == "action":
            actions[event["hand"]] += 1
        elif channel in ("board", "shown"):
            for card in event["cards"]:
                public_after.setdefault((event["hand"], card), actions[event["hand"]])
    return public_after


def leaks(connections, witness, decks):
    """Each card that reached someone before it was public or theirs."""
    locations, public_after = card_holders(witness, decks), moments_of_showing(witness)
    found = list(improper_shows(witness, locations))

    for client in connections:
        hand, seen_actions = None, 0
        for channel, payload in client.messages:
            if channel in ("table", "hand_started"):
                hand, seen_actions = payload["hand"], len(payload.get("actions", []))
            seen_actions += channel == "action"
            parts = [(hand, seen_actions, payload)]
            if channel == "history":
                parts = [(past["hand"], len(past["actions"]), past) for past in payload["hands"]]
            for part_of, point, part in parts:
                for card in CARD.findall(str(part)):
                    is_own = locations.get(part_of, {}).get(card) == client.name
                    if not is_own and public_after.get((part_of, card), 999) > point:
                        found.append((client.name, channel, part_of, card))
    return found


def improper_shows(witness, locations):
    """Cards are shown only by their holder, unfolded, against an opponent, after all betting."""
    for channel, event in witness.messages:
        if channel == "hand_started":
            live, shown = {row["name"] for row in event["seats"]}, False
        elif channel == "action":
            live -= {event["name"]} if event["action"] == "fold" else set()
            if shown:
                yield ("betting after a show", event)
        elif channel == "shown":
            shown = True
            owners = {locations[event["hand"]].get(card) for card in event["cards"]}
            if owners != {event["name"]} or event["name"] not in live or len(live) < 2:
                yield ("shown without cause", event)


@settings(max_examples=60)
@given(st.sampled_from(["nlhe", "flhe", "plo"]), st.integers(2, 6), st.integers(0, 2), seeds)
def test_no_message_holds_a_hidden_card_and_every_chip_is_accounted_for(variant, seats, npcs, rng):
    room, connections, witness, decks = visit(variant, seats, npcs, rng)
    assert leaks(connections, witness, decks) == []

    winnings = 0
    starts = {event["hand"]: event for event in witness.all("hand_started")}
    for finished in witness.all("hand_finished"):
        pairs = zip(starts[finished["hand"]]["seats"], finished["seats"], strict=True)
        changes = {before["name"]: after["stack"] - before["stack"] for before, after in pairs}
        assert sum(changes.values()) == 0
        winnings += sum(chips for name, chips in changes.items() if name.startswith("Visitor"))
    assert room.audit().in_bankrolls == 6 * 10_000 + winnings


def test_the_check_catches_a_planted_leak(monkeypatch):
    monkeypatch.setattr(engine, "visible_cards", lambda hole_cards, shown, viewer: hole_cards)
    _, *observed = visit("nlhe", 6, 1, Random(1))
    assert {channel for _, channel, _, _ in leaks(*observed)} >= {"table", "seat"}
