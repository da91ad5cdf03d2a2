"""No text at a table is too small, cut off or covered, and every control fits a finger."""

import json
import re

import msgspec
import pytest
from playwright.sync_api import expect

from merlion.poker.variants import VARIANTS
from merlion.protocol.rules import rules_of
from tests.support.pages import (
    CALLERS,
    assert_accessible,
    await_turn,
    follow,
    game,
    press,
    script,
    sit_down,
)
from tests.support.room import cash, tournament
from tests.support.screens import SCREENS

SLOW = {"pace": 0.02, "action_seconds": 600, **CALLERS}
LEVELS = {"levels": [[1000, 2000, 2000], [1500, 3000]], "level_seconds": 3000, "stack": 200000}
GAMES = (
    tournament(title="Friday night deep stack", seats=10, npcs=30, **LEVELS, **SLOW),
    cash("busy", npcs=1, **SLOW),
    *(cash(name) for name in ("one", "two", "three")),
)
BOARD = ["Ts", "4h", "5d", "8c", "As"]
# These are the variant, the cards that each player holds, and the rest of the table.
LAYOUTS = (
    ("nlhe", 2, {"board": BOARD}),
    ("plo8", 4, {"board": BOARD}),
    ("plo8", 4, {"board": BOARD, "second_board": ["Ts", "4h", "5d", "6c", "Kd"]}),
    ("plo5", 5, {"board": BOARD}),
    ("stud8", 7, {"mix": ["Razz"]}),
    ("stud8", 6, {"board": ["Kd"]}),
    ("single_draw", 5, {"mix": ["Razz"]}),
    ("badugi", 4, {"mix": ["Razz"]}),
)
BOXES = """(selector) =>
    [...document.querySelectorAll(selector)].map((part) => part.getBoundingClientRect())"""


def scenes():
    for name, held, fields in LAYOUTS:
        variant = VARIANTS[name]
        rules = json.loads(msgspec.json.encode(rules_of(variant)))
        for size in range(2, variant.max_seats + 1):
            if name not in ("nlhe", "stud8") and size not in (2, 6, 9, variant.max_seats):
                continue
            for stage in "betting", "showdown", *["all in"] * (size == variant.max_seats):
                yield {"size": size, "rules": rules, "held": held, "stage": stage, "fields": fields}


def faults_on(page):
    return page.evaluate(script("table_faults"))


def test_every_variant_fits_every_screen_at_every_size_of_table(visit):
    page = visit(has_touch=True, reduced_motion="reduce")
    press(game(page, "Friday"), "Enter")
    await_turn(page)
    expect(page.get_by_text("Next prize")).to_be_visible()
    # The scenes are tried inside the page, since a round trip for each would take far longer.
    try_all = f"""async (scenes) => {{
        const faults = [];
        for (const scene of scenes) {{
            await ({script("crowded_table")})(scene);
            const where = `${{scene.rules.name}}, ${{scene.size}} seats, ${{scene.stage}}`;
            faults.push(...({script("table_faults")})().map((fault) => `${{where}}: ${{fault}}`));
        }}
        return faults;
    }}"""
    for device, (width, height) in SCREENS.items():
        page.set_viewport_size({"width": width, "height": height})
        assert page.evaluate(try_all, list(scenes())) == [], device
        assert page.locator(".seat").count() == VARIANTS["badugi"].max_seats
        assert page.evaluate("document.getAnimations().length") == 0
    page.set_viewport_size({"width": 360, "height": 640})
    assert_accessible(page)

    page.set_viewport_size({"width": 300, "height": 400})
    assert any("px text" in fault for fault in faults_on(page))


def test_four_tables_fit_a_laptop_and_one_that_waits_is_always_in_a_phones_header(visit):
    page = visit(viewport={"width": 1280, "height": 720}, reduced_motion="reduce")
    for name in "busy", "one", "two", "three":
        follow(page, "Lobby")
        sit_down(game(page, name))
        expect(page.locator(".seat.own")).to_be_visible()
    expect(page.get_by_role("link", name="your turn")).to_be_visible()

    page.set_viewport_size({"width": 360, "height": 640})
    for name in "Lobby", re.compile("busy.*your turn"), "three":
        expect(page.locator("header").get_by_role("link", name=name)).to_be_in_viewport(ratio=1)
    assert faults_on(page) == []
    page.set_viewport_size({"width": 1280, "height": 720})
    follow(page, "All tables")
    expect(page.locator(".felt")).to_have_count(4)
    for scene in scenes():
        if (
            scene["size"] == VARIANTS[scene["rules"]["name"]].max_seats
            and scene["stage"] != "all in"
        ):
            page.evaluate(script("crowded_table"), scene)
            assert faults_on(page) == [], scene["rules"]["name"]


@pytest.mark.parametrize("spacing", ["0", "0.3em"], ids=["usual font", "wide font"])
def test_the_picture_never_covers_the_log_in_form(visit, spacing):
    page = visit(viewport={"width": 1280, "height": 800})
    press(page, "I have an account")
    page.locator(".sign-in :is(input, button)").evaluate_all(
        "(controls, spacing) => controls.forEach((c) => (c.style.letterSpacing = spacing))", spacing
    )
    picture = min(box["left"] for box in page.evaluate(BOXES, ".fan .card"))
    controls = page.evaluate(BOXES, ".sign-in :is(input, button)")
    assert len(controls) == 5
    assert 0 < max(box["right"] for box in controls) <= picture
