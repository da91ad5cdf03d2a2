from types import SimpleNamespace

import pytest

from tests.support.cluster import Cluster, metric, require
from tests.support.live import eventually
from tests.support.pages import CALLERS, await_turn, press
from tests.support.room import cash


@pytest.fixture
def server(tmp_path, redis, postgres):
    require("haproxy")
    game = cash(npcs=1, pace=0.1, **CALLERS)
    with Cluster(tmp_path, redis, postgres, game, is_proxied=True) as cluster:
        yield SimpleNamespace(ports=cluster.balancer.ports, cluster=cluster)


def test_the_page_follows_a_drain_by_itself(visit, server):
    cluster, page = server.cluster, visit()
    press(page, "Play now")
    await_turn(page)
    drained, heir = sorted(cluster.nodes.values(), key=lambda node: -metric(node, "players"))
    assert cluster.merlion("drain", node=drained).returncode == 0

    def has_moved():
        page.keyboard.press("c")
        return metric(heir, "players")

    eventually(has_moved)
    hands = len(cluster.sql("SELECT 1 FROM hands"))
    eventually(lambda: has_moved() and len(cluster.sql("SELECT 1 FROM hands")) > hands + 1)
    assert cluster.sql("SELECT COUNT(*) FROM transfers WHERE kind = 'buy_in'") == [(1,)]
