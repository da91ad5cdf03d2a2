import re
from contextlib import ExitStack

from playwright.sync_api import expect

from tests.support.live import LineSocket
from tests.support.pages import (
    CALLERS,
    assert_accessible,
    button,
    call_until,
    fold_without_warning,
    follow,
    game,
    press,
    prompt,
)
from tests.support.room import tournament

NAMES = ("Ann", "Bob", "Cat", "Dan")
LATE_ENTRY = {"late_seconds": 600, "re_entries": 9}
GAMES = (
    tournament(start="full", max_players=4, seats=3, pace=0.02, stack=100),
    # One place is paid, since late entry closes in the money.
    tournament("again", npcs=30, pace=0.02, stack=20, paid_percent=1, **LATE_ENTRY, **CALLERS),
    tournament("slow", npcs=300, pace=0.2, **CALLERS),
)


def log_in(page):
    press(page, "I have an account")
    page.get_by_label("Password").fill("secret")
    press(page, "Log in")
    return page


def table_heading(page, number):
    return page.get_by_role("heading", name=f"cup #1, table {number}")


def test_a_tournament_with_a_table_move_is_played_to_its_result(visit, server):
    with ExitStack() as stack:
        players = {name: stack.enter_context(LineSocket(server.ports["tcp"])) for name in NAMES}
        for name, player in players.items():
            player.ask(f"register {name} secret")
            player.ask("join cup")
        tables = {name: player.next("table")[1]["table"] for name, player in players.items()}
        # The table that breaks is drawn at random, so a browser takes over a player at each.
        first, idler = (name for name in NAMES if tables[name] == "cup:1/1")
        second, leaver = (name for name in NAMES if tables[name] == "cup:1/2")
        pages = {first: log_in(visit(first)), second: log_in(visit(second))}
        expect(table_heading(pages[first], 1)).to_be_visible()
        expect(table_heading(pages[second], 2)).to_be_visible()
        moved = {first: table_heading(pages[first], 2), second: table_heading(pages[second], 1)}

        players[leaver].ask("leave cup confirm")
        players[idler].ask("sitout")
        while not (mover := next((name for name in moved if moved[name].count()), None)):
            for page in pages.values():
                page.keyboard.press("c")
                page.wait_for_timeout(50)
        page = pages.pop(mover)
        expect(page.get_by_role("status").get_by_text("final table")).to_be_visible()
        players[idler].ask("leave cup confirm")
        press(*pages.values(), "Leave")
        won = page.get_by_role("heading", name="You won!")
        call_until(page, won)
    expect(prompt(page)).to_contain_text("Your prize is 400.")
    assert_accessible(page)
    follow(prompt(page), "Standings")
    expect(page.get_by_text(f"{mover} won. You finished 1st of 4.")).to_be_visible()
    follow(page, "History")
    expect(page.get_by_role("table", name="Finishes")).to_contain_text("cup #11st of 4400")


def test_someone_who_is_out_is_offered_a_re_entry(visit):
    page = visit(before=fold_without_warning)
    press(game(page, "again"), "Enter")
    offer = button(page, "Re-enter for 100")
    while not offer.count():
        page.keyboard.press("f")  # With one big blind left, that cannot last.
        page.wait_for_timeout(100)
        if page.get_by_role("heading", name="You won!").count():
            raise AssertionError("the offer never came")
    offer.click()
    expect(page.locator(".bankroll")).to_have_text("9,800")


def test_the_tournament_page_searches_its_standings_and_opens_any_table(visit, server):
    page = visit()
    with LineSocket(server.ports["tcp"]) as bob:
        bob.ask("guest Zoë")
        bob.ask("join slow")
        follow(game(page, "slow"), re.compile("slow"))
        expect(page.locator(".figures")).to_contain_text("of 300")
        expect(page.get_by_role("table", name="Levels")).to_contain_text("10/20")
        expect(page.get_by_role("table", name="Payouts").get_by_role("row")).to_have_count(46)
        assert_accessible(page)
        press(page, "Lower")
        expect(page.get_by_text("21\u201340 of 300")).to_be_visible()

        page.get_by_role("searchbox").fill("ZOË")
        rows = page.get_by_role("table", name="Standings").get_by_role("row")
        expect(rows).to_have_count(2)
        press(page, re.compile("Watch table"))
        expect(page.get_by_role("list", name="Seats")).to_contain_text("Zoë")
        page.reload()
        expect(page.get_by_role("list", name="Seats")).to_contain_text("Zoë")
