from playwright.sync_api import expect

from tests.support.pages import assert_accessible, await_turn, follow, press

GAMES = ("[home]\npace = 0.1\n",)


def host(page, **choices):
    follow(page, "Host a game")
    for label, choice in choices.items():
        page.get_by_label(label).select_option(choice)
    assert_accessible(page)
    press(page, "Create the game")
    return page.get_by_label("Invite link").input_value()


def test_two_browsers_meet_through_an_invite_link(visit):
    ann = visit()
    bob = visit("Bob", host(ann))
    expect(bob.get_by_text("Ann is hosting")).to_be_visible()
    press(bob, "Join")
    expect(bob.get_by_text("Waiting for Ann to start.")).to_be_visible()
    expect(ann.get_by_role("list", name="Seats")).to_contain_text("Bob")
    press(ann, "Start the game")
    for page in (ann, bob):
        expect(page.locator(".seat.own .card")).to_have_count(2)

    press(ann, "Pause")
    first = ann if "Ann" in ann.locator(".seat.to-act").inner_text() else bob
    await_turn(first)
    press(first, "Fold")
    expect(bob.get_by_role("heading", name="Paused")).to_be_visible()

    follow(ann, "Players")
    press(ann, "Remove Bob")
    expect(bob.get_by_role("status")).to_contain_text("The host has removed you")
    expect(bob.get_by_role("heading", name="Play with friends")).to_be_visible()
    press(ann, "Close the game")
    expect(ann.get_by_role("status")).to_contain_text("Ann has closed")


def test_a_tournament_is_found_by_its_code_and_a_wrong_code_says_so(visit):
    ann, bob = visit(), visit("Bob")
    code = host(ann, Format="tournament")[-6:]
    bob.get_by_label("Invite code").fill("AAA-222")
    press(bob, "Find")
    expect(bob.get_by_role("alert")).to_contain_text("No game has the name or code 'AAA-222'")
    follow(bob, "Back to the lobby")
    bob.get_by_label("Invite code").fill(f" {code.lower()} ")
    press(bob, "Find")
    press(bob, "Join")
    expect(ann.get_by_role("table", name="Standings")).to_contain_text("Bob")
    press(ann, "Start the game")
    for page in (ann, bob):
        expect(page.locator(".seat.own .card")).to_have_count(2)


def test_a_number_out_of_range_is_explained_beside_its_field(visit):
    page = visit()
    follow(page, "Host a game")
    page.get_by_label("Computer players").fill("9")
    expect(page.get_by_label("Computer players")).to_have_accessible_description(
        "Type a whole number from 0 to 8."
    )
