"""Two runs of one game are never taken for each other, and a missed result is shown."""

import re
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from tests.support.pages import (
    Wire,
    await_keys,
    await_turn,
    banners,
    button,
    follow,
    game,
    press,
    prompt,
    seated,
)
from tests.support.room import tournament

FULL = {"start": "full", "pace": 0.05, "action_seconds": 600}
RISING = {"levels": [[n, 2 * n] for n in range(1, 200)], "level_seconds": 0.5, "stack": 10**6}
BREAKS = {"break_after_seconds": 0.1, "break_seconds": 300, "level_seconds": 600}
GAMES = (
    tournament("sng", seats=3, **FULL, **RISING),
    tournament("duo", seats=2, **FULL),
    tournament("rest", seats=2, **FULL, **BREAKS),
)


@pytest.fixture
def enter(server):
    """Enters other people in a game, over TCP."""
    with ExitStack() as stack:
        port = server.ports["tcp"]
        yield lambda game, *names: [stack.enter_context(seated(port, n, game)) for n in names]


def sit_out(players):
    for player in players:
        player.next("table")
        player.ask("sitout")


def test_the_end_of_an_earlier_run_leaves_the_live_table_alone(visit, enter):
    page = visit()
    bob, cat = enter("sng", "Bob", "Cat")
    press(game(page, "sng #1"), "Enter")
    sit_out([bob, cat])
    press(page, "Leave")
    expect(page.get_by_role("heading", name="You are out in 3rd place")).to_be_visible()
    expect(page.locator(".seat.own")).to_have_count(0)
    page.wait_for_timeout(2500)  # By now she has been made a watcher of the first run.

    others = enter("sng:2", "Dan", "Eve")
    follow(page, "Lobby")
    press(game(page, "sng #2"), "Enter")
    sit_out(others)
    await_turn(page)
    log = page.get_by_role("log")
    expect(log).to_contain_text("Level 3:")
    levels = [int(number) for number in re.findall(r"Level (\d+):", log.inner_text())]
    assert levels == list(range(levels[0], levels[0] + len(levels)))
    page.get_by_role("textbox", name="Chat").fill("second run")
    press(page, "Send")
    assert others[0].next("chat")[1]["text"] == "second run"

    bob.ask("leave sng confirm")
    cat.next("game_finished")
    expect(banners(page)).to_contain_text("sng #1 is over. You finished 3rd.")
    expect(prompt(page)).to_have_count(0)
    press(page, re.compile("^(Call|Check)"))
    expect(log).to_contain_text(re.compile("Ann (calls|checks)"))
    follow(page.get_by_role("navigation"), "sng #1")
    expect(page.get_by_role("heading", name="You finished 3rd")).to_be_visible()
    expect(button(page, re.compile("Play again"))).to_have_count(0)

    follow(prompt(page), "Standings")
    small, big = cat.ask("standings sng:1")["blinds"]
    expect(page.locator(".game-head")).to_contain_text(f"hold'em {small}/{big} ·")


def win(page, enter):
    (bob,) = enter("duo", "Bob")
    press(game(page, "duo"), "Enter")
    bob.next("table")
    bob.ask("leave duo confirm")
    won = page.get_by_role("heading", name="You won!")
    while not won.count():
        page.keyboard.press("c")
        page.wait_for_timeout(50)


def test_a_winner_who_plays_again_is_taken_to_the_next_run_and_its_table(visit, enter):
    page = visit()
    win(page, enter)
    press(page, "Play again for 100")
    expect(page.get_by_text("You are in", exact=True)).to_be_visible()
    expect(page.get_by_role("heading", name="duo #2")).to_be_visible()
    enter("duo", "Cat")
    expect(page.get_by_role("list", name="Seats")).to_contain_text("Cat")
    expect(prompt(page)).to_have_count(0)
    page.reload()
    expect(page.get_by_role("heading", name="duo #2, table 1")).to_be_visible()
    expect(banners(page)).to_be_empty()


