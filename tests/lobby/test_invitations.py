"""A room by invitation, and the link that makes its first admin."""

import pytest

from merlion.lobby.auth.passwords import Passwords
from tests.support.club_access import BY_INVITATION
from tests.support.clubs import registered
from tests.support.room import Room, cash
from tests.support.terminal import Terminal

DAY = 86_400


@pytest.fixture
def room():
    return Room(BY_INVITATION, cash())


def invitation(room, words=""):
    return room.keyboard().ask(f"invite {words}")["invitation"]["code"]


def invited(room, code):
    (client := room.connect()).ask(f"invitation {code}")
    return client


def test_an_invitation_admits_as_many_names_as_it_says(each_store, room):
    code = invitation(room, "2")
    ann, bob, cat = (invited(room, code) for _ in range(3))
    assert room.connect().refusal("guest Ann")["field"] == "invitation"
    ann.ask("guest Ann")
    assert bob.refusal("guest Ann")["code"] == "name_taken"
    room.worker.is_held = True
    bob.send("guest Bob")
    cat.send("guest Cat")
    room.worker.release()
    assert (len(bob.all("guest")), cat.last("error")["code"]) == (1, "not_found")
    ann.ask("register Ann secret")
    for words in ("guest {}", "register {} secret"):  # A spent one does not show who is here.
        assert cat.refusal(words.format("Ann")) == cat.refusal(words.format("Zed"))
    assert ann.refusal("guest Another")["code"] == "not_found"


def test_an_invitation_ends_when_it_expires_or_is_withdrawn(each_store, room):
    brief, withdrawn, kept = (invitation(room, f"5 {days}") for days in (1, 9, 9))
    holders = [invited(room, code) for code in (brief, withdrawn)]
    room.keyboard().ask(f"uninvite {withdrawn.lower()}")
    room.wait(DAY)
    assert [each.refusal("guest Ann")["code"] for each in holders] == ["not_found"] * 2
    room = room.after_a_crash()
    assert [row["code"] for row in room.keyboard().ask("invitations")["invitations"]] == [kept]


def test_only_an_admins_club_lets_new_names_into_the_room(room):
    first = room.lobby.invitations.first_admin_code()
    (ann := invited(room, first)).ask("register Ann secret")
    code = ann.ask("found Riverside")["invitation"]
    assert invited(room, code).refusal("guest Bob")["code"] == "not_allowed"
    assert "invitation to the room" in " ".join(Terminal(room).type(f"invitation {code}").split())
    assert room.connect().refusal(f"invitation {ann.ask('host')['game']}")["code"] == "not_found"
    ann.ask(f"claim {first}")
    code = ann.ask("reinvite")["invitation"]
    bob, cat = invited(room, code), invited(room, code)
    bob.ask("guest Bob")
    ann.ask("reinvite")
    assert cat.refusal("guest Cat")["code"] == "not_found"


@pytest.mark.parametrize("word", ["invitation", "enrol", "claim"])
def test_an_address_gets_ten_wrong_guesses_a_minute_and_then_even_a_right_one_fails(word):
    room = Room()
    first, ann = room.lobby.invitations.first_admin_code(), registered(room, "Ann")
    right = first if word == "claim" else ann.ask("found Riverside")["invitation"]
    codes = [ann.refusal(f"{word} GUESS{number}")["code"] for number in range(11)]
    assert codes == ["not_found"] * 10 + ["rate_limited"]
    assert ann.refusal(f"{word} {right}")["code"] == "rate_limited"
    room.connect("10.0.0.2").ask(f"invitation {right}")
    room.wait(60)
    ann.ask(f"{word} {right}")


def test_the_first_admins_invitation_works_once(each_store):
    room = Room()
    earlier = room.lobby.invitations.first_admin_code()
    room.wait(0)
    room = room.after_a_crash()
    code, ordinary = room.lobby.invitations.first_admin_code(), invitation(room)
    ann, bob = registered(room, "Ann"), registered(room, "Bob")
    assert "register" in room.guest("Cat").refusal(f"claim {code}")["hint"]
    assert ann.refusal(f"claim {ordinary}")["code"] == "not_found"
    room.worker.is_held = True
    for each in (ann, bob):
        each.send(f"claim {code}")
    room.worker.release()
    assert bob.refusal(f"claim {earlier}")["code"] == "not_found"
    assert (ann.ask("me")["admin"], bob.ask("me")["admin"]) == (True, False)
    assert bob.refusal("health")["code"] == "not_allowed"
    assert room.after_a_crash().lobby.invitations.first_admin_code() is None


def test_the_first_admins_invitation_lasts_a_day():
    room = Room()
    code, ann = room.lobby.invitations.first_admin_code(), registered(room, "Ann")
    room.wait(DAY)
    assert ann.refusal(f"claim {code}")["code"] == "not_found"


@pytest.mark.parametrize("words", ["say @{}", "resume {}", "info {}", "join {}", "start {}"])
def test_a_stranger_cannot_tell_a_games_name_from_any_other_word(room, words):
    stranger = room.connect()
    assert stranger.refusal(words.format("main")) == stranger.refusal(words.format("mail"))


def test_a_login_is_hashed_whether_or_not_its_name_is_known(room, monkeypatch):
    invited(room, invitation(room)).ask("register Ann secret")
    hashed, run = [], Passwords._run
    monkeypatch.setattr(Passwords, "_run", lambda self, work: hashed.append(1) or run(self, work))
    assert room.connect().refusal("login Ann wrong") == room.connect().refusal("login Zed wrong")
    assert len(hashed) == 2
