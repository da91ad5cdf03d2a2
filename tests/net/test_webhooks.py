"""These tests deliver webhooks to a receiver in memory."""

import hmac
import json
from base64 import b64encode

import pytest
from treq.testing import StubTreq
from twisted.logger import capturedLogs, formatEvent
from twisted.web.resource import Resource
from twisted.web.server import NOT_DONE_YET

from merlion.net.webhook_settings import WebhookSettings
from merlion.net.webhooks import MAX_PENDING, RETRY_SECONDS, Webhooks
from tests.support.room import Room, tournament


class Receiver(Resource):
    """Receives webhooks in memory, and answers with each of `statuses` in turn. None is never."""

    isLeaf = True

    def __init__(self, room, *statuses):
        super().__init__()
        self.posts, self._statuses, self._room = [], list(statuses), room
        self._client = StubTreq(self)
        self.webhooks = Webhooks(self._client, room.clock, bytes)
        self.webhooks.hooks = [WebhookSettings(url="http://hooks.test/private-path", secret="key")]

    def render_POST(self, request):
        self.posts.append((request.content.read(), request.getHeader))
        status = self._statuses.pop(0) if self._statuses else 200
        request.setResponseCode(status or 200)
        return b"" if status else NOT_DONE_YET

    def wait(self, seconds):
        for _ in range(seconds):
            self._room.wait(1)
            self._client.flush()


def finished_tournament():
    room = Room(tournament(npcs=2, stack=20))
    (ann,) = room.seat("Ann", game="cup")
    code = ann.ask("host tournament npcs 1")["game"]
    for command in (f"join {code}", "start", "close"):
        ann.ask(command)
    room.run_until(lambda: len(ann.all("game_finished")) == 2)
    return room


def test_a_listed_runs_start_and_result_are_posted_and_signed():
    room = finished_tournament()
    receiver = Receiver(room)
    for news in room.news:
        receiver.webhooks.announce(*news)
    receiver.wait(2)
    started, finished = (json.loads(body) for body, _ in receiver.posts)
    assert (started["event"], started["game"]["id"]) == ("game_started", "cup")
    assert [row["prize"] for row in finished["standings"]] == [200, 0]
    for body, header in receiver.posts:
        signed = f"{header('Merlion-Timestamp')}.".encode() + body
        assert (
            header("Merlion-Signature")
            == f"sha256={hmac.new(b'key', signed, 'sha256').hexdigest()}"
        )


def test_a_delivery_is_tried_again_a_bounded_number_of_times():
    room = finished_tournament()
    receiver = Receiver(room, None, *[500] * 20)
    receiver.webhooks.announce(*room.news[0])
    with capturedLogs() as logged:
        receiver.wait(sum(RETRY_SECONDS) + 100)
    assert (len(receiver.posts), receiver.webhooks.pending) == (1 + len(RETRY_SECONDS), 0)
    assert len({body for body, _ in receiver.posts}) == 1
    warnings = [formatEvent(event) for event in logged if event["log_level"].name == "warn"]
    assert warnings == ["Gave up on a webhook to hooks.test: status 500"]


def test_only_so_many_wait():
    room = finished_tournament()
    webhooks = Receiver(room).webhooks
    for _ in range(MAX_PENDING + 5):
        webhooks.announce(*room.news[0])
    assert webhooks.pending == MAX_PENDING


def test_credentials_in_the_url_are_sent_as_basic_authentication():
    room = finished_tournament()
    receiver = Receiver(room)
    receiver.webhooks.hooks = [WebhookSettings(url="http://club:p%40ss@hooks.test/", secret="key")]
    receiver.webhooks.announce(*room.news[0])
    receiver.wait(2)
    ((_, header),) = receiver.posts
    assert header("Host") == "hooks.test"
    assert header(b"Authorization") == b"Basic " + b64encode(b"club:p@ss")


@pytest.mark.parametrize("host", ["my_hooks.test", "hooks..test", "[::1]:8000"])
@pytest.mark.parametrize("scheme", ["http", "https"])
def test_a_host_that_could_never_be_reached_is_refused_at_start_up(scheme, host):
    with pytest.raises(ValueError, match="valid host name"):
        WebhookSettings(url=f"{scheme}://{host}/", secret="key")