def test_each_lobby_card_offers_what_suits_its_own_run(visit, enter):
    page = visit()
    enter("sng", "Bob", "Cat", "Dan", "Eve", "Gus")
    press(game(page, "sng #2"), "Enter")
    expect(page.locator(".seat.own")).to_be_visible()
    enter("sng", "Fay")
    follow(page, "Lobby")
    page.reload()
    expect(game(page, "sng #3").locator(".actions")).to_have_text("You are in #2")
    expect(game(page, "sng #2").locator(".actions")).to_have_text("Go to table")
    press(game(page, "sng #1"), "Watch")
    expect(page.get_by_role("list", name="Seats")).to_contain_text("Bob")
    page.reload()
    expect(page.get_by_role("list", name="Seats")).to_contain_text("Bob")
    follow(page, re.compile("sng #2"))
    expect(page.locator(".seat.own")).to_be_visible()


def test_a_key_meant_for_a_dialog_makes_no_move(visit, enter):
    wire = Wire()
    page = visit(before=wire.attach)
    page.evaluate("() => { window.confirm = () => false; }")
    others = enter("duo", "Bob")
    press(game(page, "duo"), "Enter")
    expect(page.locator(".seat.own")).to_be_visible()
    sit_out(others)
    await_keys(page)
    press(page, "Leave")
    page.keyboard.press("c")
    page.wait_for_timeout(500)
    assert wire.moves == []


def test_a_break_is_shown_and_stops_the_level_clock(visit, enter):
    page = visit()
    others = enter("rest", "Bob")
    press(game(page, "rest"), "Enter")
    sit_out(others)
    press(page, "Sit out")
    for _ in ("as it starts", "after a reload"):
        status = page.locator(".status")
        expect(status).to_contain_text("On a break. Play goes on in")
        clock, countdown = page.locator(".facts > *").first.inner_text(), status.inner_text()
        page.wait_for_timeout(1300)
        assert status.inner_text() != countdown
        assert page.locator(".facts > *").first.inner_text() == clock
        assert "Level 1, " in clock
        page.reload()


def go_out_unseen(page, wire, enter):
    """Ann forfeits from a page that has stopped hearing. Returns the two who are left."""
    bob, cat = enter("sng", "Bob", "Cat")
    press(game(page, "sng #1"), "Enter")
    expect(page.locator(".seat.own")).to_be_visible()
    sit_out([bob, cat])
    wire.lose_events()
    press(page, "Leave")
    while not any(command["cmd"] == "leave" for command in wire.sent):
        page.wait_for_timeout(20)
    page.wait_for_timeout(20)  # The wire passes it on.
    assert bob.next("eliminated")[1]["name"] == "Ann"
    return bob, cat


def test_an_exit_that_a_dead_socket_lost_is_shown_on_reconnecting(visit, enter):
    wire = Wire()
    page = visit(before=wire.attach)
    go_out_unseen(page, wire, enter)
    wire.mend()
    expect(page.get_by_role("heading", name="You are out in 3rd place")).to_be_visible()
    press(page, "Watch on")
    expect(page.get_by_text("You are watching.")).to_be_visible()


@pytest.mark.parametrize("is_known_offline", [False, True])
def test_a_missed_result_is_shown_once_in_a_new_tab(visit, enter, is_known_offline):
    wire = Wire()
    page = visit(before=wire.attach)
    bob, cat = go_out_unseen(page, wire, enter)
    if is_known_offline:
        wire.cut()
    bob.ask("leave sng confirm")
    cat.next("game_finished")
    context, address = page.context, page.url.partition("#")[0]
    page.close()

    page = context.new_page()
    page.goto(address)
    expect(page.locator(".banner")).to_have_text(["sng #1 is over. You finished 3rd.OK"])
    page.reload()
    expect(page.locator(".bankroll")).to_have_text("9,900")
    expect(page.get_by_role("heading", name="Tournaments")).to_be_visible()
    expect(banners(page)).to_be_empty()
