"""A club's members, its limits, and what happens when a change meets a crash or a slow store."""

import pytest

from merlion.lobby.clubs.commands import ENROLMENTS_PER_HOUR
from merlion.lobby.clubs.updates import CHANGES_PER_MINUTE
from merlion.lobby.clubs.upkeep import RETRY_SECONDS
from tests.support.clubs import commit_unheard, founded, notices, open_games, registered, roles
from tests.support.room import NO_LIMITS, Room, cash
from tests.support.terminal import Terminal


def crash_once_stored(room, client, words):
    """Commit a command's first write, and crash before anything hears of it."""
    room.worker.is_held = True
    client.send(words)
    commit_unheard(room)
    return room.after_a_crash()


def test_the_last_owner_can_neither_leave_nor_step_down():
    _, ann, bob = founded()
    for words in ("resign", "role Ann manager", "role ann member"):
        assert "last owner" in ann.refusal(words)["message"]
    assert "'resign'" in ann.refusal("expel Ann")["hint"]
    assert "confirm" in ann.refusal("disband")["hint"]
    ann.ask("role Bob owner")
    ann.ask("resign")
    assert roles(bob) == {"Bob": "owner"}


@pytest.mark.parametrize(("first", "second"), [("resign", "resign"), ("expel Bob", "expel Ann")])
def test_two_owners_at_once_leave_one(each_store, first, second):
    room, ann, bob = founded()
    ann.ask("role Bob owner")
    room.worker.is_held = True
    ann.send(first)
    bob.send(second)
    room.worker.release()
    assert bob.last("error")["code"] == "not_allowed"
    assert list(roles(bob if first == "resign" else ann).values()).count("owner") == 1


def test_an_owner_who_is_being_demoted_cannot_disband():
    room, ann, bob = founded()
    ann.ask("role Bob owner")
    code = ann.ask("host club")["game"]
    room.worker.is_held = True
    ann.send("expel Bob")
    bob.send("disband confirm")
    room.worker.release()
    assert [game["game"] for game in open_games(ann)] == [code]


def test_with_approval_a_newcomer_waits_for_a_manager():
    room, ann, bob = founded()
    ann.ask("clubset approve=on")
    cat, dan = room.guest("Cat"), room.guest("Dan")
    for each in (cat, dan, cat):
        assert each.ask(f"enrol {room.invitation.lower()}")["role"] == "pending"
    assert [text.split()[0] for text in notices(ann, "club_request")] == ["Cat", "Dan"]
    assert (notices(bob, "club_request"), list(roles(bob))) == ([], ["Ann", "Bob"])
    assert cat.refusal("club")["message"] == "A manager of Riverside must let you in."
    ann.ask("admit cat")
    ann.ask("expel dan")
    assert notices(cat, "club") == ["You are now a member of Riverside."]
    assert notices(dan, "club") == ["Your request to join Riverside was turned down."]
    assert "Only a manager" in dan.refusal(f"enrol {room.invitation}")["message"]
    assert "guest" in ann.refusal("role Cat manager")["message"]


def test_a_replaced_invitation_stops_working_even_for_a_request_under_way():
    room, ann, _ = founded()
    cat = room.guest("Cat")
    room.worker.is_held = True
    ann.send("reinvite")
    commit_unheard(room)  # It first asks whether Ann is an admin.
    room.wait(0)
    cat.send(f"enrol {room.invitation}")
    room.worker.release()
    assert "replaced" in cat.last("error")["message"]
    link = f"https://poker.example/#/invite/{ann.last('reinvite')['invitation']}/"
    assert cat.ask(f"enrol {link}")["role"] == "member"


@pytest.mark.parametrize("kind", ["cash", "tournament"])
@pytest.mark.parametrize("delay", range(3))
def test_someone_expelled_while_they_join_is_left_with_no_seat(kind, delay):
    room, ann, bob = founded()
    code = ann.ask(f"host club {kind}")["game"]
    room.worker.is_held = True
    bob.send(f"join {code}")
    for _ in range(delay):
        commit_unheard(room)
        room.wait(0)
    ann.send("expel Bob")
    room.worker._queue.reverse()  # The expulsion is stored first.
    room.worker.release()
    assert (bob.ask("me")["games"], bob.chips()) == ([], 10_000)
    room.audit()


