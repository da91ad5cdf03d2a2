import pytest

from merlion.store.audit import audit
from tests.support.room import Room, tournament
from tests.support.tournaments import always_wins, exits, rows, shove, started


def with_rebuys(monkeypatch, count=3, **keys):
    always_wins(monkeypatch, "Ann")
    patient = {"action_seconds": 5000, "rebuys": 2, "rebuy_seconds": 600}
    room = Room(tournament(**patient | keys))
    return room, *started(room, count)


def stack_of(client, name):
    return dict(rows(client.ask("standings cup"), "name", "stack"))[name]


def fold_round(room, *players):
    room.play_hand(*players, move="fold")


@pytest.mark.usefixtures("each_store")
def test_a_rebuy_from_nothing_keeps_the_seat_and_swells_the_pool(monkeypatch):
    room, ann, bob = with_rebuys(monkeypatch, 2, rebuys=1)
    shove(room, [ann, bob], ann, bob)
    offer = {"kind": "rebuy", "price": 100, "chips": 1000, "seconds": 20, "is_last_chance": True}
    assert bob.last("offer")["offer"] == offer
    room.wait(15)
    assert (len(ann.all("hand_started")), exits(ann)) == (1, [])
    assert bob.ask("standings cup")["offers"] == [offer | {"seconds": 5}]

    assert bob.ask("topup").items() >= {"chips": 1000, "price": 100, "after_hand": False}.items()
    assert (bob.row()["stack"], bob.chips(), ann.ask("standings cup")["pool"]) == (1000, 9800, 300)
    shove(room, [ann, bob], ann, bob)
    room.wait(1)
    assert rows(ann.last("game_finished"), "name", "prize", "rebuys", "spent") == [
        ("Ann", 300, 0, 100),
        ("Bob", 0, 1, 200),
    ]
    assert (ann.chips(), bob.chips(), bob.ask("results")["results"][0]["spent"]) == (
        10200,
        9800,
        200,
    )
    room.audit()


@pytest.mark.parametrize(
    "decline", [lambda room, bob: room.wait(20), lambda _, bob: bob.ask("leave")]
)
def test_an_offer_that_is_not_taken_puts_the_player_out(monkeypatch, decline):
    room, ann, bob, cat = with_rebuys(monkeypatch)
    shove(room, [ann, bob, cat], ann, bob)
    decline(room, bob)
    assert (exits(ann), ann.last("eliminated")["final"]) == ([("Bob", 3)], False)
    assert "seat" in bob.refusal("rebuy")["message"]
    room.run_until(lambda: len(ann.all("hand_started")) == 2)


def test_thinking_about_a_rebuy_gains_no_place(monkeypatch):
    room, ann, bob, cat, dan = with_rebuys(monkeypatch, 4, rebuys=1, rebuy_stack=100)
    cat.ask("topup")
    shove(room, [ann, bob, cat, dan], ann, dan)
    dan.ask("leave")
    shove(room, [ann, bob, cat], ann, bob, cat)
    assert exits(ann) == [("Dan", 4), ("Cat", 3)]
    room.wait(30)
    stacks = {row["name"]: row["stack"] for row in ann.last("hand_started")["seats"]}
    by_stack = sorted(stacks, key=stacks.get, reverse=True)
    assert by_stack == ["Ann", "Cat", "Bob"]
    assert [name for (name,) in rows(ann.last("game_finished"), "name")] == [*by_stack, "Dan"]


def test_no_place_is_final_while_another_offer_that_has_lapsed_is_unranked(monkeypatch):
    room, *players = with_rebuys(monkeypatch, 4, rebuy_seconds=15)
    shove(room, players, *players[:3])
    room.wait(30)
    assert [(e["place"], e["final"]) for e in players[0].all("eliminated")] == [
        (4, False),
        (3, True),
    ]


def test_chips_bought_in_a_hand_are_not_in_play_until_it_ends(monkeypatch):
    room, ann, bob = with_rebuys(monkeypatch, 2, rebuy_stack=500, rebuy_price=40)
    assert bob.ask("topup")["after_hand"]
    assert "1,000 chips or fewer" in bob.refusal("rebuy")["message"]
    shove(room, [ann, bob], ann, bob)
    assert (stack_of(ann, "Ann"), stack_of(ann, "Bob"), bob.all("offer")) == (2000, 500, [])
    assert bob.chips() == 9860


def test_each_refusal_gives_its_reason_and_costs_nothing(monkeypatch):
    room, _, bob, cat = with_rebuys(monkeypatch, rebuys=1, rebuy_price=9901, rebuy_stack=1)
    assert bob.refusal("rebuy")["code"] == "not_enough_chips"
    room.keyboard().ask("grant Bob 1")
    assert "A rebuy is 1 chips, for 9,901" in bob.refusal("rebuy 500")["message"]
    assert "no add-on" in bob.refusal("addon")["message"]
    bob.ask("topup")
    assert "no rebuy left" in bob.refusal("rebuy")["message"]
    room.wait(600)
    assert "period is over" in cat.refusal("rebuy")["message"]
    assert (bob.chips(), cat.chips()) == (0, 9900)


