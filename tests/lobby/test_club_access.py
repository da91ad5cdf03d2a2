"""Nobody learns or does more with a club, or as an operator, than their role allows."""

import inspect
import re

import pytest

from merlion.protocol.catalogue import CATALOGUE
from merlion.web.api import Api
from tests.support import club_access as access
from tests.support.clubs import get
from tests.support.room import NO_LIMITS, Room, cash


class InOneProcess(access.AccessCheck):
    def __init__(self, room):
        self.room = room
        self._read = {}

    def connect(self, is_tried):
        return self.room.connect()

    def exchange(self, client, words):
        earlier = client.messages[self._read.get(client, 0) :]
        reply, *events = client.send(words)
        assert reply[0] in ("error", access.command_name(words)), f"{reply} came before the reply"
        self._read[client] = len(client.messages)
        return [*earlier, *events, reply]

    def get(self, path, token):
        return get(self.room, path, token)

    def until(self, condition):
        self.room.run_until(condition)


@pytest.mark.parametrize("by_invitation", [False, True])
def test_every_command_and_route_is_tried_in_every_role(tmp_path, by_invitation):
    games, limits = access.BY_INVITATION * by_invitation + cash(), NO_LIMITS + access.ANY_GUESSES
    (path := tmp_path / "room.toml").write_text(games + limits)
    room = Room(games, limits=limits, path=path)
    InOneProcess(room).run(room.lobby.invitations.first_admin_code(), by_invitation=by_invitation)
    room.audit()


def test_the_table_has_every_command_and_route():
    tried = {
        access.command_name(row.words.replace("{{", "{").replace("}}", "}")) for row in access.ROWS
    }
    assert tried == {entry.name for entry in CATALOGUE} - access.LEFT_OUT
    cases = re.findall(r"case \[(.*)\]", inspect.getsource(Api._route))
    routed = {word for case in cases for word in re.findall(r'"(.*?)"', case)}
    assert {"games", "calendar.ics"} <= routed
    assert routed <= {word for row in access.ROUTES for word in re.split("[/?]", row.words)}
