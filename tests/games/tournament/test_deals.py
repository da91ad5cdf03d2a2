import pytest
from twisted.internet.defer import Deferred

from merlion.store.audit import audit
from tests.support.room import Room, tournament
from tests.support.tournaments import rows, started

STACKS = {"Ann": 5000, "Bob": 3000, "Cat": 2000}


def final_table(count=3, **keys):
    """Ann, Bob and Cat have `STACKS`, and play for 500, 300 and 200. No hand is in play."""
    money = {"payouts": [50, 30, 20], "guarantee": 1000, "action_seconds": 5000}
    room = Room(tournament(**money | keys))
    players = started(room, count)
    room.play_hand(*players, move="fold")
    run = room.lobby.games.find("cup").runs[1]
    for entrant in list(run.field):
        entrant.stack = STACKS.get(entrant.name, entrant.stack)
        run.field.update(entrant)
        run.director.absences.review(entrant, stack=entrant.stack)
    return room, *players


def shares(client):
    return [(row["name"], row["prize"]) for row in client.last("deal_offer")["deal"]["shares"]]


@pytest.mark.usefixtures("each_store")
@pytest.mark.parametrize(
    ("method", "prizes"), [("ICM", [384, 327, 289]), ("chips", [400, 320, 280])]
)
def test_a_deal_that_all_accept_ends_the_tournament(method, prizes):
    room, ann, bob, cat = final_table(bounty=10)
    cat.ask(f"deal {method}")
    assert shares(ann) == list(zip(STACKS, prizes, strict=True))
    ann.ask("deal accept")
    bob.ask("deal yes")
    room.wait(100)
    assert (len(ann.all("hand_started")), ann.all("game_finished")) == (1, [])
    cat.ask("deal accept")
    room.wait(1)
    assert rows(bob.last("game_finished"), "place", "prize", "bounties") == [
        (place, prize, 10) for place, prize in enumerate(prizes, start=1)
    ]
    assert [each.chips() for each in (ann, bob, cat)] == [9910 + prize for prize in prizes]
    room.audit()
    room.db.execute("UPDATE awards SET kind = 'prize' WHERE kind = 'deal' AND position = 2")
    assert "The deal in cup:1 was not among" in audit(room.db).problems[0]


@pytest.mark.parametrize(
    ("spoil", "why"),
    [
        (lambda room, cat: cat.ask("deal no"), "Cat declines"),
        (lambda room, cat: room.wait(120), "Not everyone has accepted"),
        (lambda room, cat: cat.ask("leave cup confirm"), "A player has left"),
    ],
)
def test_without_everyone_there_is_no_deal_and_play_goes_on(spoil, why):
    room, ann, bob, cat = final_table()
    ann.ask("deal icm")
    ann.ask("deal accept")
    bob.ask("deal accept")
    spoil(room, cat)
    assert ann.last("deal_offer")["deal"] is None
    assert why in ann.last("deal_offer")["text"]
    assert ann.refusal("deal accept")["code"] == "not_found"
    assert "one deal in each level" in ann.refusal("deal chips")["message"]
    assert (ann.ask("standings cup")["can_deal"], bob.ask("standings cup")["can_deal"]) == (
        False,
        True,
    )
    room.run_until(lambda: len(ann.all("hand_started")) == 2)


def test_a_deal_proposed_in_a_hand_is_priced_after_it():
    room, *players = final_table()
    room.to_act(*players).ask("deal icm")
    ann = players[0]
    assert shares(ann) == []
    assert "no figures" in ann.refusal("deal accept")["message"]
    stacks = {row["name"]: row["stack"] for row in room.play_hand(*players, move="fold")["seats"]}
    deal = ann.ask("standings cup")["deal"]
    assert {row["name"]: row["stack"] for row in deal["shares"]} == stacks != STACKS
    assert room.resume(ann).last("deal_offer")["deal"] == deal


def test_an_answer_to_an_earlier_offer_is_not_taken_for_the_next():
    _, ann, bob, cat = final_table()
    ann.ask("deal icm")
    first = bob.last("deal_offer")["deal"]["offer"]
    cat.ask("deal decline")
    cat.ask("deal chips")
    assert bob.refusal({"cmd": "deal", "choice": "accept", "offer": first})["code"] == "not_found"


@pytest.mark.parametrize(
    ("count", "keys", "reason"),
    [
        (4, {"seats": 2}, "only at the final table"),
        (3, {"rebuys": 1}, "nobody can enter, rebuy or add on"),
        (3, {"late_seconds": 600}, "nobody can enter, rebuy or add on"),
        (3, {"deals": False}, "allows no deals"),
    ],
)
def test_a_deal_needs_a_final_table_and_a_final_pool(count, keys, reason):
    room = Room(tournament(**keys))
    ann = started(room, count)[0]
    assert reason in ann.refusal("deal icm")["message"]
    assert not ann.ask("standings cup")["can_deal"]


def test_a_spectator_has_no_say():
    room, ann, *_ = final_table()
    ann.ask("deal icm")
    dan = room.guest("Dan")
    dan.ask("watch cup")
    assert dan.refusal("deal decline")["code"] == "not_allowed"


def test_an_npc_takes_no_less_than_its_stack_is_worth():
    room = Room(tournament(npcs=3, payouts=[50, 30, 20], npc_mix="{ caller = 1 }"))
    (ann,) = started(room, 1)
    room.play_hand(ann, move="fold")
    run = room.lobby.games.find("cup").runs[1]
    run.people[1].stack = 5000
    run.field.update(run.people[1])
    ann.ask("deal chips")
    assert "would get less than by ICM" in ann.last("deal_offer")["text"]
    room.keyboard().ask("setlevel 2 cup")
    ann.ask("deal icm")
    ann.ask("deal accept")
    room.wait(1)
    assert ann.last("game_finished")["place"] == 1
    room.audit()


def test_a_deal_that_was_agreed_outlasts_a_crash_and_one_that_was_not_is_dropped():
    room, *players = final_table()
    room.play_hand(*players, move="fold")
    players[0].ask("deal icm")
    room = room.after_a_crash()
    players = list(map(room.resume, players))
    assert players[0].ask("standings cup")["deal"] is None

    players[0].ask("deal icm")
    agreed = shares(players[0])
    room.store.games.save_result = lambda result: Deferred()
    for player in players:
        player.ask("deal accept")
    assert "is over" in players[2].refusal("leave cup confirm")["message"]
    room = room.after_a_crash()
    room.wait(1)
    assert rows(room.resume(players[0]).ask("standings cup"), "name", "prize") == agreed
    room.audit()
