"""Many sign-ins at once, with hashes that end only when the test says so."""

import os
import sys
from collections import Counter

import pytest
from twisted.internet.defer import Deferred, execute

from merlion.lobby.auth.passwords import HASHES_AT_ONCE, MAX_WAITING, Passwords
from tests.support import room as rooms


class SlowHashing:
    def __init__(self):
        self.running = []
        self.most_at_once = self.total = 0

    def offload(self, work):
        self.running.append(Deferred().addCallback(lambda _: work()))
        self.most_at_once = max(self.most_at_once, len(self.running))
        self.total += 1
        return self.running[-1]

    def open_room(self, limits=""):
        self.room = rooms.Room(limits=f"[limits]\n{limits}")
        self.send("register Ann secret", "10.9.9.9")
        self.finish()
        self.total = 0

    def send(self, command, host="10.0.0.1"):
        client = self.room.connect(host)
        client.send(command)
        return client

    def finish(self, count=10_000):
        while self.running and count:
            self.running.pop(0).callback(None)
            self.room.wait(0)
            count -= 1


@pytest.fixture
def hashing(monkeypatch):
    hashing = SlowHashing()
    monkeypatch.setattr(rooms, "execute", hashing.offload)
    return hashing


def outcomes(clients):
    replies = (client.messages[1] for client in clients)
    return Counter(reply.get("code", channel) for channel, reply in replies)


@pytest.mark.parametrize("addresses", [1, 45])
def test_45_registrations_and_then_45_logins_at_once_all_succeed_few_at_a_time(hashing, addresses):
    hashing.open_room()
    for command in ("register", "login"):
        club = [
            hashing.send(f"{command} P{n} secret", f"10.0.0.{n % addresses}") for n in range(45)
        ]
        hashing.finish()
        assert outcomes(club) == {command: 45}
        for client in club:
            client.drop()
    assert hashing.most_at_once <= HASHES_AT_ONCE <= 2


def test_wrong_guesses_at_once_are_limited_by_address(hashing):
    hashing.open_room()
    guessers = [hashing.send(f"login Ann guess{n}") for n in range(45)]
    hashing.finish()
    assert outcomes(guessers) == {"bad_credentials": 30, "rate_limited": 15}
    assert hashing.total == 30


def test_wrong_guesses_at_once_are_limited_by_account(hashing):
    hashing.open_room("failed_logins_per_address_hour = 2")
    guessers = [hashing.send("login Ann guess", f"10.0.0.{n}") for n in range(20)]
    hashing.finish()
    assert outcomes(guessers) == {"bad_credentials": 8, "rate_limited": 12}


def test_a_full_queue_refuses_the_address_that_filled_it_and_serves_another_next(hashing):
    hashing.open_room("connections_per_address = 0")
    crowd = [hashing.send("login Ann secret") for _ in range(MAX_WAITING + 2)]
    assert outcomes(crowd[-1:]) == {"unavailable": 1}
    newcomer = hashing.send("register Bob secret", "10.0.0.2")
    hashing.finish(2)
    assert outcomes([newcomer]) == {"register": 1}
    hashing.finish()
    assert outcomes(crowd) == {"login": MAX_WAITING, "unavailable": 2}


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux has a priority for each thread.")
def test_hashing_runs_at_a_lower_priority_than_play():
    class Hasher:
        def hash(self, password):
            return os.nice(0)

    own, seen = os.nice(0), []
    Deferred.fromCoroutine(Passwords(Hasher(), execute).hash("secret")).addCallback(seen.append)
    assert (seen, os.nice(0)) == ([min(own + 10, 19)], own)
