import pytest

from merlion.store.sqlite_to_postgres import TABLES
from tests.support.room import NO_LIMITS, Room, cash

pytestmark = pytest.mark.usefixtures("each_store")


def test_the_first_message_is_a_welcome(room):
    ((channel, welcome),) = room.connect().messages
    assert (channel, welcome["protocol"]) == ("welcome", 1)


def test_an_account_keeps_its_chips_and_needs_its_password(room):
    first = room.connect().ask("register Ann open sesame")
    assert (first["name"], first["chips"], first["registered"]) == ("Ann", 10_000, True)
    client = room.connect()
    assert client.refusal("login Ann Open sesame")["code"] == "bad_credentials"
    assert client.refusal("login Nobody open sesame")["code"] == "bad_credentials"
    assert client.ask("login ANN open sesame")["name"] == "Ann"
    assert room.connect().ask(f"resume {first['token']}")["token"] == first["token"]


def test_passwords_and_tokens_are_stored_only_as_hashes(room):
    token = room.connect().ask("register Ann hunter2")["token"]
    dump = str([room.db.execute(f"SELECT * FROM {table}").fetchall() for table in TABLES]).lower()
    assert "$argon2id$" in dump
    for secret in ("hunter2", token, token.encode().hex()):
        assert secret not in dump


def test_a_guest_has_no_password_but_can_register_and_keep_their_seat(room):
    (ann,) = room.seat("Ann")
    stranger = room.connect()
    assert stranger.refusal("login Ann x")["code"] == "bad_credentials"
    assert stranger.refusal("register Ann x")["code"] == "name_taken"
    assert ann.ask("register ann secret").items() >= {"chips": 9800, "games": ["main"]}.items()
    assert ann.refusal("register Ann other")["code"] == "name_taken"
    assert stranger.ask("login Ann secret")["registered"] is True


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("Ann", "aNN"),
        ("Straße", "STRASSE"),
        ("Ζωή", "ΖΩΉ"),
        ("\u0131lgaz", "ILGAZ"),
        ("\u0130pek", "ipek"),
        ("李明", "李明"),
        ("José", "Jose\u0301"),
        ("Bob", "\uff22ob"),
        ("Bob", "B\u200dob"),
        ("अनिल", "अनिल"),
        ("محمد", "محمد"),
    ],
)
def test_names_are_in_any_script_and_unique_whatever_their_case(room, first, second):
    assert room.guest(first).name == first
    assert room.connect().refusal(f"guest {second}")["code"] == "name_taken"


@pytest.mark.parametrize(
    "name",
    ["", " ", "two words", "x" * 25, "a\x1b[31m", "a\u202eb", "<b>", "\u3164", "@main", "\u0301"],
)
def test_a_name_that_could_mislead_is_refused(room, name):
    assert room.connect().refusal({"cmd": "guest", "name": name})["code"] == "bad_command"


@pytest.mark.parametrize("name", ["merlion", "LuckyOtter", "luckyotter42"])
def test_nobody_can_pass_for_the_room_or_an_npc(room, name):
    assert room.connect().refusal(f"guest {name}")["code"] == "name_taken"


def test_a_new_sign_in_takes_over_the_seats_and_closes_the_old_connection(room):
    ann, bob = room.seat("Ann", "Bob")
    again = room.resume(ann)
    assert (ann.is_closed, ann.last("closing")["reconnect"]) == (True, False)
    ann.drop()
    assert again.last("table")["seat"] == ann.seat
    assert not any(row["state"] == "away" for row in bob.all("seat"))
    assert room.play_hand(again, bob)["hand"] == "1"


def test_a_seated_player_cannot_become_someone_else(room):
    ann, bob = room.seat("Ann", "Bob")
    for command in ("guest Cat", "register Cat x", f"resume {bob.token}"):
        assert ann.refusal(command)["code"] == "not_allowed"
    ann.ask("leave")
    assert ann.ask("guest Cat")["name"] == "Cat"


def test_only_browsing_is_open_before_signing_in(room):
    client = room.connect()
    for command in ("me", "join main", "watch main", "fold", "history", "say hi"):
        assert client.refusal(command)["code"] == "not_signed_in"
    assert client.refusal("resume nonsense")["code"] == "bad_credentials"
    assert client.ask("list")["games"][0].items() >= {"id": "main", "kind": "cash"}.items()
    assert client.ask("help r")["commands"][0]["usage"] == "raise AMOUNT"


def test_a_broke_player_is_refilled_hourly_at_most():
    game = cash(npcs=1, npc_mix="{ caller = 1 }", away_seconds=9000)
    room = Room(game, limits=NO_LIMITS + "[accounts]\nstarting_chips = 200\n")
    (ann,) = room.seat("Ann")

    def lose_everything():
        while ann.row()["stack"]:
            room.play_hand(ann, move="allin")

    assert ann.chips() == 0  # Chips at a table count.
    lose_everything()
    assert ann.ask("topup")["chips"] == 200
    refilled_at = room.clock.seconds()
    lose_everything()
    room.wait(refilled_at + 3599 - room.clock.seconds())
    assert ann.refusal("topup")["code"] == "not_enough_chips"
    room.wait(2)
    assert ann.chips() == room.audit().in_bankrolls == 200
