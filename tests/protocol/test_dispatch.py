"""Every command in the catalogue has a handler, a reply and a text form."""

import pytest
from msgspec.structs import fields
from twisted.internet.defer import Deferred

from merlion.games.bot_table.game import BotTable
from merlion.games.cash.game import CashGame
from merlion.games.league.game import League
from merlion.games.tournament.game import Tournament
from merlion.lobby.admin.operator import Operator
from merlion.lobby.admin.player_admin import PlayerAdmin
from merlion.lobby.admin.room_admin import RoomAdmin
from merlion.lobby.audit_log import AuditLog
from merlion.lobby.auth.authentication import Authenticator
from merlion.lobby.game_commands import GameCommands
from merlion.lobby.host_commands import HostCommands
from merlion.lobby.node_command_handler import NodeCommandHandler
from merlion.lobby.node_commands import NodeCommand
from merlion.protocol import commands as c
from merlion.protocol.catalogue import CATALOGUE
from merlion.protocol.dispatch import handler_table, handles
from merlion.protocol.replies import FAULT
from merlion.protocol.text import as_text
from merlion.protocol.text.replies import reply_lines
from merlion.table.context import Player
from tests.support.room import Room, cash, league, match, tournament

every_entry = pytest.mark.parametrize("entry", CATALOGUE, ids=lambda entry: entry.name)

# The event that follows each of these says what happened.
SILENT = {"fold", "check", "call", "bet", "raise", "allin", "draw", "show", "deal"}
SILENT |= {"look", "say", "logout", "quit"}


def example(entry):
    """The command in JSON, with a value of the right type in each required field."""
    special = {"game": "main", "kind": "cash", "style": "plain", "amount": 10, "chips": 10}
    special |= {
        "choice": "icm",
        "settings": {},
        "minutes": 1,
        "level": 2,
        "role": "member",
        "number": 1,
    }
    required = (field.name for field in fields(entry.command) if field.required)
    return {"cmd": entry.name} | {name: special.get(name, "Bob") for name in required}


@every_entry
def test_every_command_has_a_handler(entry):
    kind = entry.command
    handler = Room().lobby.handlers[kind]
    if issubclass(kind, c.OperatorCommand):
        assert kind in handler_table(Operator, RoomAdmin, PlayerAdmin, AuditLog)
    elif issubclass(kind, c.HostCommand):
        assert kind in handler_table(HostCommands)
    elif issubclass(kind, c.SignIn):
        assert kind in handler_table(Authenticator)
    elif isinstance(handler.__self__, GameCommands) and not issubclass(kind, c.PublicCommand):
        assert any(kind in game.handlers for game in (CashGame, BotTable, Tournament, League))


def test_every_command_between_nodes_has_a_handler():
    assert set(handler_table(NodeCommandHandler)) == set(NodeCommand.__subclasses__())


@every_entry
def test_every_command_is_answered_for_a_stranger_a_player_and_the_operator(entry):
    room = Room()
    ann, _ = room.seat("Ann", "Bob")
    stranger = room.connect()
    for client in (stranger, ann, room.keyboard()):
        channel, reply = client.send(example(entry) | {"id": 1})[0]
        assert channel in (entry.name, "error")
        assert reply.get("message") != FAULT.message
        if client is stranger and not issubclass(entry.command, c.PublicCommand):
            assert reply["code"] == "not_signed_in"


@every_entry
def test_every_reply_has_one_text_form(entry):
    for kind in entry.reply_types:
        has_function = reply_lines.dispatch(kind) is not reply_lines.dispatch(object)
        assert [has_function, bool(entry.text), entry.name in SILENT].count(True) == 1
        if entry.text:
            reply = kind(**{field.name: 1 for field in fields(kind) if field.required})
            assert as_text(reply, entry.name).strip()


@every_entry
def test_the_words_of_a_usage_are_fields_of_its_command(entry):
    words = {*entry.arguments, *filter(None, [entry.flag])}
    assert entry.read_words or words <= set(entry.command.__struct_fields__)


@pytest.mark.parametrize("section", [cash, match, tournament, league])
def test_a_game_refuses_by_name_a_command_that_it_does_not_handle(section):
    game, failures = Room(section("main")).lobby.games.find("main"), []
    Deferred.fromCoroutine(game.handle(Player(1, "Ann", False), c.Me())).addErrback(failures.append)
    refusal = failures[0].value
    assert (refusal.code, refusal.message) == ("not_allowed", "'me' cannot be used in main.")


def test_the_handler_of_the_nearest_base_class_wins():
    class Owner:
        @handles(c.BettingCommand)
        def bet(self): ...

        @handles(c.TableCommand, c.Fold)
        def other(self): ...

    table = handler_table(Owner)
    assert [table[kind] for kind in (c.Call, c.Fold, c.Say)] == [Owner.bet, *[Owner.other] * 2]
    assert c.Join not in table
