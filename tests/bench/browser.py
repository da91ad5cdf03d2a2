"""How soon a click shows at a full table, with the CPU slowed four times, and what idling costs.

Run it as `python -m tests.bench.browser`. It needs Chromium.
"""

import shutil
import statistics
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from tests.support.live import serving, write_config
from tests.support.pages import CALLERS, PHONE, await_turn, button, drawings_of, game, sit_down
from tests.support.room import cash

SLOWDOWN = 4
TARGET_MS = 100
TURNS = 12
IDLE_SECONDS = 10
PAUSE_SECONDS = 0.25
GAMES = (cash(seats=10, npcs=9, pace=0.02, action_seconds=600, **CALLERS),)
CLICKS = ("More", "Max", "Table menu", "Table menu", "Chat", "Close")
# A message that is posted from an animation frame arrives once that frame has been painted.
STOPWATCH = """
addEventListener("click", ({ timeStamp }) => {
  window.shown = new Promise((resolve) => requestAnimationFrame(() => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => resolve(performance.now() - timeStamp);
    port2.postMessage(null);
  }));
}, true);
"""


def timed_click(page, control):
    """Tap by position and then wait, so that none of Playwright's own scripts run meanwhile."""
    box = control.bounding_box()
    time.sleep(PAUSE_SECONDS)
    page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    time.sleep(PAUSE_SECONDS)
    return page.evaluate("[window.shown, (window.shown = null)][0]")


def measure(page):
    """Return the milliseconds that each kind of click took, and the drawings made while idle."""
    times = {}
    for _ in range(TURNS):
        await_turn(page)
        page.wait_for_timeout(600)
        for label in CLICKS:
            times.setdefault(label, []).append(timed_click(page, button(page, label)))
        times.setdefault("Call", []).append(timed_click(page, page.locator(".move-c")))
        page.wait_for_timeout(600)
    await_turn(page)
    page.wait_for_timeout(2000)
    before = drawings_of(page)
    page.wait_for_timeout(1000 * IDLE_SECONDS)
    return times, drawings_of(page) - before


def main():
    with (
        TemporaryDirectory() as folder,
        serving(write_config(Path(folder), *GAMES)) as server,
        sync_playwright() as playwright,
    ):
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport=PHONE, has_touch=True, is_mobile=True)
        page.add_init_script(STOPWATCH)
        page.goto(f"http://127.0.0.1:{server.ports['web']}/")
        page.get_by_label("Your name").fill("Ann")
        sit_down(game(page, "main"))
        devtools = page.context.new_cdp_session(page)
        devtools.send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
        times, drawings = measure(page)
        page.goto("data:text/html,<meta name=viewport content=width=device-width><button>Blank")
        blank = [timed_click(page, button(page, "Blank")) for _ in range(TURNS)]
    for label, taken in (*times.items(), ("A blank page", blank)):
        print(f"{label:12} median {statistics.median(taken):4.0f} ms, slowest {max(taken):4.0f} ms")
    print(f"Drawings in {IDLE_SECONDS} idle seconds: {drawings}")
    return int(drawings > 0 or max(map(max, times.values())) > TARGET_MS)


if __name__ == "__main__":
    sys.exit(main())
