import os
import re
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.live import TIMEOUT, LineSocket, serving, write_config
from tests.support.room import cash, league, tournament

expect.set_options(timeout=TIMEOUT * 1000)


@pytest.fixture(scope="module")
def browser():
    names = (os.environ.get("CHROMIUM"), "chromium", "chromium-browser", "google-chrome")
    path = next(filter(None, map(shutil.which, filter(None, names))), None)
    if path is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("no Chromium; set CHROMIUM")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=path, args=["--disable-background-networking"]
        )


@pytest.fixture
def server(tmp_path):
    games = cash(npcs=1, pace=0.2, npc_mix="{ caller = 1 }"), cash("pair", seats=2)
    cup = tournament(
        npcs=7, seats=3, pace=0.05, npc_mix="{ caller = 1 }", stack=60, level_seconds=1
    )
    fast = league(npcs=30, pace=0.3, npc_mix="{ caller = 1 }")
    with serving(write_config(tmp_path, *games, cup, fast)) as server:
        yield server


@pytest.fixture
def page(browser, server):
    """Signed in as Ann, in the lobby."""
    complaints = []
    context = browser.new_context()
    context.on("weberror", lambda error: complaints.append(error.error))
    context.on("console", lambda line: line.type == "error" and complaints.append(line.text))
    page = context.new_page()
    page.goto(f"http://127.0.0.1:{server.ports['web']}/")
    page.get_by_role("textbox", name="Name").fill("Ann")
    press(page, "Play")
    yield page
    context.close()
    assert complaints == []


def press(page, label):
    page.get_by_role("button", name=label, exact=True).click()


def game(page, name):
    return page.get_by_role("listitem").filter(has=page.get_by_role("heading", name=name))


def test_a_guest_plays_a_hand_to_showdown_with_a_reload_in_the_middle(page):
    press(game(page, "main"), "Join")
    amount = page.get_by_role("textbox", name="Amount")
    amount.fill("9,999")
    amount.press("Enter")
    expect(page.get_by_role("alert").filter(has_text="between 4 and 200")).to_be_visible()

    own_cards = page.locator(".seat.own .card")
    cards = own_cards.all_inner_texts()
    page.reload()
    expect(amount).to_be_visible()
    assert own_cards.all_inner_texts() == cards
    assert len(cards) == 2

    amount.fill("10")
    press(page, "Raise to 10")
    for board_size in (3, 4, 5):
        expect(page.locator(".middle .card")).to_have_count(board_size)
        expect(page.locator(".middle")).to_contain_text("Pot 20")
        press(page, "Check")
    expect(page.get_by_role("log")).to_contain_text(" wins ")
    press(page, "Leave")
    expect(page.get_by_role("heading", name="Cash games")).to_be_visible()


def test_a_guest_plays_a_tournament_to_its_result(page):
    press(game(page, "cup"), "Join")
    expect(page.locator(".seat.own")).to_contain_text("Ann")
    page.get_by_text("Standings").locator("visible=true").click()
    expect(page.locator(".table .standings")).to_contain_text("Pool 700")

    banner = page.get_by_role("status")
    call = page.get_by_role("button", name=re.compile("^(Call|Check)"))
    result = banner.filter(has_text="won cup")
    while not result.count():
        expect(call.or_(result).first).to_be_visible()
        call.evaluate_all("buttons => buttons.forEach((button) => button.click())")
    expect(banner).to_contain_text(re.compile("You have won|You finished"))
    expect(page.get_by_role("log")).to_contain_text("wins cup")
    press(page, "Leave")
    expect(page.get_by_role("heading", name="cup #2")).to_be_visible()
    page.get_by_text("Your results").click()
    expect(page.locator(".results")).to_contain_text(re.compile(r"cup #1: \d.. of 7"))


def test_a_doubled_click_on_fast_fold_brings_one_new_hand(page):
    press(game(page, "fast"), "Join")
    fold = page.get_by_role("button", name=re.compile("^(Fast fold|Fold)$"))
    hands = page.locator(".log .hand")
    expect(fold).to_be_visible()
    fold.dblclick(delay=60)
    expect(hands).to_have_count(2)
    page.get_by_text("Standings").locator("visible=true").click()
    expect(page.locator(".table .standings")).to_contain_text("You are not ranked")
    assert hands.count() == 2
    press(page, "Leave")
    expect(page.get_by_role("heading", name="Fast-fold leagues")).to_be_visible()


def test_chat_goes_both_ways_as_text(page, server):
    press(game(page, "pair"), "Watch")
    with LineSocket(server.ports["tcp"]) as bob:
        bob.ask("guest Bob")
        bob.ask("join pair")
        page.get_by_role("textbox", name="Chat").fill("hello")
        press(page, "Send")
        assert bob.next("chat")[1]["text"] == "hello"
        bob.ask("say <img src=x onerror=alert(1)>")
        expect(page.get_by_role("log")).to_contain_text("Bob: <img src=x onerror=alert(1)>")


def test_a_watcher_waits_for_a_seat_through_a_reload_and_gets_it(page, server):
    with LineSocket(server.ports["tcp"]) as bob, LineSocket(server.ports["tcp"]) as cat:
        for client, name in ((bob, "Bob"), (cat, "Cat")):
            client.ask(f"guest {name}")
            client.ask("join pair")
        press(game(page, "pair"), "Join")
        expect(page.get_by_text("You are on the waiting list.")).to_be_visible()
        page.reload()
        expect(page.get_by_text("You are on the waiting list.")).to_be_visible()
        bob.ask("leave")
        cat.ask("leave")
        expect(page.locator(".seat.own")).to_contain_text("Ann")
        expect(page.locator(".bankroll")).to_contain_text("9,800")


def test_a_second_tab_takes_over_and_the_first_does_not_fight_back(page):
    press(game(page, "pair"), "Join")
    expect(page.locator(".seat.own")).to_be_visible()
    second = page.context.new_page()
    second.goto(page.url)
    expect(second.locator(".seat.own")).to_be_visible()
    press(page, "Play here")
    expect(second.get_by_role("status")).to_contain_text("signed in somewhere else")


def test_a_guest_registers_signs_out_and_logs_in(page):
    page.get_by_label("set a password").fill("secret")
    press(page, "Register")
    expect(page.get_by_label("set a password")).to_be_hidden()
    press(page, "Sign out")
    page.get_by_label("Password, if").fill("secret")
    press(page, "Log in")
    expect(page.locator(".bankroll")).to_contain_text("Ann")
