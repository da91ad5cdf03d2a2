import json
from itertools import combinations

import msgspec
import pytest

from merlion.poker.variants import VARIANTS
from merlion.protocol.rules import rules_of
from tests.support.pages import CALLERS, assert_accessible, await_turn, game, press, sit_down
from tests.support.room import cash

GAMES = (cash(seats=10, npcs=9, pace=0.02, blinds=[25, 50], **CALLERS),)
SCREENS = {"phone": (390, 844), "short phone": (390, 664), "desktop": (1440, 900)}
BOARD = ["Ts", "4h", "5d", "8c", "As"]
# These are the variant, the cards that each player holds, and the rest of the table.
LAYOUTS = (
    ("nlhe", 2, {"board": BOARD}),
    ("plo8", 4, {"board": BOARD}),
    ("plo8", 4, {"board": BOARD, "second_board": ["Ts", "4h", "5d", "6c", "Kd"]}),
    ("plo5", 5, {"board": BOARD}),
    ("stud8", 7, {"mix": ["Razz"]}),
    ("single_draw", 5, {"mix": ["Razz"]}),
)

PARTS = ".seat > .cards:has(.card), .plate, .remark, .bets > *, .board, .pots > *, .caption"
BOXES = """(selector) => [...document.querySelectorAll(selector)].map((element) => ({
    ...element.getBoundingClientRect().toJSON(),
    what: `${element.className} ${element.textContent}`,
    seat: [...document.querySelectorAll(".seat")].indexOf(element.closest(".seat")),
}))"""
# Every seat full, with the longest names and the widest amounts, bets and cards.
CROWDED = """async ([size, rules, held, fields]) => {
    const { felt } = await import("./js/views/felt.js");
    const { tableFrom } = await import("./js/state/table.js");
    const { render } = await import("./js/lib/dom.js");
    const shown = ["7h", "7d", "Qc", "Qs", "2c", "3c", "Tc"].slice(0, held);
    const seats = Array.from({ length: size }, (_, n) => ({
        seat: n + 1, name: "W".repeat(24), npc: true, stack: 888888, bet: 88888, state: "leaving",
        in_hand: true, shown, up: rules.rounds[0].up ? shown.slice(2, 6) : [],
    }));
    const table = tableFrom({
        rules, size, seats, seat: 1, cards: shown, hand: "1", button: 2, pot: 8888888, next: null,
        board: [], second_board: [], posts: [], actions: [], draws: [], next_seconds: null, mix: [],
        round: rules.rounds.length - 1, ...fields,
    });
    const real = document.querySelector(".felt-frame:not(.copy)");
    const copy = document.querySelector(".copy") ?? document.body.appendChild(real.cloneNode());
    const { width, height } = real.getBoundingClientRect();
    copy.classList.add("copy");
    Object.assign(copy.style, { width: `${width}px`, height: `${height}px` });
    render(copy, felt(table).children);
}"""


def assert_nothing_overlaps(page, selector, width):
    boxes = [box for box in page.evaluate(BOXES, selector) if box["width"]]
    assert len(boxes) > 6
    for box in boxes:
        assert 0 <= box["left"] < box["right"] <= width, box
    for a, b in combinations(boxes, 2):
        across = min(a["right"], b["right"]) - max(a["left"], b["left"])
        down = min(a["bottom"], b["bottom"]) - max(a["top"], b["top"])
        is_one_seat = a["seat"] == b["seat"] >= 0
        assert is_one_seat or min(across, down) < 1, (a["what"], b["what"], across, down)


@pytest.mark.parametrize("device", SCREENS)
def test_nothing_overlaps_or_scrolls_sideways_in_any_variant_at_any_size_of_table(visit, device):
    screen = dict(zip(("width", "height"), SCREENS[device], strict=True))
    page = visit(viewport=screen, reduced_motion="reduce")
    assert page.evaluate("document.documentElement.scrollWidth") == screen["width"]
    sit_down(game(page, "main"))
    await_turn(page)
    assert page.locator(".seat:not(.empty)").count() == 10
    assert page.evaluate("document.documentElement.scrollWidth") == screen["width"]
    assert page.evaluate("document.getAnimations().length") == 0
    assert_nothing_overlaps(
        page, f"{PARTS}, .controls :is(button, input), .tools > *", screen["width"]
    )
    assert page.locator(".moves").bounding_box()["y"] < screen["height"] - 50
    assert_accessible(page)

    for name, held, fields in LAYOUTS:
        variant = VARIANTS[name]
        rules = json.loads(msgspec.json.encode(rules_of(variant)))
        for size in range(2, variant.max_seats + 1):
            page.evaluate(CROWDED, [size, rules, held, fields])
            assert_nothing_overlaps(page, f".copy :is({PARTS})", screen["width"])
            (frame,), cards = page.evaluate(BOXES, ".copy"), page.evaluate(BOXES, ".copy .card")
            assert min(card["top"] for card in cards) > frame["top"] - 1, (name, size)


@pytest.mark.parametrize("spacing", ["0", "0.3em"], ids=["usual font", "wide font"])
def test_the_picture_never_covers_the_log_in_form(visit, spacing):
    page = visit(viewport={"width": 1280, "height": 800})
    press(page, "I have an account")
    page.locator(".sign-in :is(input, button)").evaluate_all(
        "(controls, spacing) => controls.forEach((c) => (c.style.letterSpacing = spacing))", spacing
    )
    picture = min(box["left"] for box in page.evaluate(BOXES, ".fan .card"))
    controls = page.evaluate(BOXES, ".sign-in :is(input, button)")
    assert len(controls) == 4
    assert 0 < max(box["right"] for box in controls) <= picture
