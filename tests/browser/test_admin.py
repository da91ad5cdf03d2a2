"""A room that is by invitation gets its first admin, who then runs it from the admin page."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.live import LineSocket, eventually
from tests.support.pages import (
    PHONE,
    Wire,
    assert_accessible,
    banners,
    button,
    fill_in,
    follow,
    game,
    press,
    second_tab,
)
from tests.support.screens import assert_legible

GAMES = ('[accounts]\nsign_up = "invite"\n', '[[cash]]\nid = "main"\n')
PASSWORD = "correct horse"


@pytest.fixture
def admin(visit, server):
    """The page of the first admin, who has followed the link that the server printed."""
    link = eventually(lambda: re.search(r"http\S+/#/invite/\w+", server.output))[0]
    page = visit(url=link, viewport=PHONE, has_touch=True)
    page.get_by_label("Password").fill(PASSWORD)
    press(page, "Become the admin")
    expect(page.get_by_text("Dealing")).to_be_visible()
    return page


def section(page, name):
    follow(page.get_by_label("The admin's pages"), name)


def invite(admin, uses="1"):
    section(admin, "Invitations")
    admin.get_by_label("New names").fill(uses)
    press(admin, "Invite")
    return admin.get_by_label("Invite link").input_value()


def test_a_stranger_sees_nothing_until_they_sign_up_by_invitation(admin, visit, server):
    link, wire = invite(admin), Wire()
    assert_legible(admin)
    home = f"http://127.0.0.1:{server.ports['web']}/"
    bob = visit("Bob", url=f"{home}#/game/main", before=wire.attach, viewport=PHONE)
    for address in "host", "clubs", "admin", "table/main/1", "":
        bob.goto(f"{home}#/{address}")
        expect(bob.get_by_role("heading", level=1)).to_have_text("This room is by invitation")
    assert {command["cmd"] for command in wire.sent} <= {"ping"}
    assert_accessible(bob)

    bob.get_by_label("Invitation link or code").fill(f" ({link[-12:]}). ")
    press(bob, "Open")
    expect(button(bob, "Sign up")).to_be_visible()
    with bob.expect_event("websocket"):
        wire.mend()
    bob.wait_for_timeout(100)
    press(bob, "Sign up")
    expect(game(bob, "main")).to_be_visible()
    expect(button(bob, "Set a password")).to_have_count(0)
    section(admin, "Accounts")
    press(admin, "Manage Bob")
    admin.get_by_label("Chips", exact=True).fill("500")
    press(admin, "Grant")
    expect(bob.get_by_label("Keep your name")).to_contain_text("your 10,500 chips")
    bob.reload()
    follow(game(bob, "main"), re.compile("main"))
    press(bob, "Join")
    press(bob.get_by_role("dialog"), "Sit down")
    expect(bob.locator(".seat.own")).to_be_visible()
    bob = second_tab(bob)
    expect(bob.locator(".seat.own")).to_be_visible()
    expect(bob.get_by_role("link", name="Admin")).to_have_count(0)
    bob.goto(f"{home}#/admin")
    expect(bob.get_by_text("This page is for the room's admins")).to_be_visible()


def test_an_admin_manages_a_player(admin, server):
    link = invite(admin, uses="2")
    with LineSocket(server.ports["tcp"]) as bob:
        bob.ask(f"invitation {link}")
        bob.ask("guest Bob")
        press(admin, "Withdraw")
        expect(admin.get_by_text("There are none.")).to_be_visible()
        section(admin, "Room")
        admin.get_by_label("A message for everyone").fill("<i>Back</i> at 8: 'join x'.")
        press(admin, "Send")
        expect(banners(admin)).to_contain_text("<i>Back</i> at 8: 'join x'.")

        section(admin, "Accounts")
        admin.get_by_label("Search names").fill("bo")
        expect(admin.get_by_role("list", name="Accounts").get_by_role("listitem")).to_have_count(1)
        press(admin, "Manage Bob")
        for verb, typed, total in ("Grant", "1.5k", "11,500"), ("Take", "500", "11,000"):
            admin.get_by_label("Chips", exact=True).fill(typed)
            press(admin, verb)
            expect(admin.get_by_text(f"{total} chips · signed in")).to_be_visible()
        assert_legible(admin)
        assert_accessible(admin)

        section(admin, "Online")
        press(admin, "Manage Bob")
        press(admin, "Mute")
        expect(button(admin, "Unmute")).to_be_visible()
        admin.get_by_label("Reason").fill("Spam")
        press(admin, "Ban")
        assert "Spam" in bob.next("closing")[1]["reason"]
    section(admin, "Bans")
    press(admin, "Lift the ban on Bob")
    expect(admin.get_by_role("list", name="Bans and mutes")).to_have_text("BobMutedLift")
    section(admin, "Accounts")
    press(admin, "Reset the password")
    with LineSocket(server.ports["tcp"]) as bob:
        password = admin.locator("[role=status] code").inner_text()
        assert bob.ask(f"login Bob {password}")["needs_password"]
    section(admin, "Log")
    expect(admin.get_by_role("list", name="Log")).to_contain_text("Took 500 chips from Bob.")


def test_an_admin_creates_each_kind_of_game_and_directs_them(admin):
    section(admin, "Games")
    for preset, fields in {
        "Cash game": {"Title": "Café high", "Small blind": "50", "Big blind": "100"},
        "Scheduled": {"Title": "Weekly", "Starts": "fri 7:30pm; first Sat 8pm"},
        "Sit and go": {"Title": "Quick"},
        "League": {"Title": "Rush", "Starts": "on-demand", "Computer players": "6"},
    }.items():
        follow(admin, "Create a game")
        press(admin, re.compile(f"^{preset}"))
        fill_in(admin, fields)
        press(admin, "Create the game")
        expect(admin.get_by_role("list", name="Games")).to_contain_text(fields["Title"])
    expect(admin.get_by_role("link", name="Café")).to_have_attribute("href", "#/game/cafe-high/1")

    press(admin, "Manage Café high")
    press(admin, "Pause")
    press(admin, "Go on")
    expect(button(admin, "Pause")).to_be_visible()
    press(admin, "Close")
    expect(admin.get_by_role("link", name="Café high")).to_have_count(0)
    press(admin, "Manage Weekly #1")
    press(admin, "Cancel")
    expect(button(admin, "Manage Weekly #2")).to_be_visible()

    follow(admin, "Clubs")
    admin.get_by_label("Club name").fill("Riverside")
    press(admin, "Found the club")
    follow(admin, "Host a game")
    fill_in(admin, {"Title": "Tuesday"})
    press(admin, "Create the game")
    expect(admin.get_by_role("heading", name="Tuesday")).to_be_visible()
    follow(admin, "Admin")
    section(admin, "Private")
    press(admin, "Manage Tuesday")
    press(admin, "Close")
    expect(admin.get_by_text("None is open.")).to_be_visible()
    press(admin, "Disband Riverside")
    expect(admin.get_by_text("There are none.")).to_be_visible()
