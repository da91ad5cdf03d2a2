"""What single players and operators meet while part of a cluster is down."""

import signal
import time

import pytest

from merlion.cluster.peer import SILENT_SECONDS
from merlion.sandbox.servers import Redis
from tests.support.cluster import Cluster, require, running
from tests.support.live import eventually
from tests.support.room import cash, tournament


@pytest.fixture
def cluster(tmp_path, postgres):
    require("redis-server")
    game = cash(pace=0.02, away_seconds=SILENT_SECONDS + 2)
    with running(Redis(tmp_path)) as redis, Cluster(tmp_path, redis, postgres, game) as cluster:
        cluster.owner, cluster.other = cluster.owner_and_other("main")
        yield cluster


def first_to_act(cluster, node):
    """The other of two players, and the one who has just been asked."""
    pair = [cluster.guest(name, node) for name in ("Ann", "Bob")]
    seats = [client.ask("join main")["seat"] for client in pair]
    if pair[0].next("hand_started")[1]["next"] == seats[0]:
        pair.reverse()
    pair[1].next("your_turn")
    return pair


def test_a_player_whose_node_has_just_died_resumes_without_waiting_for_its_lease(cluster):
    _, actor = first_to_act(cluster, cluster.other)
    cluster.other.signal(signal.SIGKILL)
    again = cluster.connect(cluster.owner)
    again.ask(f"resume {actor.token}")
    again.next("your_turn")
    assert len(cluster.sql("SELECT 1 FROM nodes WHERE expires_at > now()")) == 2


def test_a_bet_refused_during_a_stall_is_asked_for_again_and_no_seat_is_lost(cluster):
    rival, actor = first_to_act(cluster, cluster.other)
    rival.ask("sitout")
    cluster.redis.signal(signal.SIGSTOP)
    time.sleep(SILENT_SECONDS + 0.5)
    actor.send("call")
    assert actor.next("error")[1]["code"] == "unavailable"
    time.sleep(1.8)
    cluster.redis.signal(signal.SIGCONT)
    actor.next("your_turn")
    rival.ask("back")


def test_a_ban_and_a_logout_made_while_redis_is_down_take_effect_when_it_is_back(cluster):
    boss, ann = cluster.admin(cluster.other), cluster.guest("Ann", cluster.owner)
    bob, thief = cluster.connect(cluster.other), cluster.connect(cluster.owner)
    ann.ask("join main")
    thief.ask("register Bob secret")
    cluster.redis.stop()
    boss.ask("ban Ann")
    boss.send("reset Bob")
    assert boss.next("error")[1]["code"] == "unavailable"
    bob.ask("login Bob secret")
    bob.ask("logout")
    cluster.redis.start()
    assert [client.next("closing")[1]["reconnect"] for client in (ann, thief)] == [False, False]
    eventually(lambda: cluster.sql("SELECT 1 FROM transfers WHERE kind = 'cash_out'"))


def test_a_game_made_by_a_node_that_died_unheard_is_taken_over(cluster):
    ann = cluster.guest("Ann", cluster.a)
    cluster.redis.stop()
    code = ann.ask("host")["game"]
    ann.ask(f"join {code}")
    cluster.a.signal(signal.SIGKILL)
    cluster.redis.start()
    again = cluster.connect(cluster.b)
    eventually(lambda: again.ask(f"resume {ann.token}")["games"] == [code])


def test_a_run_that_ends_unheard_is_told_of_afterwards(tmp_path, postgres):
    require("redis-server")
    with (
        running(Redis(tmp_path)) as redis,
        Cluster(tmp_path, redis, postgres, tournament(start="full")) as cluster,
    ):
        owner, other = cluster.owner_and_other("cup")
        boss, ann = cluster.admin(owner), cluster.guest("Ann", other)
        ann.ask("join cup")
        redis.stop()
        boss.ask("cancel cup")
        eventually(lambda: cluster.sql("SELECT 1 FROM runs"))
        redis.start()
        assert ann.next("game_finished")[1]["state"] == "cancelled"
        assert ann.ask("me")["chips"] == 10_000


def test_of_two_drains_at_once_only_one_is_taken(cluster):
    boss = cluster.admin(cluster.a)
    boss.send("drain b\ndrain a")
    assert [boss.next("drain", "error")[0] for _ in range(2)] == ["drain", "error"]
