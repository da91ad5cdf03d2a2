"""What happens to a player's chips and hands is shown, even if they were offline at the time."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.live import BIN, LineSocket, run, serving, write_config
from tests.support.pages import (
    CALLERS,
    Wire,
    await_turn,
    banners,
    follow,
    game,
    press,
    seated,
    sit_down,
)
from tests.support.room import cash

GAMES = (
    cash("pair", seats=2, pace=0.1, action_seconds=600),
    cash("busy", npcs=6, pace=0.1, **CALLERS),
)


@pytest.fixture
def bob(server):
    with seated(server.ports["tcp"], "Bob", "pair") as bob:
        yield bob


def sit_on_the_button(page, bob, buy_in="100"):
    """Ann joins Bob. Returns once it is her turn to act first, with 1 to call."""
    sit_down(game(page, "pair"), buy_in)
    expect(page.locator(".seat.own .card")).to_have_count(2)
    if bob.next("hand_started")[1]["next"] == 1:
        bob.next("your_turn")
        bob.send("fold")
        bob.next("hand_started")
    await_turn(page)


def test_the_log_has_the_blinds_and_an_uncalled_bet(visit, bob):
    page = visit()
    sit_on_the_button(page, bob)
    press(page, "Pot")
    press(page, "Raise to 6")
    bob.next("your_turn")
    bob.send("fold")
    log = page.get_by_role("log")
    expect(log).to_contain_text("Ann posts the small blind of 1")
    expect(log).to_contain_text("Bob posts the big blind of 2")
    expect(log).to_contain_text("Ann takes back an uncalled bet of 4")


def test_a_pending_top_up_is_shown_and_what_is_handed_back_reaches_the_header(visit, bob):
    page = visit()
    sit_on_the_button(page, bob)
    press(page, "Top up")
    press(page, "Add chips")
    pending = page.locator(".seat.own .pending")
    expect(pending).to_have_text(re.compile(r"\+10[01] when this hand ends"))
    added = int(re.search(r"\d+", pending.inner_text())[0])
    expect(page.locator(".bankroll")).to_have_text(f"{9900 - added:,}")
    page.reload()
    expect(pending).to_contain_text(f"+{added}")

    press(page, "Pot")
    press(page, "Raise to 6")
    bob.next("your_turn")
    bob.send("fold")
    # She was a small blind down when she asked, and then won a big blind.
    expect(page.locator(".bankroll")).to_have_text(f"{9900 - added + 3:,}")
    expect(banners(page)).to_contain_text("pair: ")
    expect(pending).to_have_count(0)


def test_a_hand_is_played_out_when_the_operator_closes_its_game(visit, server, bob, tmp_path):
    page = visit()
    sit_on_the_button(page, bob)
    with LineSocket(server.ports["tcp"]) as operator:
        operator.ask("register adm secret")
        run(BIN / "merlion", "admin", "adm", "--config", tmp_path / "room.toml", check=True)
        operator.ask("close pair")
    page.reload()
    press(page, "Call 1")
    bob.next("your_turn")
    bob.send("fold")
    expect(page.get_by_text("This game has closed.")).to_be_visible()
    expect(page.locator(".seat.own.winner")).to_be_visible()
    expect(page.locator(".bankroll")).to_have_text(re.compile("10,00[23]"))


def test_a_hand_that_ended_unseen_is_reported(visit, bob):
    wire = Wire()
    page = visit(before=wire.attach)
    sit_on_the_button(page, bob)
    press(page, "Pot")
    press(page, "Raise to 6")
    expect(page.get_by_role("log")).to_contain_text("Ann raises to 6")
    wire.lose_events()
    bob.next("your_turn")
    bob.send("fold")
    bob.next("hand_finished")
    wire.mend()
    expect(banners(page)).to_contain_text("ended while you were offline. You won 2.")
    expect(page.get_by_role("log")).to_contain_text("Ann wins 4")


def test_a_hand_that_a_crash_voided_is_reported(visit, server, bob, tmp_path):
    wire = Wire()
    page = visit(before=wire.attach)
    sit_on_the_button(page, bob)
    wire.cut()  # Chromium would log each refused connection as an error.
    server.process.kill()
    server.process.wait()
    web = f"tcp:{server.ports['web']}:interface=127.0.0.1"
    with serving(write_config(tmp_path, *GAMES, web=web)):
        wire.mend()
        expect(banners(page)).to_contain_text(re.compile(r"Hand \d+ at pair is void.* are back"))
        expect(page.locator(".bankroll")).to_have_text(re.compile("10,00[01]"))
        page.close()


def test_the_log_still_follows_after_a_visit_to_another_page(visit):
    page = visit(viewport={"width": 1280, "height": 500}, reduced_motion="reduce")
    press(game(page, "busy"), "Watch")
    log = page.get_by_role("log")
    below = "(log) => log.scrollHeight - log.scrollTop - log.clientHeight"
    expect(log.locator("p").nth(25)).to_be_attached()
    for has_scrolled_up in (False, True):
        if has_scrolled_up:
            # The browser's own event waits for a frame, and a new line could come before that.
            log.evaluate("(log) => (log.scrollTo(0, 0), log.dispatchEvent(new Event('scroll')))")
            page.wait_for_timeout(400)
            assert log.evaluate(below) > 100
        follow(page, "Lobby")
        follow(page.get_by_role("navigation"), "busy")
        page.wait_for_timeout(600)
        assert log.evaluate(below) < 2
