"""A club is founded, joined, run and left from phones, with a second player on a socket."""

import csv
import json
import re
from pathlib import Path

from playwright.sync_api import expect

from tests.support.live import LineSocket
from tests.support.pages import (
    PHONE,
    assert_accessible,
    banners,
    button,
    fill_in,
    follow,
    game,
    press,
    rows_of,
    second_tab,
    sit_down,
)
from tests.support.screens import assert_legible

GAMES = ("[home]\npace = 0.05\n",)
PASSWORD = "correct horse"
NAME = "<b>Riverside</b> & co"


def found(visit, server, **options):
    """Return Ann's page on her new club, and the club's invitation."""
    ann = visit(
        url=f"http://127.0.0.1:{server.ports['web']}/#/clubs",
        viewport=PHONE,
        has_touch=True,
        **options,
    )
    ann.get_by_label("Password").fill(PASSWORD)
    press(ann, "Register")
    ann.get_by_label("Club name").fill(NAME)
    press(ann, "Found the club")
    expect(ann.get_by_role("heading", name=NAME)).to_be_visible()
    return ann, ann.get_by_label("Invite link").input_value()


def section(page, name):
    follow(page.get_by_label("The club's pages"), re.compile(name))


def test_an_owner_approves_promotes_and_removes_a_member(visit, server):
    ann, link = found(visit, server)
    expect(ann.get_by_text("works only on this machine")).to_be_visible()
    expect(ann.get_by_alt_text("QR code")).not_to_have_js_property("naturalWidth", 0)
    section(ann, "Settings")
    expect(button(ann, "Leave the club")).to_have_count(0)
    ann.get_by_label("A manager approves").check()
    ann.get_by_label("Points by place").fill("4, 6")
    press(ann, "Save the settings")
    expect(ann.get_by_text(re.compile("^Points by place must .* highest first"))).to_be_visible()
    ann.get_by_label("Points by place").fill("10 6 4")
    press(ann, "Save the settings")
    expect(banners(ann)).to_contain_text("settings are saved")

    bob = visit("Bob", url=f"{link}).", viewport=PHONE)
    expect(bob.get_by_role("heading", level=1)).to_have_text(f"You are invited to {NAME}")
    press(bob, "Join the club")
    expect(bob.get_by_text("A manager must approve")).to_be_visible()
    expect(banners(ann)).to_contain_text(f"Bob asks to join {NAME}.")
    section(ann, "Members")
    assert_legible(ann)
    assert_accessible(ann)
    press(ann, "Admit Bob")
    expect(banners(ann)).not_to_contain_text("asks to join")

    expect(bob.get_by_text("Your role: member")).to_be_visible()
    bob.goto(link)
    press(bob, "Open the club")
    section(bob, "Season")
    expect(bob.get_by_text("by place: 10, 6, 4.")).to_be_visible()
    expect(button(bob, "Start a new season")).to_have_count(0)
    section(bob, "Members")
    expect(bob.get_by_label("Members").get_by_role("listitem")).to_have_count(2)
    expect(bob.locator("main").get_by_role("button")).to_have_count(0)

    press(ann, "Manage Bob")
    press(ann, "Make manager")
    expect(ann.get_by_text("Bob is a guest, and must set a password")).to_be_visible()
    follow(bob, "Clubs")
    bob.get_by_label("Password").fill(PASSWORD)
    press(bob, "Register")
    expect(bob.get_by_label("Club name")).to_be_visible()
    press(ann, "Make manager")
    follow(bob, NAME)
    expect(bob.get_by_role("link", name="Schedule a game")).to_be_visible()

    press(ann, "Replace the invitation")
    expect(ann.get_by_label("Invite link")).not_to_have_value(link)
    press(ann, "Manage Bob")
    press(ann, "Remove")
    expect(bob.get_by_role("heading", name="This club cannot be opened")).to_be_visible()
    bob.goto(link)
    expect(bob.get_by_text("wrong, used up or replaced")).to_be_visible()
    section(ann, "Settings")
    press(ann, "Disband the club")
    expect(ann.get_by_text("You are in no club yet.")).to_be_visible()


