"""Through HAProxy, TCP and WebSocket players on two nodes finish a tournament, whatever fails."""

import signal
import time
from contextlib import contextmanager

import pytest

from merlion.sandbox.servers import Redis
from merlion.store.leases import LEASE_SECONDS
from tests.support.cluster import Cluster, ReconnectingPlayer, metric, require, running, through
from tests.support.live import eventually
from tests.support.room import tournament

PLAYERS, ENTRY = 8, 100
CLOCK_SECONDS = 3
CUP = tournament(
    start="full",
    max_players=PLAYERS,
    seats=4,
    entry=ENTRY,
    stack=100_000,
    pace=0.02,
    action_seconds=CLOCK_SECONDS,
    time_bank_seconds=0,
)


@contextmanager
def in_play(folder, redis, postgres):
    """The body does the damage. Then everyone must be dealt to again, and play on to a winner."""
    require("haproxy")
    with Cluster(folder, redis, postgres, CUP, is_proxied=True) as cluster:
        cluster.owner, cluster.other = cluster.owner_and_other("cup")
        players = [
            ReconnectingPlayer(f"P{n}", "cup", through(cluster.balancer, n)) for n in range(PLAYERS)
        ]
        cluster.players = players
        for player in players:
            cluster.callback(player.is_done.set)
            player.start()
            eventually(lambda player=player: player.all("join"))
        await_more_hands(players)
        assert [metric(node, "players") for node in (cluster.a, cluster.b)] == [PLAYERS / 2] * 2
        yield cluster
        await_more_hands(players)
        for player in players:
            player.shove.set()
        eventually(lambda: all(player.is_done.is_set() for player in players))
        check_the_outcome(cluster, players)


def await_more_hands(players):
    before = {player: len(player.all("hand_finished")) for player in players}
    eventually(lambda: all(len(p.all("hand_finished")) >= before[p] + 2 for p in players))


def check_the_outcome(cluster, players):
    ends = [player.all("game_finished") for player in players]
    assert [len(told) for told in ends] == [1] * PLAYERS
    stored = dict(cluster.sql("SELECT name, place FROM finishes"))
    assert {
        player.name: end["place"] for player, (end,) in zip(players, ends, strict=True)
    } == stored
    assert sum(end["prize"] for (end,) in ends) == PLAYERS * ENTRY
    assert f"{PLAYERS * 10_000:,} in bankrolls, 0 in play" in cluster.audit()
    hands = {hand for (hand,) in cluster.sql("SELECT id FROM hands")}
    for player in players:
        assert {hand["hand"] for hand in player.all("hand_finished")} <= hands
        assert [notice for notice in player.all("notice") if notice["topic"] == "time_out"] == []
        assert {error["code"] for error in player.all("error")} <= {"unavailable", "stale_turn"}
        dealt = {hand["hand"]: hand["seats"] for hand in player.all("hand_started")}
        for cards in player.all("hole_cards"):
            (name,) = [row["name"] for row in dealt[cards["hand"]] if row["seat"] == cards["seat"]]
            assert name == player.name


def await_takeover(cluster):
    began = time.monotonic()
    eventually(lambda: cluster.rows(cluster.other)["cup"]["node"] == cluster.other.name)
    print(f"Taken over in {time.monotonic() - began:.1f} s")
    assert time.monotonic() - began < 15


def test_the_owner_is_killed(tmp_path, redis, postgres):
    with in_play(tmp_path, redis, postgres) as cluster:
        cluster.owner.signal(signal.SIGKILL)
        await_takeover(cluster)
    assert sum(player.connections > 1 for player in cluster.players) == PLAYERS / 2


def test_the_owner_is_frozen_past_its_lease_and_then_thawed(tmp_path, redis, postgres):
    with in_play(tmp_path, redis, postgres) as cluster:
        cluster.owner.signal(signal.SIGSTOP)
        await_takeover(cluster)
        cluster.owner.signal(signal.SIGCONT)
        eventually(lambda: cluster.rows(cluster.owner)["cup"]["node"] == cluster.other.name)
    assert [player.connections for player in cluster.players] == [1] * PLAYERS


def test_redis_restarts(tmp_path, postgres):
    require("redis-server")
    with running(Redis(tmp_path)) as redis, in_play(tmp_path, redis, postgres) as cluster:
        redis.signal(signal.SIGKILL)
        eventually(lambda: cluster.rows(cluster.owner)["cup"]["state"] == "paused")
        time.sleep(CLOCK_SECONDS + 1)
        redis.stop()
        redis.start()
    assert [player.connections for player in cluster.players] == [1] * PLAYERS


def test_postgresql_restarts_after_longer_than_a_lease(tmp_path, redis, own_postgres):
    with in_play(tmp_path, redis, own_postgres) as cluster:
        lease = cluster.sql("SELECT * FROM leases")
        own_postgres.signal(signal.SIGQUIT)  # As in a crash, with no checkpoint.
        eventually(lambda: cluster.rows(cluster.other)["cup"]["state"] == "paused")
        time.sleep(LEASE_SECONDS + 1)
        own_postgres.stop()
        own_postgres.start()
        await_more_hands(cluster.players)
        assert cluster.sql("SELECT * FROM leases") == lease
    assert_no_hand_was_lost(cluster.players)


@pytest.mark.parametrize("how", ["drain", "SIGTERM"])
def test_the_owner_is_drained(tmp_path, redis, postgres, how):
    with in_play(tmp_path, redis, postgres) as cluster:
        if how == "drain":
            assert cluster.merlion("drain", node=cluster.owner).returncode == 0
        else:
            cluster.owner.ask_to_stop()
        await_takeover(cluster)
        eventually(lambda: metric(cluster.other, "players") == PLAYERS)
    closings = [closing for player in cluster.players for closing in player.all("closing")]
    # A player who was answering just then finds the link closed before reading why.
    assert {closing["reconnect"] for closing in closings} == {True}
    assert sum(player.connections > 1 for player in cluster.players) == PLAYERS / 2
    assert_no_hand_was_lost([player for player in cluster.players if player.connections == 1])


def assert_no_hand_was_lost(players):
    for player in players:
        dealt = {cards["hand"] for cards in player.all("hole_cards")}
        assert dealt <= {hand["hand"] for hand in player.all("hand_finished")}
