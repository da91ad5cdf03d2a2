from collections import Counter

import pytest

from merlion.games.tournament.bounties import bounty_shares
from merlion.poker import pots
from merlion.poker.build import IS_COMPILED
from tests.history.random_records import random_record
from tests.support.room import Room, tournament
from tests.support.tournaments import always_wins, rows, shove, started


def final(client):
    return rows(client.last("game_finished"), "name", "prize", "bounties")


@pytest.mark.usefixtures("each_store")
def test_a_knockout_pays_the_bounty_and_the_winner_collects_their_own(monkeypatch):
    always_wins(monkeypatch, "Bob")
    room = Room(tournament(bounty=20, payouts=[70, 30]))
    ann, bob, cat = players = started(room, 3)
    shove(room, players, bob, cat)
    assert ann.last("bounty").items() >= {"name": "Bob", "loser": "Cat", "chips": 20}.items()
    assert rows(ann.ask("standings cup"), "bounty", "bounties") == [(20, 20), (20, 0), (0, 0)]
    shove(room, players, ann, bob)
    assert final(ann) == [("Bob", 168, 60), ("Ann", 72, 0), ("Cat", 0, 0)]
    assert [player.chips() for player in players] == [9972, 10128, 9900]
    assert bob.last("game_finished")["bounties"] == 60
    room.audit()


def test_half_of_a_progressive_bounty_goes_on_the_winners_head(monkeypatch):
    always_wins(monkeypatch, "Bob")
    room = Room(tournament(bounty=25, progressive=True))
    ann, bob, cat = players = started(room, 3)
    shove(room, players, bob, cat)
    room = room.after_a_crash()
    ann, bob = room.resume(ann), room.resume(bob)
    assert rows(ann.ask("standings cup"), "bounty", "bounties")[0] == (25 + 12, 13)
    bob.ask("leave cup confirm")
    room.run_until(lambda: ann.all("game_finished"))
    assert final(ann) == [("Ann", 225, 25 + 37), ("Bob", 0, 13), ("Cat", 0, 0)]
    room.audit()


def dealt(room, stack_the_deck, players, cards, board):
    """Fix the next hand's cards, by name."""
    hand = players[0].last("hand_started")
    seats = sorted(hand["seats"], key=lambda row: row["seat"])
    button = hand["blind_seats"][0]
    order = [r for r in seats if r["seat"] > button] + [r for r in seats if r["seat"] <= button]
    stack_the_deck("".join(cards[row["name"]] for row in order) + board)


def test_a_tie_shares_the_bounty_and_an_odd_chip_goes_to_the_buttons_left(stack_the_deck):
    stack_the_deck("AsKs AdKd 2c7h" + "Ah Kh 9c 5d 3s")
    room = Room(tournament(bounty=25))
    players = started(room, 3)
    first, second = (
        next(p.name for p in players if p.last("hole_cards")["cards"][0] == card)
        for card in ("As", "Ad")
    )
    shove(room, players, *players)
    assert [(e["name"], e["chips"]) for e in players[0].all("bounty")] == [
        (first, 13),
        (second, 12),
    ]


def test_the_bounty_goes_with_the_side_pot_that_held_the_last_chips(monkeypatch, stack_the_deck):
    room = Room(tournament(bounty=20, rebuys=1, rebuy_stack=1000))
    ann, bob, cat = players = started(room, 3)
    bob.ask("topup")
    cat.ask("topup")
    cards = {"Ann": "AsAd", "Bob": "KsKd", "Cat": "QsQd"}
    dealt(room, stack_the_deck, players, cards, "2c 7h 9c Jh 3s")
    room.play_hand(*players, move="fold")
    shove(room, players, *players)
    stacks = {row["name"]: row["stack"] for row in ann.last("hand_finished")["seats"]}
    assert (stacks["Ann"] > 2900, stacks["Bob"] > 1900) == (True, True)
    assert [(e["name"], e["loser"], e["chips"]) for e in ann.all("bounty")] == [("Bob", "Cat", 40)]


def test_a_cancelled_run_refunds_every_bounty(monkeypatch):
    always_wins(monkeypatch, "Bob")
    room = Room(tournament(bounty=20, guarantee=5000))
    players = started(room, 3)
    shove(room, players, *players[1:])
    room.keyboard().ask("cancel cup")
    room.wait(1)
    assert [player.chips() for player in players] == [10_000] * 3
    room.audit()


@pytest.mark.skipif(IS_COMPILED, reason="Compiled functions cannot be watched.")
@pytest.mark.parametrize("variant", ["nlhe", "plo8", "stud8", "triple_draw"])
def test_in_random_hands_the_pot_is_the_last_that_the_loser_could_claim(monkeypatch, variant):
    made, side_pots, knockouts = [], pots._side_pots, Counter()
    monkeypatch.setattr(pots, "_side_pots", lambda *a: made.append(side_pots(*a)) or made[-1])
    for seed in range(200):
        record = random_record(variant, seed)
        shares = list(bounty_shares(record, dict.fromkeys(range(11), 2520), is_progressive=False))
        for loser in (row.seat for row in record.seats if not row.finishing_stack):
            last = max(n for n, (chips, seats) in enumerate(made[-1]) if chips and loser in seats)
            winners = {share.seat for share in record.pots[last].winners if share.amount}
            paid = {share.winner: share.chips for share in shares if share.loser == loser}
            assert paid == dict.fromkeys(winners, 2520 // len(winners))
            knockouts[last > 0, len(winners) > 1] += 1
    assert knockouts[True, False] > 10 < knockouts[False, False]
