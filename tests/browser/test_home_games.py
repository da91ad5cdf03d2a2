import re

from playwright.sync_api import expect

from tests.support.pages import (
    assert_accessible,
    await_turn,
    banners,
    fill_in,
    follow,
    host,
    press,
    prompt,
    sit_down,
)

GAMES = ("[home]\npace = 0.1\n",)


def test_two_browsers_meet_through_an_invite_link(visit):
    ann = visit()
    bob = visit("Bob", host(ann))
    sit_down(ann)
    expect(bob.get_by_text("Ann is hosting")).to_be_visible()
    sit_down(bob)
    expect(bob.get_by_text("Waiting for Ann to start.")).to_be_visible()
    expect(ann.get_by_role("list", name="Seats")).to_contain_text("Bob")
    press(ann, "Start the game")
    for page in (ann, bob):
        expect(page.locator(".seat.own .card")).to_have_count(2)

    press(ann, "Host")
    press(ann, "Pause")
    first = ann if "Ann" in ann.locator(".seat.to-act").inner_text() else bob
    await_turn(first)
    press(first, "Fold")
    expect(bob.get_by_role("heading", name="Paused")).to_be_visible()

    press(ann, "Manage Bob")
    press(ann, "Remove")
    expect(banners(bob)).to_contain_text("The host has removed you")
    expect(bob.get_by_role("heading", name="Play with friends")).to_be_visible()
    press(ann, "Close the game")
    expect(banners(ann)).to_contain_text("Ann has closed Ann's table.")


def test_a_tournament_is_found_by_its_code_and_a_wrong_code_says_so(visit):
    ann, bob = visit(), visit("Bob")
    code = host(ann, "Quick tournament")[-6:]
    bob.get_by_label("Invite code").fill("AAA-222")
    press(bob, "Find")
    expect(bob.get_by_text("No game has the name or code 'AAA-222'")).to_be_visible()
    follow(bob, "Back to the lobby")
    bob.get_by_label("Invite code").fill(f" “{code.lower()}”. ")
    press(bob, "Find")
    press(bob, "Join")
    bob.get_by_role("textbox", name="Chat").fill("<b>Ready</b>")
    press(bob, "Send")
    expect(ann.get_by_role("log")).to_contain_text("Bob: <b>Ready</b>")
    press(ann, "Start the game")
    for page in (ann, bob):
        expect(page.locator(".seat.own .card")).to_have_count(2)


def test_a_number_out_of_range_is_explained_beside_its_field(visit):
    page = visit()
    follow(page, "Host a game")
    assert_accessible(page)
    fill_in(page, {"Computer players": "9"})
    press(page, "Create the game")
    expect(page.get_by_label("Computer players", exact=True)).to_have_accessible_description(
        "Computer players must be fewer than the 9 seats."
    )


def two_in_a_hand(visit):
    """Ann hosts a cash table, and Bob joins it. Returns their pages once cards are dealt."""
    ann = visit()
    bob = visit("Bob", host(ann))
    sit_down(ann)
    sit_down(bob)
    expect(ann.get_by_role("list", name="Seats")).to_contain_text("Bob")
    press(ann, "Start the game")
    for page in (ann, bob):
        expect(page.locator(".seat.own .card")).to_have_count(2)
    return ann, bob


def check_down(pages, until):
    while not until.count():
        for page in pages:
            if page.locator(".controls.open").count():
                page.locator(".move-c").dispatch_event("click")
            page.wait_for_timeout(50)


def test_the_hand_in_play_is_finished_on_screen_when_a_cash_game_closes(visit):
    ann, bob = two_in_a_hand(visit)
    follow(ann, "Ledger")
    press(ann, "Close the game")
    expect(banners(bob)).to_contain_text("Ann has closed")
    for page in (ann, bob):
        expect(page.locator(".seat.own .card")).to_have_count(2)
    bob.reload()
    expect(bob.locator(".seat.own .card")).to_have_count(2)

    check_down([ann, bob], ann.get_by_text("This game has closed."))
    for page in (ann, bob):
        expect(page.get_by_text("This game has closed.")).to_be_visible()
        expect(page.locator(".caption.winner")).to_be_visible()
        expect(page.locator(".seat:not(.empty)")).to_have_count(2)
        expect(page.locator(".bankroll")).to_have_text(re.compile("9,998|10,000|10,002"))
    press(bob, "Leave")
    expect(bob.get_by_role("heading", name="Play with friends")).to_be_visible()


def test_the_header_gets_the_stack_of_a_player_who_is_removed_in_mid_hand(visit):
    ann, bob = two_in_a_hand(visit)
    if bob.locator(".controls.open").count():  # Ann must be the one to act, so the hand waits.
        press(bob, "Call 1")
    await_turn(ann)
    follow(ann, "Ledger")
    press(ann, "Manage Bob")
    press(ann, "Remove")
    expect(banners(bob)).to_contain_text("The host has removed you")
    expect(bob.locator(".bankroll")).to_have_text("9,800")
    follow(ann, "Go to table")
    press(ann, "3 BB")
    press(ann, "Raise to 6")
    expect(bob.locator(".bankroll")).to_have_text("9,998")


def test_the_host_is_told_what_closing_a_tournament_does_and_sees_its_result(visit):
    page, questions = visit(), []
    host(page, "Quick tournament", {"Computer players": "1"})
    page.expose_function("ask", questions.append)
    page.evaluate("() => { window.confirm = (text) => (ask(text), text.includes('chip count')); }")
    with page.expect_event("framenavigated"):
        press(page, "Close the game")
        while not questions:
            page.wait_for_timeout(20)
        press(page, "Start the game")
    await_turn(page)
    follow(page, "Standings")
    press(page, "Close the game")
    expect(page.locator(".seat.own .card")).to_have_count(2)
    check_down([page], page.get_by_role("heading", name=re.compile("You (won!|finished)")))
    follow(prompt(page), "Standings")
    expect(page.get_by_role("heading", level=1)).to_have_text("Ann's tournament")
    expect(page.get_by_role("table", name="Standings")).to_contain_text("Ann")
    assert "all entries are refunded" in questions[0]
    assert "shared by chip count" in questions[1]
