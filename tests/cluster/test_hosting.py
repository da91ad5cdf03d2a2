"""A host runs their game from any node."""

from tests.support.cluster import Cluster
from tests.support.live import eventually
from tests.support.room import cash


def notice(client, topic):
    while (found := client.next("notice")[1])["topic"] != topic:
        pass
    return found["text"]


def test_a_host_directs_a_game_on_another_node_and_their_changes_move_with_it(
    tmp_path, redis, postgres
):
    with Cluster(tmp_path, redis, postgres, cash()) as cluster:
        token = (first := cluster.guest("Ann", cluster.a)).token
        code = first.ask("host own_chips=on approve=on")["game"]
        owner = cluster.nodes[first.ask(f"info {code}")["runs"][0]["node"]]
        (other,) = (node for node in cluster.nodes.values() if node is not owner)
        ann, bob = cluster.connect(other), cluster.guest("Bob", other)
        ann.ask(f"resume {token}")

        def row():
            return ann.ask(f"info {code}")["runs"][0]

        assert bob.ask(f"join {code} 150 seat 7")["needs_approval"]
        assert notice(ann, "request").startswith("Bob asks for a seat, with 150")
        ann.ask("approve Bob")
        assert bob.next("table")[1]["seat"] == 7
        ann.ask("correct Bob +25")
        ann.ask("edit plo 5/10 seats 4")
        assert (row()["blinds"], row()["node"]) == ([5, 10], owner.name)
        ann.ask("handover Bob")
        assert notice(bob, "host") == f"Bob is now the host of {code}."
        assert not bob.ask("topup 25")["needs_approval"]

        assert cluster.merlion("drain", node=owner).returncode == 0
        eventually(lambda: row()["node"] == other.name)
        assert row().items() >= {"variant": "plo", "blinds": [5, 10], "seats": 4}.items()
        assert [(r["name"], r["stack"]) for r in ann.ask("ledger")["rows"]] == [("Bob", 200)]
        assert ann.ask(f"join {code}")["needs_approval"]
        bob.ask("approve Ann")
        assert ann.next("table")[1]["blinds"] == [5, 10]
        cluster.audit()
