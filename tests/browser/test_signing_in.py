from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest
from playwright.sync_api import expect

from tests.support.live import PROJECT, LineSocket, serving, write_config
from tests.support.pages import (
    CALLERS,
    await_turn,
    banners,
    button,
    fold_without_warning,
    follow,
    game,
    press,
    sit_down,
)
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
    quick = cash("quick", npcs=1, pace=0, **CALLERS)
    games = (cash(npcs=1, pace=0.1), cash("pair"), quick)
    with serving(write_config(tmp_path, web, *games)) as server:
        yield server


def test_the_client_runs_from_another_static_host(visit, server, other_host):
    page = visit(
        url=f"{other_host}/?socket=ws://127.0.0.1:{server.ports['web']}/ws",
        before=fold_without_warning,
    )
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
    sit_down(game(page, "pair"))
    expect(page.locator(".seat.own")).to_be_visible()
    second = page.context.new_page()
    second.goto(page.url)
    expect(second.locator(".seat.own")).to_be_visible()
    press(page, "Play here")
    expect(banners(second)).to_contain_text("signed in somewhere else")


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
    page.get_by_label("Your name").fill("Ann")
    page.get_by_label("Password").fill("other")
    press(page, "Log in")
    expect(page.locator(".account")).to_contain_text("Ann")


def two_guests_in_two_tabs(visit):
    ann = visit()
    bob = ann.context.new_page()
    bob.on("dialog", lambda dialog: dialog.accept())
    bob.goto(ann.url)
    bob.get_by_label("Your name").fill("Bob")
    for page in (ann, bob):
        press(game(page, "pair"), "Watch")
        expect(page.get_by_text("You are watching.")).to_be_visible()
    return ann, bob


def test_two_tabs_stay_two_people_through_a_reload_and_a_sign_out(visit):
    ann, bob = two_guests_in_two_tabs(visit)
    ann.reload()
    expect(ann.locator(".account")).to_contain_text("Ann")
    bob.get_by_role("link", name="Settings").click()
    press(bob, "Sign out")
    expect(button(bob, "Continue as Ann")).to_be_visible()
    expect(button(bob, "Continue as Bob")).to_have_count(0)
    for page in (bob, ann):
        page.reload()
    expect(ann.locator(".account")).to_contain_text("Ann")
    expect(bob.get_by_label("Your name")).to_be_visible()
    press(bob, "Continue as Ann")
    expect(bob.locator(".account")).to_contain_text("Ann")


def test_both_guests_can_be_reached_after_their_tabs_have_closed(visit):
    ann, bob = two_guests_in_two_tabs(visit)
    page = ann.context.new_page()
    address = ann.url.partition("#")[0]
    ann.close()
    bob.close()
    page.goto(address)
    expect(page.locator(".account")).to_contain_text("Bob")
    for name in ("Ann", "Bob"):
        page.get_by_role("link", name="Settings").click()
        press(page, f"Play as {name}")
        expect(page.locator(".account")).to_contain_text(name)


def test_a_token_that_the_first_release_saved_still_signs_in(visit, server):
    with LineSocket(server.ports["tcp"]) as client:
        token = client.ask("guest Old")["token"]
    page = visit()
    page.evaluate(
        "(token) => localStorage.setItem(`merlion.token.${location.host}`, JSON.stringify(token))",
        token,
    )
    page.reload()
    expect(page.locator(".account")).to_contain_text("Old")


def test_nothing_of_one_players_history_page_passes_to_the_next(visit, server):
    with LineSocket(server.ports["tcp"]) as client:
        client.ask("register Ann secret")
        client.ask("join quick")
        for _ in range(17):
            client.call_down()
        client.ask("quit")
    page = visit(before=fold_without_warning)
    press(page, "I have an account")
    page.get_by_label("Password").fill("secret")
    press(page, "Log in")
    follow(page, "History")
    page.get_by_label("Show").select_option("quick")
    press(page, "Older")
    expect(button(page, "Newer")).to_be_enabled()
    page.get_by_role("link", name="Settings").click()
    press(page, "Sign out")

    expect(page.get_by_label("Your name")).to_be_empty()
    page.get_by_label("Your name").fill("Bob")
    sit_down(game(page, "main"))
    await_turn(page)
    press(page, "Fold")
    follow(page, "History")
    expect(page.get_by_role("link", name="Replay main").first).to_be_visible()
    expect(page.get_by_label("Show")).to_have_value("")