@pytest.mark.parametrize("kind", ["cash", "tournament"])
def test_a_crash_after_an_expulsion_still_puts_a_host_out(each_store, kind):
    room, ann, bob, cat = founded(members=("Bob", "Cat"))
    ann.ask("role Bob manager")
    code = bob.ask(f"host club {kind}")["game"]
    for each in (ann, bob, cat):
        each.ask(f"join {code}")
    bob.ask("start")
    room.play_hand(ann, bob, cat)
    room = crash_once_stored(room, ann, "expel Bob")
    room.wait(0)
    ann, bob = room.resume(ann), room.resume(bob)
    assert ann.ask(f"info {code}")["host"] == "Ann"
    assert (bob.ask("me")["hosting"], bob.ask("me")["games"], bob.all("table")) == ([], [], [])
    room.audit()


def test_a_reply_comes_before_the_news_of_its_change():
    _, ann, bob = founded()
    ann.ask("role Bob owner")
    code = ann.ask("host club")["game"]
    ann.ask(f"join {code}")
    ann.ask("role Ann member")  # `ask` requires that the reply is first.
    assert bob.ask(f"info {code}")["host"] == "Bob"
    bob.ask("disband confirm")
    assert notices(ann, "closed") == [f"{code} has closed with its club."]
    assert ann.chips() == 10_000


def test_a_disbanded_clubs_games_close_after_a_crash_and_open_to_nobody(each_store):
    room, ann, bob = founded()
    old, cup = ann.ask("host club")["game"], ann.ask("host club tournament")["game"]
    for code in (old, cup):
        bob.ask(f"join {code}")
    ann.ask(f"close {old}")
    room = crash_once_stored(room, ann, "disband confirm")
    room.wait(0)
    bob = room.resume(bob)
    assert (bob.chips(), bob.ask("homes")["games"]) == (10_000, [])
    assert bob.refusal(f"ledger {old}")["code"] == "not_found"
    for table in ("clubs", "club_games", "made_games", "closed_games"):
        assert room.db.execute(f"SELECT * FROM {table}").fetchall() == []


def test_a_disbanded_clubs_game_closes_once_a_failing_store_is_back():
    room, ann, bob = founded()
    bob.ask(f"join {ann.ask('host club')['game']}")
    room.worker.is_held = True
    ann.send("disband confirm")
    commit_unheard(room)
    room.worker.is_held, room.worker.is_broken = False, True
    room.wait(0)
    room.worker.is_broken = False
    room.wait(2 * RETRY_SECONDS)
    assert (bob.ask("me")["games"], bob.chips()) == ([], 10_000)


def test_a_failing_store_changes_nothing_and_gives_no_code_away():
    room, ann, _ = founded()
    code, cat = ann.ask("host club")["game"], room.guest("Cat")
    room.worker.is_broken = True
    ann.send("expel Bob")
    assert ann.last("error")["code"] == "unavailable"
    for word in ("standings", "ledger", "info"):
        right, wrong = (cat.send(f"{word} {each}")[-1][1] for each in (code, "AAAAAA"))
        assert right["message"].replace(code, "AAAAAA") == wrong["message"]
    room.worker.is_broken = False
    room.wait(10)
    assert roles(ann)["Bob"] == "member"


def test_a_deleted_guests_namesake_is_not_taken_for_them():
    room, ann = founded(Room(cash(), "[retention]\nguest_days = 1\n"), members=())
    ann.ask("clubset approve=on")
    for name in ("Cat", "Dan"):
        (guest := room.guest(name)).ask(f"enrol {room.invitation}")
        guest.drop()
    ann.ask("expel Cat")
    room.wait(3 * 86_400)
    assert room.connect().refusal("guest Dan")["code"] == "name_taken"
    (cat := room.guest("Cat")).ask(f"enrol {room.invitation}")
    ann.ask("admit Cat")
    assert roles(cat) == {"Ann": "owner", "Cat": "member"}


