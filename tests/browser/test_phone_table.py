"""A player sizes bets, chats, and follows a hand and a tournament on a phone."""

import re
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from tests.support.live import LineSocket
from tests.support.pages import (
    CALLERS,
    PHONE,
    Wire,
    assert_accessible,
    await_turn,
    button,
    drawings_of,
    game,
    host,
    press,
    prompt,
    script,
    seated,
    sit_down,
    use_tool,
)
from tests.support.room import cash, tournament

SLOW = {"pace": 0.05, "action_seconds": 600}
LEVELS = {"levels": [[10, 20], [15, 30]], "payouts": [50, 30, 20]}
GAMES = (
    cash("pair", seats=2, blinds=[5, 10], **SLOW),
    tournament(start="full", max_players=6, seats=3, **LEVELS, **SLOW),
    cash("instant", npcs=1, **SLOW, **CALLERS),
    "[home]\npace = 0.05\n",
)


@pytest.fixture
def sockets():
    with ExitStack() as stack:
        yield stack


@pytest.fixture
def bob(server):
    with seated(server.ports["tcp"], "Bob", "pair") as bob:
        yield bob


@pytest.fixture
def ann(visit, bob):
    """Ann has 1,000 chips, less the blind that she may have won. She is on the button, to act."""
    page = visit(viewport=PHONE, has_touch=True)
    sit_down(game(page, "pair"))
    if bob.next("hand_started")[1]["next"] == 1:
        bob.next("your_turn")
        bob.send("fold")
        bob.next("hand_started")
    await_turn(page)
    return page


def test_bets_are_sized_by_presets_steps_and_big_blinds(ann, bob):
    for control, label in ("2.5 BB", 25), ("More", 35), ("Less", 25), ("Less", 20):
        press(ann, control)
        expect(ann.locator(".move-r")).to_have_text(f"Raise to {label}")

    ann.get_by_role("link", name="Settings").click()
    preflop = ann.get_by_role("group", name="Before the flop")
    preflop.get_by_label("Size 1").fill("1")
    expect(ann.get_by_text("Each size is a number from 2 to 100.")).to_be_visible()
    preflop.get_by_label("Size 1").fill("2,2")
    preflop.get_by_label("Size 2").fill("4 BB")
    ann.get_by_role("group", name="Later").get_by_label("Size 3").fill("120%")
    ann.get_by_role("link", name="your turn").click()
    press(ann, "4 BB")
    use_tool(ann, "Amounts in big blinds")
    expect(ann.locator(".pot")).to_have_text("Pot 1.5 BB")
    expect(button(ann, "Call 0.5 BB")).to_be_enabled()
    ann.get_by_label("Raise to, in big blinds").fill("3,5")
    press(ann, "Raise to 3.5 BB")
    assert bob.next("your_turn")[1]["price"] == 35

    bob.send("raise 100")
    press(ann, "2.2\N{MULTIPLICATION SIGN}")
    expect(button(ann, "Raise to 22 BB")).to_be_enabled()
    press(ann, "Call 6.5 BB")
    bob.next("your_turn")
    bob.send("check")
    press(ann, "120%")
    expect(button(ann, "Bet 24 BB")).to_be_enabled()

    button(ann, "Fold").dblclick()
    expect(ann.get_by_text("You can check for free.")).to_be_visible()
    press(ann, "Fold anyway")
    expect(ann.get_by_role("log")).to_contain_text("Ann folds")


def test_chat_and_the_last_hand_outlast_a_reload_and_an_idle_table_is_not_redrawn(ann, bob):
    bob.ask("say good luck")
    expect(ann.get_by_role("listitem").locator(".bubble")).to_have_text("good luck")
    use_tool(ann, "Sit out next big blind")
    press(ann, "Fold")
    expect(ann.get_by_text("You are sitting out.")).to_be_visible()
    expect(ann.locator(".caption")).to_have_text("Bob wins 10")

    ann.reload()
    press(ann, "Last hand")
    expect(ann.get_by_role("region", name="Last hand")).to_contain_text("Bob won 10")
    expect(ann.get_by_role("region", name="Last hand").locator(".card")).to_have_count(2)
    press(ann, "Close")
    press(ann, "Chat, 1 unread")
    expect(ann.get_by_role("log").locator("p")).to_have_count(1)
    press(ann, "Chat only")
    expect(ann.get_by_role("log")).to_contain_text(re.compile("Bob: good luck.*Ann folds"))
    expect(button(ann, "I'm back")).to_be_in_viewport(ratio=1)
    assert_accessible(ann)
    press(ann, "Close")
    expect(button(ann, "Chat")).to_be_visible()

    press(ann, "I'm back")
    bob.next("your_turn")
    expect(button(ann, "Check in turn")).to_be_visible()
    ann.wait_for_timeout(2000)  # For the pause after typing, and the list's next change.
    drawings, clock = drawings_of(ann), ann.get_by_role("timer").inner_text()
    ann.wait_for_timeout(3000)
    assert drawings_of(ann) == drawings
    assert ann.get_by_role("timer").inner_text() != clock


