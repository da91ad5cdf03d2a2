"""`SEEDS=2000 pytest -n auto tests/simulator` runs more. A test's name gives its seed."""

import os
from collections import Counter
from itertools import product

import pytest

from merlion.games.tournament.standings import Field
from merlion.poker import hand as engine
from merlion.poker.variants import NAMES, mix_named
from merlion.store import ledger, results
from merlion.table.dealer import Dealer
from tests.simulator.poker_night import PokerNight
from tests.simulator.witness import Witness
from tests.simulator.world import World

SEEDS = int(os.environ.get("SEEDS", len(NAMES)))
SEEDS_THAT_FOUND_FAULTS = (86, 270)
STEPS = 600


def simulate(seed, variant=None, kind=World):
    witness, start = Witness(), Dealer.start
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Dealer, "start", lambda dealer: witness.dealt(dealer) or start(dealer))
        world = kind(seed, witness, patch, variant)
        for step in range(1, STEPS + 1):
            world.misbehave()
            if step % 100 == 0:
                witness.check_the_books(world.room)
        world.settle_down()
    witness.check_the_books(world.room)
    assert not world.room.db.execute("SELECT * FROM balances WHERE place != ''").fetchall()
    assert world.room.lobby.event_router.tables_in_play == {}
    return world


@pytest.mark.parametrize("seed", sorted({*range(SEEDS), *SEEDS_THAT_FOUND_FAULTS}))
def test_seed(seed):
    print(f"To reproduce: SEEDS={seed + 1} pytest tests/simulator -k 'test_seed[{seed}]'")
    simulate(seed)


@pytest.mark.parametrize("seed", range(SEEDS))
def test_seed_of_a_variant(seed):
    variant = NAMES[seed % len(NAMES)]
    assert mix_named(variant).variants[0].name in simulate(seed, variant).witness.seen


@pytest.mark.parametrize("seed", range(SEEDS))
def test_seed_of_a_poker_night(seed):
    simulate(seed, kind=PokerNight)


def test_the_seeds_reach_every_part_of_a_poker_night():
    wanted = {"rebuy", "rebuy_wait", "addon", "bounty", "deal", "clock", "guarantee"}
    wanted |= {"approved", "denied", "corrected", "edited", "host", "refunded"}
    for seed in range(40):
        world = simulate(seed, kind=PokerNight)
        stored = "SELECT kind FROM awards UNION SELECT 'guarantee' FROM runs WHERE added > 0"
        wanted -= world.witness.seen | {kind for (kind,) in world.room.db.execute(stored)}
        if not wanted:
            break
    assert not wanted


@pytest.mark.parametrize(
    ("variant", "rare_things"),
    [
        ("plo8", {"straddle", "bomb pot", "second board", "show", "low", "side pot"}),
        ("stud", {"shared seventh card"}),
        ("triple_draw", {"reshuffle"}),
    ],
)
def test_the_seeds_reach_every_option_and_the_end_of_the_deck(variant, rare_things):
    for seed in range(10):
        if not (rare_things := rare_things - simulate(seed, variant).witness.seen):
            break
    assert not rare_things


def test_the_seeds_reach_every_kind_of_ending():
    endings, done = Counter(), Counter()
    for seed in range(8):
        world = simulate(seed)
        endings.update(world.room.db.execute("SELECT kind, state FROM runs"))
        done += world.done
    assert set(endings) == set(product(["tournament", "fastfold"], ["finished", "cancelled"]))
    assert done["failed save"]


def assert_caught(cause, variant=None, kind=World):
    with pytest.raises(AssertionError, match=cause):  # noqa: PT012
        for seed in range(10):
            simulate(seed, variant, kind)


def test_it_catches_a_planted_rebuy_that_is_delivered_twice(monkeypatch):
    deliver = Field.deliver

    def deliver_twice(field, entrant):
        entrant.pending += tuple(row for row in entrant.pending if row.kind == "rebuy")
        deliver(field, entrant)

    monkeypatch.setattr(Field, "deliver", deliver_twice)
    assert_caught("were not paid for|had \\d+, not", kind=PokerNight)


def test_it_catches_a_planted_double_payout(monkeypatch):
    save = results.save

    def pay_twice(db, result):
        """From the house, so that the ledger still balances."""
        save(db, result)
        for finish in filter(lambda finish: finish.player, result.finishes):
            ledger.move(
                db,
                ledger.Kind.PRIZES,
                ledger.HOUSE,
                ledger.bankroll(finish.player),
                finish.prize,
                0,
            )

    monkeypatch.setattr(results, "save", pay_twice)
    assert_caught(r"player \d has \d+, not")


def test_it_catches_a_planted_card_leak(monkeypatch):
    monkeypatch.setattr(engine, "visible_cards", lambda hole_cards, shown, viewer: hole_cards)
    assert_caught("a card leaked")


def test_it_catches_a_planted_leak_of_discards(monkeypatch):
    monkeypatch.setattr(engine, "visible_draws", lambda draws, viewer: tuple(draws))
    assert_caught("a card leaked", "badugi")
