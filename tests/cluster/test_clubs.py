"""A club is the same club on every node."""

import json
import re
from datetime import UTC, datetime, timedelta
from http.client import HTTPConnection

from tests.support import club_access as access
from tests.support.cluster import Cluster
from tests.support.live import TIMEOUT, eventually
from tests.support.room import cash


class AcrossNodes(access.AccessCheck):
    """The club is changed on node a, and every role tries it on node b."""

    def __init__(self, cluster):
        self.cluster = cluster
        self.until = eventually

    def connect(self, is_tried):
        return self.cluster.connect(self.cluster.b if is_tried else self.cluster.a)

    def exchange(self, client, words):
        client.send(words)
        messages = [json.loads(client.receive())["merlion"]]
        while messages[-1][0] not in ("error", access.command_name(words)):
            messages.append(json.loads(client.receive())["merlion"])
        return messages

    def get(self, path, token):
        link = HTTPConnection("127.0.0.1", self.cluster.b.ports["web"], TIMEOUT)
        try:
            link.request("GET", path, headers={"Authorization": f"Bearer {token}"} if token else {})
            response = link.getresponse()
            return response.status, response.read().decode()
        finally:
            link.close()


def check_that_each_night_opens_once(cluster, ann, bob):
    bob.ask(f"enrol {ann.ask('found Hilltop')['invitation']}")
    # Both nodes wake for the cash games at the same moment.
    soon = datetime.now(UTC) + timedelta(seconds=3)
    for kind in ("cash", "cash", "tournament"):
        ann.ask(f"schedule {kind} start={soon:%a %H:%M:%S}")

    def codes(client):
        return sorted(game["game"] for game in client.ask("club")["games"])

    eventually(lambda: len(codes(ann)) >= 3 and codes(ann) == codes(bob))
    stored = cluster.sql("SELECT game FROM club_games")
    assert (len(stored), sorted(code for (code,) in stored)) == (3, codes(bob))
    next_week = f"{soon + timedelta(days=7):%Y-%m-%d}"
    assert [row["next_at"][:10] for row in bob.ask("club")["recurring"]] == [next_week] * 3


def test_every_role_is_the_same_on_another_node_and_two_nodes_open_a_night_once(
    tmp_path, redis, postgres
):
    sections = access.ANY_GUESSES, access.BY_INVITATION, "[home]\npace = 0\n", cash()
    with Cluster(tmp_path, redis, postgres, *sections) as cluster:
        link = eventually(lambda: re.search(r"invite/(\w+)", (tmp_path / "a.log").read_text()))
        (check := AcrossNodes(cluster)).run(link[1], by_invitation=True)
        eventually(lambda: not cluster.sql("SELECT id FROM made_games WHERE id != 'extra'"))
        check_that_each_night_opens_once(cluster, check.people["Deputy"], check.people["Member"])
