"""What the client does for a phone: chances, sounds, the home screen, and waking from sleep."""

import json
import re
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest
from playwright.sync_api import expect

from tests.support.live import PROJECT, eventually
from tests.support.pages import PHONE, await_turn, game, press, seated, sit_down
from tests.support.room import cash, tournament

GAMES = (cash("pair", seats=2, pace=0.3), tournament(start="full", max_players=2))

# A headless page is never hidden, and has no screen to keep on.
SPIES = """
window.setHidden = (hidden) => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
};
window.locks = [];
navigator.wakeLock.request = async () => {
  locks.push({ released: false, release() { this.released = true; } });
  return locks.at(-1);
};
window.notes = 0;
window.GainNode = class extends GainNode {
  constructor(audio) { super(audio); notes++; }
};
window.sockets = [];
window.WebSocket = class extends WebSocket {
  constructor(url) { super(url); sockets.push(this); }
};
"""
OPEN_SOCKETS = "sockets.filter((socket) => socket.readyState <= WebSocket.OPEN).length"
LOSE_SOCKET = "sockets.at(-1).send = sockets.at(-1).onmessage = () => {}"
NOTIFICATIONS = """async () => {
  const shown = await (await navigator.serviceWorker.ready).getNotifications();
  return shown.map(({ title }) => title);
}"""
CLICK_NOTIFICATION = """async () => {
  const [notification] = await registration.getNotifications();
  // Only a real click may wait, or focus a page.
  ExtendableEvent.prototype.waitUntil = WindowClient.prototype.focus = () => {};
  dispatchEvent(new NotificationEvent("notificationclick", { notification }));
}"""
ALL_IN = """async () => {
  const { room } = await import("./js/state/room.js");
  await room.tables.all[0].act({ cmd: "allin" });
}"""
CHANCES = """async () => {
  const { chancesAt } = await import("./js/state/chances.js");
  const { room } = await import("./js/state/room.js");
  return [...(chancesAt(room.tables.all[0].table) ?? [])];
}"""


def phone(visit, **options):
    return visit(before=lambda page: page.add_init_script(SPIES), viewport=PHONE, **options)


def await_value(page, script, value):
    eventually(lambda: page.evaluate(script) == value)


@pytest.fixture
def heads_up(visit, server):
    """Ann's page at her turn, and Bob's socket."""
    page = phone(visit)
    sit_down(game(page, "pair"))
    expect(page.locator(".seat.own")).to_be_visible()
    with seated(server.ports["tcp"], "Bob", "pair") as bob:
        _, started = bob.next("hand_started")
        if {row["name"]: row["seat"] for row in started["seats"]}["Bob"] == started["next"]:
            bob.send("call")
        await_turn(page)
        yield page, bob


def test_an_all_in_is_heard_and_a_worker_gives_its_chances(heads_up):
    page, bob = heads_up
    notes = page.evaluate("notes")
    assert page.evaluate(CHANCES) == []
    page.evaluate(ALL_IN)
    while bob.next("action")[1]["name"] != "Ann":
        pass
    bob.send("call")
    chances = dict(eventually(lambda: page.evaluate(CHANCES)))
    assert len(chances) == 2
    assert sum(chances.values()) == pytest.approx(1)
    assert page.evaluate("notes") > notes


def test_a_waking_phone_keeps_its_screen_on_and_replaces_only_a_dead_socket(heads_up):
    page, _ = heads_up
    held = "locks.map(({ released }) => !released)"
    await_value(page, held, [True])
    page.evaluate("setHidden(true)")
    await_value(page, held, [False])
    page.clock.install()
    page.clock.pause_at(page.evaluate("Date.now() / 1000 + 1"))

    def wake(then_ms):
        page.evaluate("setHidden(false); dispatchEvent(new Event('online'))")
        page.wait_for_timeout(300)  # For any answer, on the real clock.
        page.clock.run_for(then_ms)

    wake(then_ms=2500)
    await_value(page, held, [False, True])
    assert page.evaluate("sockets.length") == 1

    page.evaluate(LOSE_SOCKET)
    wake(then_ms=2000)
    assert page.evaluate(f"[sockets.length, {OPEN_SOCKETS}]") == [2, 1]
    await_turn(page)

    page.evaluate("sockets.at(-1).close()")
    expect(page.locator(".controls.open")).to_have_count(0)
    wake(then_ms=0)
    await_turn(page)
    page.clock.run_for(1000)  # The retry that was due must not open another.
    assert page.evaluate(f"[sockets.length, {OPEN_SOCKETS}]") == [3, 1]