def test_the_operators_limits_hold():
    keys = "clubs_per_owner = 1\nmax_clubs = 2\nmax_members = 2\nmax_recurring = 1\n"
    limits = f"{NO_LIMITS}[clubs]\n{keys}games_per_club = 2\nmax_games = 3\n"
    room, ann, bob = founded(Room(limits=limits))
    cat = registered(room, "Cat")
    bob.ask("found Hilltop")
    for each, words in [(ann, "host club"), (ann, "host club"), (bob, "host club")]:
        each.ask(words)
    ann.ask("schedule start=Fri 19:30")
    for each, words, error in [
        (ann, "found Another", "You own as many clubs as one may: 1."),
        (ann, "role Bob owner", "Bob owns as many clubs as one may: 1."),
        (cat, "found Another", "The room has as many clubs as it may."),
        (cat, f"enrol {room.invitation}", "Riverside is full, with 2 members."),
        (ann, "schedule start=Sat 19:30", "A club may have 1 recurring games."),
        (ann, "host club", "A club may have 2 games open. Close one first."),
        (bob, "host club", "The room has as many club games as it may. Try later."),
    ]:
        assert each.refusal(words)["message"] == error


@pytest.mark.parametrize(
    ("steps", "most"),
    [
        (["enrol {invitation}", "resign"], ENROLMENTS_PER_HOUR),
        (["schedule tournament start=Fri 19:30", "unschedule {number}"], 10),
        (["unschedule 99"], CHANGES_PER_MINUTE),
        (["reinvite"], CHANGES_PER_MINUTE),
    ],
)
def test_nobody_can_keep_the_store_or_the_members_busy(steps, most):
    room, ann = founded(members=())
    client = room.guest("Cat") if "resign" in steps else ann

    def is_limited(number):
        words = (step.format(invitation=room.invitation, number=number) for step in steps)
        return "rate_limited" in [client.send(each)[0][1].get("code") for each in words]

    assert next(number for number in range(1, 100) if is_limited(number)) == most + 1


def test_a_command_that_changes_nothing_stores_nothing():
    room, ann, bob = founded()
    before = room.db.total_changes
    bob.ask(f"enrol {room.invitation}")
    ann.ask("clubset approve=off")
    assert room.db.total_changes == before


@pytest.mark.parametrize(
    ("words", "error"),
    [
        ("clubset timezone=New Yrok", "Did you mean 'America/New_York'?"),
        ("clubset timezone=GMT+8", "or 'Europe/London'."),
        ("clubset timzone=UTC", "Did you mean 'timezone'? Usage: clubset [CLUB] SETTINGS"),
        ("clubset points=1/2", "highest first."),
        ("clubset name=", "must be 1 to 40 characters."),
        ("schedule start=Fry 7:30pm", "Did you mean 'Friday'?"),
        ("schedule start=Fri 8pm timezone=PST", "Did you mean 'America/Los_Angeles'?"),
        ("schedule tournament", "as in start=Fri 19:30, or up to 14 of them."),
        ("schedule start=2027-02-01 19:30", "or up to 14 of them."),
        ("newseason Spring clb=Riverside", "only club=NAME is. Usage: newseason [NAME]"),
        ("season 2", "The seasons of Riverside go up to 1."),
        ("role Bob member", "Bob has that role in Riverside already."),
    ],
)
def test_bad_input_is_explained(words, error):
    assert founded()[1].refusal(words)["message"].endswith(error)


def test_a_terminal_gives_times_by_the_clubs_clock():
    room, ann, _ = founded()
    ann.ask("clubset timezone=america/new york")
    (terminal := Terminal(room)).type("login Ann secret")
    assert "15 Jan 19:30 EST" in terminal.type("schedule tournament start=fri 7:30pm")
    assert "starts 15 Jan 19:30 EST" in terminal.type("club")
    assert "Members of the club" in terminal.type("host club")
