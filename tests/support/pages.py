"""Working the browser client."""

import os
import re

import pytest
from playwright.sync_api import expect

from tests.support.live import PROJECT

AXE = PROJECT / "node_modules" / "axe-core" / "axe.min.js"
CALLERS = {"npc_mix": "{ caller = 1 }"}


def button(scope, label):
    return scope.get_by_role("button", name=label, exact=isinstance(label, str))


def press(scope, label):
    button(scope, label).click()


def follow(scope, label):
    scope.get_by_role("link", name=label, exact=isinstance(label, str)).click()


def game(page, name):
    heading = page.get_by_role("heading", name=re.compile(rf"^{name}\b"))
    return page.get_by_role("listitem").filter(has=heading)


def await_turn(page):
    expect(page.locator(".controls.open")).to_be_visible()


def call_until(page, locator):
    while not locator.count():
        expect(page.locator(".controls.open").or_(locator).first).to_be_visible()
        page.keyboard.press("c")


def own_cards(page):
    return page.locator(".seat.own .card").all_inner_texts()


def assert_accessible(page):
    if not AXE.exists():
        (pytest.fail if os.environ.get("CI") else pytest.skip)("no axe-core; run npm ci")
    page.emulate_media(reduced_motion="reduce")  # Or it would measure cards as they fade in.
    page.evaluate(AXE.read_text("utf-8"))
    violations = page.evaluate("axe.run().then((report) => report.violations)")
    grave = [v for v in violations if v["impact"] in ("serious", "critical")]
    assert not grave, [(n["html"], n["failureSummary"]) for v in grave for n in v["nodes"]]