def test_a_rebuy_that_is_paid_for_too_late_is_refunded(monkeypatch):
    room, ann, bob, cat = with_rebuys(monkeypatch)
    shove(room, [ann, bob, cat], ann, bob)
    pay_entry = room.store.games.pay_entry

    def slow_payment(*args):
        paid = pay_entry(*args)
        paid.pause()
        room.clock.callLater(30, paid.unpause)
        return paid

    room.store.games.pay_entry = slow_payment
    bob.send("rebuy")
    room.wait(31)
    assert "not playing in cup:1" in bob.last("error")["message"]
    assert (bob.chips(), ann.ask("standings cup")["pool"]) == (9900, 300)


def test_nobody_waits_for_a_player_who_is_away_or_for_an_npc(monkeypatch):
    room, ann, bob = with_rebuys(
        monkeypatch, 2, npcs=3, npc_mix="{ caller = 1 }", levels=[[500, 1000]]
    )
    bob.ask("sitout")
    while not ann.all("game_finished"):
        ann.send("allin") if ann.turn else room.clock.run_next()
    assert "rebuy_wait" not in [notice["topic"] for notice in ann.all("notice")]


def test_the_add_on_is_sold_once_each_in_a_break_at_the_end_of_the_period(monkeypatch):
    room, ann, bob = with_rebuys(monkeypatch, 2, addon=True, addon_stack=1500, addon_price=50)
    assert "only in the break" in ann.refusal("addon")["message"]
    room.wait(600)
    fold_round(room, ann, bob)
    offer = {"kind": "addon", "price": 50, "chips": 1500, "seconds": 60, "is_last_chance": False}
    assert ann.last("offer")["offer"] == bob.last("offer")["offer"] == offer
    before = stack_of(ann, "Ann")
    ann.ask("addon")
    assert "had your add-on" in ann.refusal("add-on")["message"]
    assert (stack_of(ann, "Ann"), ann.chips()) == (before + 1500, 9850)
    room.wait(62)
    assert "only in the break" in bob.refusal("addon")["message"]
    assert (len(ann.all("hand_started")), ann.ask("standings cup")["pool"]) == (2, 250)


@pytest.mark.usefixtures("each_store")
def test_an_offer_and_a_pending_rebuy_outlast_a_crash(monkeypatch):
    room, ann, bob, cat = with_rebuys(monkeypatch, bounty=20)
    cat.ask("topup")
    room = room.after_a_crash()
    ann, bob, cat = map(room.resume, (ann, bob, cat))
    assert (stack_of(ann, "Cat"), cat.chips()) == (2000, 9800)
    shove(room, [ann, bob, cat], ann, bob)

    room = room.after_a_crash(downtime=500)
    ann, bob = room.resume(ann), room.resume(bob)
    room.wait(60)
    assert bob.last("offer")["offer"]["seconds"] == 20
    room.resume(cat)
    bob.ask("topup")
    page = ann.ask("standings cup")
    assert sorted(rows(page, "name", "bounty", "bounties")) == [
        ("Ann", 20, 20),
        ("Bob", 20, 0),
        ("Cat", 40, 0),
    ]
    room.keyboard().ask("cancel cup")
    room.wait(1)
    assert (page["pool"], room.audit().in_bankrolls, bob.chips()) == (400, 30_000, 10_000)


def test_the_last_with_chips_cannot_leave_the_tournament_with_nobody_in_it(monkeypatch):
    room, ann, bob = with_rebuys(monkeypatch, 2)
    shove(room, [ann, bob], ann, bob)
    ann.ask("leave cup confirm")
    room.wait(30)
    assert rows(ann.last("game_finished"), "name", "prize") == [("Ann", 200), ("Bob", 0)]


@pytest.mark.parametrize(
    ("tampering", "complaint"),
    [
        ("DELETE FROM purchases WHERE kind = 'rebuy'", "give Bob 1 rebuys"),
        ("UPDATE finishes SET spent = 100", "charged account 2 a total of 200"),
        ("UPDATE finishes SET bounties = 0", "give Ann bounties of 0"),
        ("UPDATE purchases SET kind = 'entry' WHERE kind = 'bounty'", "bounties bought in cup:1"),
        ("UPDATE runs SET added = 0", "purchases in cup:1 come to 300, but its awards to 1060"),
    ],
)
def test_the_audit_checks_rebuys_bounties_and_the_guarantee(monkeypatch, tampering, complaint):
    room, ann, bob = with_rebuys(monkeypatch, 2, rebuys=1, bounty=20, guarantee=1000)
    shove(room, [ann, bob], ann, bob)
    bob.ask("topup")
    shove(room, [ann, bob], ann, bob)
    room.audit()
    room.db.execute(tampering)
    assert complaint in " ".join(audit(room.db).problems)