def test_a_game_is_scheduled_in_the_club_s_zone_and_is_in_its_calendar(visit, server):
    ann, _ = found(visit, server, timezone_id="America/New_York")
    follow(ann, "Schedule a game")
    ann.get_by_label("Repeats").select_option("Last of the month")
    ann.get_by_label("Day").select_option("Saturday")
    ann.get_by_role("textbox", name="Time", exact=True).fill("20:15")
    fill_in(ann, {"Title": "Month's end"})
    assert_legible(ann)
    press(ann, "Schedule the game")
    nights = ann.get_by_role("list", name="Coming nights")
    expect(nights).to_contain_text(re.compile("last Saturday.*20:15.*New.York.*8:15.PM"))

    calendar = ann.request.get(ann.get_by_label("Calendar address").input_value())
    assert "SUMMARY:Month's end" in calendar.text()
    ann = second_tab(ann)
    press(ann, "Unschedule Month's end")
    expect(ann.get_by_text("No game recurs yet.")).to_be_visible()


def test_a_member_plays_a_manager_s_game_and_the_owner_closes_it(visit, server):
    ann, link = found(visit, server)
    cy = visit("Cy", url=link, viewport=PHONE)
    press(cy, "Join the club")
    expect(cy.get_by_text("No game is open now.")).to_be_visible()
    expect(cy.get_by_role("link", name="Host a game")).to_have_count(0)
    follow(cy, "Lobby")
    press(cy, "Set a password")
    cy.get_by_label("Password").fill(PASSWORD)
    press(cy, "Register")
    expect(cy.get_by_label("Keep your name")).to_have_count(0)
    with LineSocket(server.ports["tcp"]) as bob:
        bob.ask(f"register Bob {PASSWORD.replace(' ', '')}")
        club = bob.ask(f"enrol {link}")["club"]
        section(ann, "Members")
        press(ann, "Manage Bob")
        press(ann, "Make manager")
        bob.next("notice")
        settings = {"title": "Tuesday", "auto_start": True}
        bob.send(json.dumps({"cmd": "host", "kind": "cash", "club": club, "settings": settings}))
        bob.ask(f"join {bob.next('host')[1]['game']}")
        expect(banners(cy)).to_contain_text("has a new game, Tuesday.")
        sit_down(game(cy, "Tuesday"))
        expect(cy.locator(".seat.own .card").first).to_be_visible()
        expect(button(cy, "Host")).to_have_count(0)
        bob.send("leave")
        bob.next("leave")

        section(ann, "Games")
        follow(game(ann, "Tuesday"), re.compile("Tuesday"))
        press(ann, "Close the game")
    expect(ann.get_by_text("Closed")).to_be_visible()
    follow(ann, re.compile("Riverside"))
    follow(ann.get_by_role("list", name="Past games"), "Ledger")
    expect(ann.get_by_role("table", name="Ledger")).to_contain_text("Cy")
    nets = {row[0]: row[-1] for row in rows_of(ann, "Ledger")}
    ann.go_back()

    section(ann, "Season")
    expect(ann.get_by_role("table", name="Leaderboard")).to_be_visible()
    assert {row[1]: row[-1] for row in rows_of(ann, "Leaderboard")} == nets
    assert_legible(ann)
    ann.get_by_label("Its name").fill("Spring")
    press(ann, "Start a new season")
    expect(ann.get_by_text("No game has counted")).to_be_visible()
    ann.get_by_role("combobox", name="Season").select_option("1")
    with ann.expect_download() as download:
        press(ann, "Download CSV")
    saved = csv.DictReader(Path(download.value.path()).read_text("utf-8-sig").splitlines())
    assert {row["name"] for row in saved} == {"Bob", "Cy"}
