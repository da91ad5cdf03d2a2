from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest
from playwright.sync_api import expect

from tests.support.live import PROJECT, serving, write_config
from tests.support.pages import await_turn, follow, game, press
from tests.support.room import cash


@pytest.fixture
def other_host():
    handler = partial(SimpleHTTPRequestHandler, directory=PROJECT / "merlion" / "web" / "static")
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as host:
        Thread(target=host.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{host.server_port}"
        host.shutdown()


@pytest.fixture
def server(tmp_path, other_host):
    web = f'[web]\nallowed_origins = ["{other_host}"]\n'
    with serving(write_config(tmp_path, web, cash(npcs=1, pace=0.1), cash("pair"))) as server:
        yield server


def test_the_client_runs_from_another_static_host(visit, server, other_host):
    page = visit(url=f"{other_host}/?socket=ws://127.0.0.1:{server.ports['web']}/ws")
    expect(page.get_by_text(f"the room at 127.0.0.1:{server.ports['web']}")).to_be_visible()
    press(page, "Play now")
    await_turn(page)
    press(page, "Fold")
    follow(page, "History")
    expect(page.get_by_role("table", name="Hands")).to_be_visible()
    with page.expect_download() as download:
        press(page, "As PHH")
    assert '"Ann"' in download.value.path().read_text()


def test_a_second_tab_takes_over_and_the_first_does_not_fight_back(visit):
    page = visit()
    press(game(page, "pair"), "Join")
    expect(page.locator(".seat.own")).to_be_visible()
    second = page.context.new_page()
    second.goto(page.url)
    expect(second.locator(".seat.own")).to_be_visible()
    press(page, "Play here")
    expect(second.get_by_role("status")).to_contain_text("signed in somewhere else")


def test_a_guest_picks_four_colours_registers_signs_out_and_logs_in(visit):
    page = visit()
    press(game(page, "pair"), "Watch")
    expect(page.get_by_text("You are watching.")).to_be_visible()
    page.get_by_role("link", name="Settings").click()
    page.get_by_label("Four-colour deck").check()
    expect(page.locator(".card.diamonds")).to_have_css("color", "rgb(11, 87, 208)")
    page.get_by_label("Password").fill("secret")
    press(page, "Register")
    page.get_by_label("Old password").fill("secret")
    page.get_by_label("New password").fill("other")
    press(page, "Change")
    expect(page.get_by_label("New password")).to_be_empty()
    press(page, "Sign out")
    press(page, "I have an account")
    page.get_by_label("Password").fill("other")
    press(page, "Log in")
    expect(page.locator(".account")).to_contain_text("Ann")
