import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.live import TIMEOUT, serving, write_config

expect.set_options(timeout=TIMEOUT * 1000)

# Chromium would otherwise start two more renderers for each window's address bar.
CHROMIUM_FLAGS = (
    "--disable-background-networking",
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,InitialWebUI,WebUIReloadButton",
)
# With no GPU, animation takes much of a test's time.
CONTEXT = {"viewport": {"width": 1440, "height": 900}, "reduced_motion": "reduce"}


@pytest.fixture(scope="package")
def browser():
    names = (os.environ.get("CHROMIUM"), "chromium", "chromium-browser", "google-chrome")
    path = next(filter(None, map(shutil.which, filter(None, names))), None)
    if path is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("no Chromium; set CHROMIUM")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=CHROMIUM_FLAGS)


@pytest.fixture
def server(request, tmp_path):
    """The room that the test's module describes in `GAMES`."""
    with serving(write_config(tmp_path, *request.module.GAMES)) as server:
        yield server


@pytest.fixture
def visit(browser, server):
    """Opens the page in a browser of its own, and types a name. A console error fails the test."""
    complaints, contexts = [], []

    def visit(name="Ann", url=None, before=lambda page: None, **options):
        context = browser.new_context(**CONTEXT | options)
        contexts.append(context)
        context.on("weberror", lambda error: complaints.append(error.error))
        context.on("console", lambda line: line.type == "error" and complaints.append(line.text))
        page = context.new_page()
        page.on("dialog", lambda dialog: dialog.accept())
        before(page)
        page.goto(url or f"http://127.0.0.1:{server.ports['web']}/")
        page.get_by_label("Your name").fill(name)
        return page

    yield visit
    for context in contexts:
        context.close()
    assert complaints == []
