"""No key makes a move that the player did not mean."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.pages import (
    CALLERS,
    Wire,
    assert_accessible,
    await_keys,
    await_turn,
    button,
    fold_without_warning,
    follow,
    game,
    press,
    sit_down,
    use_tool,
)
from tests.support.room import cash

SLOW = {"npcs": 1, "pace": 0.05, "action_seconds": 600, **CALLERS}
GAMES = (
    *(cash(name, **SLOW) for name in ("one", "two", "three")),
    cash("limit", variant="flhe", **SLOW),
    cash("empty"),
)
LAPTOP = {"width": 1280, "height": 800}


@pytest.fixture
def wire():
    return Wire()


@pytest.fixture
def sit(visit, wire):
    """Joins each of some games in turn, and returns the page at the last or at All tables."""

    def prepare(page):
        wire.attach(page)
        fold_without_warning(page)

    def sit(*games, **options):
        page = visit(before=prepare, **{"viewport": LAPTOP} | options)
        for name in games:
            follow(page, "Lobby")
            sit_down(game(page, name), "100")
            expect(page.locator(".seat.own")).to_be_visible()
            if name != "empty":
                await_turn(page)
        if len(games) > 1:
            follow(page, "All tables")
        await_keys(page)
        return page

    return sit


def tile(page, name):
    return page.get_by_role("region", name=name, exact=True)


def moves_made(page, wire):
    page.wait_for_timeout(500)  # Longer than a key's move is held back.
    return wire.moves


def test_an_amount_typed_after_top_up_is_a_top_up(sit, wire):
    page = sit("one")
    press(page, "Top up")
    page.keyboard.type("40\n")
    expect(page.locator(".bankroll")).to_have_text("9,860")
    assert moves_made(page, wire) == []


def test_typing_on_after_send_stays_in_the_chat(sit, wire):
    page = sit("one")
    chat = page.get_by_role("textbox", name="Chat")
    chat.fill("hello")
    press(page, "Send")
    expect(chat).to_be_empty()
    page.keyboard.type("fine")
    assert moves_made(page, wire) == []
    expect(chat).to_have_value("fine")


def test_text_typed_outside_any_field_makes_no_move(sit, wire):
    page = sit("one")
    for text in ("fine, call", "40\n", "14\n", "1 more"):
        await_keys(page)
        page.keyboard.type(text, delay=20)
    assert moves_made(page, wire) == []


def test_a_space_in_text_does_not_press_the_button_that_was_clicked_last(sit, wire):
    page = sit("one")
    press(page, re.compile("^(Call|Check)( [0-9]+)?$"))
    await_keys(page)
    page.keyboard.type("oh no\n")
    assert moves_made(page, wire) == ["call"]


def test_a_key_just_after_a_text_field_does_nothing_and_later_works(sit, wire):
    page = sit("one")
    page.keyboard.press("t")
    page.keyboard.press("Escape")
    page.keyboard.press("f")
    assert moves_made(page, wire) == []
    await_keys(page)
    page.keyboard.press("f")
    assert moves_made(page, wire) == ["fold"]


def test_no_single_key_raises(sit, wire):
    page = sit("limit")
    page.keyboard.press("r")
    assert moves_made(page, wire) == []
    page.keyboard.press("Enter")
    assert moves_made(page, wire) == ["raise"]
    await_keys(page)
    page.keyboard.press("Enter")
    assert moves_made(page, wire) == ["raise"]


def test_t_in_all_tables_opens_the_chat_of_the_marked_table(sit, wire):
    page = sit("empty", "one")
    page.keyboard.type("tnice hand\n")
    assert moves_made(page, wire) == []
    expect(tile(page, "one").get_by_role("log")).to_contain_text("Ann: nice hand")
    assert_accessible(page)


def test_keys_go_to_the_table_that_waits_and_not_to_the_one_clicked_last(sit, wire):
    page = sit("one", "empty")
    use_tool(tile(page, "empty"), "Sit out")
    page.keyboard.press("f")
    assert moves_made(page, wire) == ["fold"]
    expect(page.locator(".key-target")).to_have_accessible_name("one")


def test_a_doubled_key_does_not_reach_the_next_table_and_n_moves_the_mark(sit, wire):
    page = sit("one", "two")
    marked = page.locator(".key-target")
    first = marked.get_attribute("aria-label")
    second = {"one": "two", "two": "one"}[first]
    page.keyboard.press("n")
    expect(marked).to_have_accessible_name(second)
    # The second key is sent from the page itself, so that a slow machine cannot delay it.
    page.evaluate(
        """(tile) => new MutationObserver((_, observer) => {
            observer.disconnect();
            document.body.dispatchEvent(new KeyboardEvent("keydown", { key: "f", bubbles: true }));
        }).observe(tile, { attributeFilter: ["class"] })""",
        marked.element_handle(),
    )
    page.keyboard.press("f")
    expect(marked).to_have_accessible_name(first)
    assert moves_made(page, wire) == ["fold"]
    assert [command["table"] for command in wire.sent if command["cmd"] == "fold"] == [second]


def test_a_key_scrolls_to_a_table_that_is_out_of_sight_before_it_acts_there(sit, wire):
    page = sit("empty", "one", viewport={"width": 900, "height": 490})
    page.keyboard.press("f")
    assert moves_made(page, wire) == []
    expect(button(tile(page, "one"), "Fold")).to_be_in_viewport()
    page.keyboard.press("f")
    assert moves_made(page, wire) == ["fold"]


def test_tables_keep_their_places_when_one_closes(sit):
    page = sit("empty", "one", "two", "three")

    def places():
        return [button(tile(page, name), "Fold").bounding_box() for name in ("one", "two", "three")]

    before = places()
    use_tool(tile(page, "empty"), "Leave")
    expect(tile(page, "empty")).to_have_count(0)
    assert places() == before
