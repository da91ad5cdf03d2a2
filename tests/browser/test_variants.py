"""A player can play stud, draw games and mixes, and use each house option."""

import re

from playwright.sync_api import expect

from tests.support.pages import (
    CALLERS,
    Wire,
    assert_accessible,
    await_keys,
    await_turn,
    button,
    fill_in,
    follow,
    game,
    own_cards,
    press,
    prompt,
    seated,
    sit_down,
    use_tool,
)
from tests.support.room import cash

QUICK = {"blinds": [5, 10], "pace": 0.02, "action_seconds": 600, **CALLERS}
GAMES = (
    cash("razz", variant="razz", seats=2, **QUICK),
    cash("draw", variant="triple_draw", npcs=1, **QUICK),
    cash("twice", variant="plo8", npcs=1, buy_in=[20, 20], run_twice=True, **QUICK),
    cash("straddle", npcs=2, straddle=True, **QUICK),
    cash("pair", seats=2, **QUICK),
)
PHONE = {"width": 390, "height": 664}


def click_until(page, move, locator):
    """Click one of the betting buttons at each turn, until `locator` is on the page."""
    turn = page.locator("main").filter(has_not=locator).locator(f".controls.open {move}")
    while not locator.count():
        expect(turn.or_(locator).first).to_be_visible()
        # Unlike `click`, this does not wait for another turn if this one has just ended.
        turn.evaluate_all("(buttons) => buttons[0]?.click()")


def replay_to_the_end(page):
    follow(page, "History")
    page.get_by_role("link", name="Replay").last.click()
    page.get_by_role("slider").press("End")


def test_stud_shows_the_up_cards_and_the_bring_in_cannot_fold_even_after_a_reload(visit):
    pages = [visit("Ann", viewport=PHONE), visit("Bob")]
    for page in pages:
        sit_down(game(page, "razz"))
    for page in pages:
        expect(page.locator(".seat.own .card")).to_have_count(3)
        expect(page.locator(".seat.to-act")).to_be_visible()
    opener, other = pages if pages[0].locator(".own.to-act").count() else reversed(pages)
    opener.reload()
    expect(button(opener, "Bring in 3")).to_be_enabled()
    expect(button(opener, "Fold")).to_be_disabled()
    assert_accessible(opener)
    press(opener, "Bring in 3")
    press(other, "Complete to 10")
    press(opener, "Call 7")

    expect(other.locator(".headline")).to_have_text("Fourth street")
    expect(opener.locator(".seat.own .card")).to_have_count(4)
    other.reload()
    expect(other.locator(".seat:not(.own) .card.back")).to_have_count(2)
    assert other.locator(".seat:not(.own) .card.up").all_inner_texts() == own_cards(opener)[2:]

    other.set_viewport_size(PHONE)
    expect(button(other, "Rules")).to_be_hidden()
    use_tool(other, "Rules")
    rules = other.get_by_role("region", name="Rules")
    expect(rules).to_contain_text("The ante is 2, and the bring-in 3.")
    other.keyboard.press("Escape")
    expect(rules).to_be_hidden()


def test_discards_are_picked_by_click_or_key_across_a_lost_connection_and_a_second_tab(visit):
    wire = Wire()
    page = visit(before=wire.attach)
    sit_down(game(page, "draw"))
    await_turn(page)
    press(page, re.compile(r"^(Call 5|Check)$"))
    expect(button(page, "Stand pat")).to_be_enabled()
    dealt = own_cards(page)
    button(page, re.compile("Discard")).first.click()
    expect(button(page, "Stand pat")).to_be_disabled()
    assert_accessible(page)
    wire.cut()
    expect(button(page, "Draw 1")).to_be_disabled()
    expect(button(page, "Draw 1 in turn")).to_be_hidden()
    wire.mend()
    await_keys(page)
    page.keyboard.type("23d")
    expect(page.get_by_role("log")).to_contain_text("You swap")
    assert set(own_cards(page)) & set(dealt) == set(dealt[3:])

    press(page, "Check")
    expect(button(page, "Stand pat")).to_be_enabled()
    tab = page.context.new_page()
    tab.goto(page.url)
    expect(tab.locator(".headline")).to_have_text("Second draw")
    expect(button(tab, "Stand pat")).to_be_enabled()
    assert own_cards(tab) == own_cards(page)
    click_until(tab, ".move-c", tab.get_by_role("log").get_by_text("wins"))

    replay_to_the_end(tab)
    expect(tab.get_by_role("log")).to_contain_text("Ann draws 3")
    tab.get_by_role("slider").press("Home")
    expect(tab.locator(".pot")).to_have_text("Pot 15")
    assert own_cards(tab) == dealt