def test_a_doubled_tap_makes_one_move_though_the_next_turn_comes_at_once(visit):
    wire = Wire()
    ann = visit(viewport=PHONE, before=wire.attach)
    sit_down(game(ann, "instant"))
    await_turn(ann)
    # The page's clock is held, so that a slow machine cannot part the two taps.
    ann.evaluate("performance.now = ((now) => () => now)(performance.now())")
    ann.locator(".move-c").click()
    expect(ann.locator(".board .card")).to_have_count(3)
    expect(ann.locator(".move-c")).to_have_text("Check")
    ann.locator(".move-c").click(force=True)
    ann.wait_for_timeout(200)
    assert wire.moves == ["call"]
    ann.evaluate("delete performance.now")
    press(ann, "Check")
    expect(ann.locator(".board .card")).to_have_count(4)


def test_a_pause_leaves_the_showdown_in_view(visit, server):
    ann = visit(viewport={"width": 360, "height": 640}, has_touch=True)
    link = host(ann, "Friendly cash game", {"Title": "Friday"})
    sit_down(ann)
    expect(button(ann, "Start the game")).to_be_in_viewport(ratio=1)
    press(ann, "Invite")
    expect(ann.get_by_label("Invite link")).to_have_value(link)
    press(ann, "Close")
    with seated(server.ports["tcp"], "Bob", link[-6:]) as bob:
        press(ann, "Start the game")
        bob.next("hand_started")
        use_tool(ann, "Host")
        press(ann, "Pause")
        press(ann, "Close")
        while not prompt(ann).count():
            bob.send("call")
            ann.evaluate("document.querySelector('.open .move-c')?.click()")
            ann.wait_for_timeout(50)
        expect(prompt(ann)).to_contain_text("Paused")
        expect(ann.locator(".caption")).to_have_text(re.compile(r"(Ann|Bob) (wins \d+|split).+"))
        expect(ann.locator(".board .card")).to_have_count(5)
        assert ann.evaluate(script("table_faults")) == []


def test_a_tournament_table_says_how_you_stand_and_shows_the_other_tables(visit, server, sockets):
    ann = visit(viewport=PHONE, has_touch=True)
    press(game(ann, "cup"), "Enter")
    expect(ann.get_by_text("You are in")).to_be_visible()
    players = {}
    for name in "Bob", "Cat", "Dan", "Eve", "Fay":
        players[name] = player = sockets.enter_context(LineSocket(server.ports["tcp"]))
        player.ask(f"guest {name}")
        player.ask("join cup")
        if name == "Bob":
            player.ask("say are we all here?")
    expect(ann.locator(".facts")).to_have_text(
        re.compile(r"Level 1, .*Next 15/30\d\w\w of 6Next prize 120 \(3rd\)")
    )
    expect(ann.get_by_role("log")).to_contain_text("Bob: are we all here?")
    expect(ann.locator(".seat.to-act")).to_be_visible()
    names = ann.locator(".seat .name")
    neighbours = [name for name in names.all_inner_texts() if name != "Ann"]
    if ann.locator(".own.to-act").count():
        press(ann, "Call 20")

    use_tool(ann, "Other tables")
    press(ann, re.compile(r"^Table \d"))
    expect(ann.get_by_text("Your turn takes you back.")).to_be_visible()
    assert set(names.all_inner_texts()) == players.keys() - neighbours
    expect(ann.locator(".card:not(.back)")).to_have_count(0)
    while not ann.locator(".controls.open").count():
        for name in neighbours:
            players[name].send("call")
        ann.wait_for_timeout(100)
    assert set(names.all_inner_texts()) == {"Ann", *neighbours}

    press(ann, "Max")
    press(ann, re.compile("all in"))
    use_tool(ann, "Other tables")
    press(ann, re.compile(r"^Table \d"))
    expect(ann.get_by_text("Your turn takes you back.")).to_be_visible()
    while not ann.get_by_role("log").get_by_text("Ann shows").count():
        for name in neighbours:
            players[name].send("call")
        ann.wait_for_timeout(100)
    expect(ann.get_by_text("Your turn takes you back.")).to_be_hidden()
