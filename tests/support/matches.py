"""Matches on a fake clock."""

from twisted.internet.defer import Deferred

from merlion.acpc.gamedef import GameDef
from merlion.arena.match import Match
from merlion.arena.npc_player import NpcPlayer
from merlion.arena.plan import MatchPlan
from merlion.fake_clock import FakeClock
from merlion.poker import NoLimitHoldem, Stakes


def play_match(players, variant=None, stacks=None, seed=1, on_hand=lambda hand: None, **plan):
    stacks = stacks or (20_000,) * len(players)
    plan.setdefault("game", GameDef(variant or NoLimitHoldem(), Stakes(50, 100), stacks))
    clock = FakeClock()
    match = Match(MatchPlan(seed=seed, **plan), players, clock, on_hand)
    playing = Deferred.fromCoroutine(match.play())
    while clock.run_next():
        pass
    assert playing.result is None
    return match


def npc_match(*strategies, **options):
    match = play_match([NpcPlayer(f"npc:{name}", name) for name in strategies], **options)
    assert match.fault is None
    return match


def hands_of(*strategies, **options):
    hands = []
    npc_match(*strategies, on_hand=hands.append, **options)
    return sorted(hands, key=lambda record: int(record.id))