def test_a_hand_that_is_run_twice_has_two_boards_and_names_what_won_each(visit):
    page = visit(viewport=PHONE)
    sit_down(game(page, "twice"))
    await_turn(page)
    use_tool(page, "Run twice")
    press(page, "Table menu")
    expect(button(page, "Run twice")).to_have_attribute("aria-pressed", "true")
    page.reload()
    press(page, "Table menu")
    expect(button(page, "Run twice")).to_have_attribute("aria-pressed", "true")
    page.keyboard.press("Escape")
    press(page, re.compile("Raise to 20"))
    expect(page.get_by_role("log")).to_contain_text("on board 2")

    press(page, "More pages")
    replay_to_the_end(page)
    for name in ("Board 1", "Board 2"):
        board = page.get_by_role("group", name=name)
        expect(board.locator(".card")).to_have_count(5)
        assert board.locator(".winning").count() >= 3
    expect(page.locator(".caption.winner > span")).to_have_text([re.compile(r"^[12]: \w")] * 2)
    expect(page.get_by_role("log").locator("p").last).to_contain_text("on board 2")
    assert_accessible(page)


def test_a_player_who_turns_the_straddle_on_posts_it_and_may_raise_to_twice_that(visit):
    page = visit()
    sit_down(game(page, "straddle"))
    press(page, "Straddle")
    expect(button(page, "Straddle")).to_have_attribute("aria-pressed", "true")
    click_until(page, ".move-f", page.locator(".seat.own", has_text="Bet 20"))
    expect(page.get_by_role("log")).to_contain_text("Ann posts a straddle of 20")
    expect(button(page, "Raise to 40")).to_be_enabled()


def test_cards_can_be_shown_once_the_hand_is_over(visit, server):
    page = visit()
    sit_down(game(page, "pair"))
    expect(page.get_by_text("Waiting for an opponent.")).to_be_visible()
    with seated(server.ports["tcp"], "Bob", "pair") as bob:
        bob.next("hole_cards")
        expect(page.locator(".seat.own .card")).to_have_count(2)
        expect(button(page, "Show cards")).to_be_hidden()
        expect(page.locator(".seat.to-act")).to_be_visible()
        if not page.locator(".own.to-act").count():
            bob.next("your_turn")
            bob.send("raise 20")
        bob.ask("sitout")  # No new hand will be dealt.
        press(page, "Fold")
        press(page, "Show cards")
        assert bob.next("revealed")[1]["name"] == "Ann"
        expect(page.get_by_role("log")).to_contain_text("Ann shows")
        expect(button(page, "Show cards")).to_be_hidden()


def test_a_host_makes_a_mix_with_bomb_pots_and_the_rules_list_its_games(visit):
    page = visit()
    follow(page, "Host a game")
    page.get_by_role("combobox", name="Game").select_option("Your own mix")
    page.get_by_role("checkbox", name="Razz").check()
    expect(page.get_by_text("The big blind is the small bet")).to_be_visible()
    expect(page.get_by_text("House options")).to_be_hidden()
    expect(page.get_by_label("Seats at a table")).to_have_value("8")
    page.get_by_role("checkbox", name="Razz").uncheck()
    for name in ("Five-card Omaha", "Badugi"):
        page.get_by_role("checkbox", name=name).check()
    fill_in(page, {"Hands to each bomb pot": "1", "Computer players": "1"})
    assert_accessible(page)
    press(page, "Create the game")
    sit_down(page)
    press(prompt(page), "Start the game")
    expect(page.locator(".pot")).to_contain_text("Bomb pot")
    expect(page.locator(".seat.own .card")).to_have_count(5)
    press(page, "Rules")
    expect(page.get_by_role("region", name="Rules")).to_contain_text("Five-card Omaha, Badugi.")