def test_an_idle_page_pings_without_redrawing_and_finds_a_dead_socket(visit):
    page = phone(visit)
    page.clock.install()
    page.evaluate("""async () => {
      const { Connection } = await import("./js/lib/connection.js");
      const { socketUrl } = await import("./js/lib/address.js");
      const connection = new Connection(socketUrl);
      window.heard = [];
      connection.onEvent = (channel) => heard.push(channel);
      connection.onClose = () => heard.push("closed");
      connection.open();
      window.replies = 0;
      sockets.at(-1).addEventListener("message", () => replies++);
    }""")
    await_value(page, "replies", 1)
    page.clock.run_for(5000)
    await_value(page, "replies", 2)
    assert page.evaluate("heard") == ["welcome"]
    page.evaluate("sockets[1].send = () => {}")
    page.clock.run_for(20000)
    assert page.evaluate("heard")[:2] == ["welcome", "closed"]


def test_a_hidden_page_notifies_of_a_start_and_a_turn_and_a_click_opens_the_table(visit, server):
    page = phone(visit, permissions=["notifications"])
    press(game(page, "cup"), "Enter")
    with page.context.expect_event("serviceworker") as worker:
        page.evaluate(
            """import("./js/state/preferences.js").then((m) => m.prefer({notifications: true}))"""
        )
    await_value(page, NOTIFICATIONS, [])
    page.evaluate("""() => {
      window.titles = [];
      const { postMessage } = ServiceWorker.prototype;
      ServiceWorker.prototype.postMessage = function (wanted) {
        titles.push(...wanted.show.map(({ title }) => title));
        postMessage.call(this, wanted);
      };
      setHidden(true);
    }""")
    with seated(server.ports["tcp"], "Bob", "cup") as bob:
        bob.next("hand_started")
        bob.send("call")  # It is refused if Ann is first.
        await_value(page, NOTIFICATIONS, ["Your turn at cup #1"])
        assert page.evaluate("titles") == ["cup #1 has started", "Your turn at cup #1"]

        page.evaluate("location.hash = '#/settings'")
        worker.value.evaluate(CLICK_NOTIFICATION)
        expect(page).to_have_url(re.compile("#/table/cup/1$"))
        await_value(page, NOTIFICATIONS, [])

        page.evaluate("setHidden(false)")
        page.evaluate("setHidden(true)")
        await_value(page, NOTIFICATIONS, ["Your turn at cup #1"])
        page.evaluate(ALL_IN)
        await_value(page, NOTIFICATIONS, [])


def test_chromium_can_install_the_client_from_the_room_and_under_a_path(browser, server, tmp_path):
    handler = partial(SimpleHTTPRequestHandler, directory=PROJECT / "merlion")
    system = browser.new_browser_cdp_session().send("SystemInfo.getInfo")
    # Nothing can be installed from the private windows that the other tests use.
    profile = browser.browser_type.launch_persistent_context(
        tmp_path / "profile",
        executable_path=system["commandLine"].split()[0],
        args=["--disable-background-networking"],
    )
    with profile, ThreadingHTTPServer(("127.0.0.1", 0), handler) as host:
        Thread(target=host.serve_forever, daemon=True).start()
        page = profile.new_page()
        devtools = profile.new_cdp_session(page)
        for url in (
            f"http://127.0.0.1:{server.ports['web']}/",
            f"http://127.0.0.1:{host.server_port}/web/static/",
        ):
            page.goto(url)
            assert devtools.send("Page.getInstallabilityErrors")["installabilityErrors"] == []
            found = devtools.send("Page.getAppManifest")
            assert (found["errors"], found["manifest"]["startUrl"]) == ([], url)
            icons = [icon["src"] for icon in json.loads(found["data"])["icons"]]
            icons.append(page.locator("[rel=apple-touch-icon]").get_attribute("href"))
            types = {page.request.get(url + icon).headers["content-type"] for icon in icons}
            assert types == {"image/png"}
        host.shutdown()
