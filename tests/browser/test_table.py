import re

from playwright.sync_api import expect

from tests.support.live import LineSocket
from tests.support.pages import (
    CALLERS,
    assert_accessible,
    await_keys,
    await_turn,
    button,
    call_until,
    fold_without_warning,
    follow,
    game,
    own_cards,
    press,
    seated,
    sit_down,
)
from tests.support.room import cash, league

GAMES = (
    cash(npcs=1, pace=0.2, **CALLERS),
    cash("pair", seats=2, pace=0.1),
    cash("trio", seats=3, pace=0.5),
    league(npcs=30, pace=0.3, **CALLERS),
)


def test_a_name_and_one_click_bring_a_hand_which_is_played_to_showdown_and_replayed(visit):
    page = visit()
    assert_accessible(page)
    press(page, "Play now")
    await_turn(page)
    expect(page).to_have_title(re.compile("Your turn"))
    assert_accessible(page)
    cards = own_cards(page)

    amount = page.get_by_role("textbox", name="Raise to")
    amount.fill("9,999")
    expect(page.get_by_role("alert").filter(has_text="from 4 to 200")).to_be_visible()
    expect(button(page, "Raise to 9,999")).to_be_disabled()
    press(page, "Pot")
    press(page, "Raise to 6")
    for board_size in (3, 4, 5):
        expect(page.locator(".board .card")).to_have_count(board_size)
        expect(page.locator(".pot")).to_have_text("Pot 12")
        press(page, "Check")
    expect(page.get_by_role("log")).to_contain_text(" wins ")

    follow(page, "History")
    expect(page.get_by_role("img", name="Your results")).to_be_visible()
    assert_accessible(page)
    with page.expect_download() as download:
        press(page, "For trackers")
    assert "Dealt to Ann" in download.value.path().read_text()
    page.get_by_role("link", name="Replay main").last.click()
    expect(page.locator(".pot")).to_have_text("Pot 3")
    assert own_cards(page) == cards
    while page.locator(".board .card").count() < 3:
        press(page, "Next")
    expect(page.locator(".pot")).to_have_text("Pot 12")
    page.keyboard.press("ArrowLeft")
    expect(page.locator(".board .card")).to_have_count(0)
    page.get_by_role("slider").press("End")
    expect(page.locator(".caption.winner")).to_be_visible()
    assert page.locator(".card.winning").count() >= 5
    expect(page.get_by_role("log")).to_contain_text("Ann raises to 6")
    assert_accessible(page)


def test_a_turn_survives_a_reload_and_a_dropped_socket(visit):
    sockets = []

    def tap(page):
        page.route_web_socket(
            "**/ws", lambda route: sockets.append((route, route.connect_to_server()))
        )

    page = visit(before=tap)
    sit_down(game(page, "main"))
    await_turn(page)
    cards = own_cards(page)
    page.reload()
    await_turn(page)
    assert (own_cards(page), len(cards)) == (cards, 2)

    for end in sockets[-1]:
        end.close()
    expect(page.get_by_role("status")).to_contain_text("Reconnecting")
    expect(page.get_by_role("status")).to_contain_text("connected again")
    await_turn(page)
    assert own_cards(page) == cards
    call_until(page, page.locator(".board .card"))


def test_a_hand_is_played_by_keyboard_alone(visit):
    page = visit()
    page.keyboard.press("Enter")
    await_keys(page)
    page.keyboard.type("r12\n")
    expect(page.get_by_role("log")).to_contain_text("Ann raises to 12")
    expect(page.get_by_role("textbox", name="Bet")).to_be_visible()
    await_keys(page)
    page.keyboard.type("1\n")
    expect(page.get_by_role("log")).to_contain_text("Ann bets 12")
    expect(page.locator(".board .card")).to_have_count(4)
    await_turn(page)
    page.keyboard.type("tfine\n")
    expect(page.get_by_role("log")).to_contain_text("Ann: fine")
    page.keyboard.press("Escape")
    await_keys(page)
    page.keyboard.press("f")
    expect(page.get_by_text("You can check for free.")).to_be_visible()
    expect(button(page, "Fold anyway")).to_be_enabled()
    page.keyboard.press("f")
    expect(page.get_by_role("log")).to_contain_text("Ann folds")


def test_a_choice_made_in_advance_is_cancelled_if_the_price_changes(visit, server):
    page = visit()
    with seated(server.ports["tcp"], "Bob", "pair") as bob:
        sit_down(game(page, "pair"))
        if bob.next("hand_started")[1]["next"] == 2:
            press(page, "Fold")
        bob.next("your_turn")
        press(page, "Check in turn")
        bob.send("raise 10")
        press(page, "Call 8")

        press(page, "Check")
        bob.next("your_turn")
        press(page, "Check in turn")
        bob.send("check")
        expect(page.locator(".board .card")).to_have_count(4)
        await_turn(page)  # The choice lapsed with its street.
        press(page, "Check")
        bob.next("your_turn")
        press(page, "Check/fold")
        bob.send("bet 5")
        assert bob.next("hand_finished")[1]["returned"]["amount"] == 5


def test_side_pots_are_shown(visit, server):
    page, port = visit(), server.ports["tcp"]
    with LineSocket(port) as bob, LineSocket(port) as cat:
        sit_down(game(page, "trio"))
        expect(page.locator(".seat.own")).to_be_visible()
        for client, name, join in ((bob, "Bob", "join trio 40"), (cat, "Cat", "join trio")):
            client.ask(f"guest {name}")
            client.ask(join)
        rivals = {2: bob, 3: cat}
        actor = bob.next("hand_started")[1]["next"]
        while actor:
            if actor == 1:
                press(page, re.compile("^(Call|Check)( [0-9]+)?$"))
            else:
                rivals[actor].send("allin" if actor == 2 else "call")
            actor = bob.next("action")[1]["next"]
        actor = bob.next("board")[1]["next"]
        if actor == 1:
            press(page, "Check")
            bob.next("action")
        cat.send("bet 10")
        press(page, "Call 10")
        expect(page.locator(".side-pots")).to_have_text("Main 120 · Side 20")


def test_a_doubled_click_on_fast_fold_brings_one_new_hand(visit):
    page = visit(before=fold_without_warning)
    press(game(page, "fast"), "Join")
    hands = page.locator(".log .hand")
    fold = button(page, re.compile("^(Fast fold|Fold)$"))
    expect(fold).to_be_enabled()
    fold.dblclick(delay=60)
    expect(hands).to_have_count(2)
    follow(page, "Standings")
    expect(page.locator(".figures")).to_contain_text("Not ranked")
    follow(page, "Go to table")
    assert hands.count() == 2
    press(page, "Leave")
    expect(page.get_by_role("heading", name="Fast-fold leagues")).to_be_visible()


def test_hostile_chat_is_harmless_text_and_can_be_muted(visit, server):
    page = visit("<b>Ann</b>")
    press(game(page, "pair"), "Watch")
    expect(page.get_by_role("alert").filter(has_text="A name is one word")).to_be_visible()
    page.get_by_label("Your name").fill("\u05d0\u05df")
    press(game(page, "pair"), "Watch")
    log = page.get_by_role("log")
    expect(log).to_be_visible()
    with seated(server.ports["tcp"], "Bob", "pair") as bob:
        bob.ask("say <img src=x onerror=alert(1)> \x1b[2J\u202eabc")
        expect(log).to_contain_text("Bob: <img src=x onerror=alert(1)> [2Jabc")
        press(page, "Mute Bob")
        bob.ask("say again")
        page.get_by_role("textbox", name="Chat").fill("hello")
        press(page, "Send")
        expect(log).to_contain_text("hello")
        expect(log).not_to_contain_text("Bob")


def test_two_tables_are_played_side_by_side(visit):
    page = visit()
    sit_down(game(page, "main"))
    await_turn(page)
    follow(page, "Lobby")
    sit_down(game(page, "pair"))
    expect(page.get_by_text("Waiting for an opponent.")).to_be_visible()
    expect(page.get_by_role("link", name=re.compile("main.*your turn"))).to_be_visible()
    follow(page, "All tables")
    expect(page.locator(".felt")).to_have_count(2)
    call_until(page, page.get_by_role("region", name="main").locator(".board .card"))


def test_a_watcher_waits_for_a_seat_through_a_reload_and_gets_it(visit, server):
    page, port = visit(), server.ports["tcp"]
    with seated(port, "Bob", "pair") as bob, seated(port, "Cat", "pair") as cat:
        sit_down(game(page, "pair"))
        expect(page.get_by_text("You are on the waiting list.")).to_be_visible()
        page.reload()
        expect(page.get_by_text("You are on the waiting list.")).to_be_visible()
        bob.ask("leave")
        cat.ask("leave")
        expect(page.locator(".seat.own")).to_contain_text("Ann")
        expect(page.locator(".bankroll")).to_contain_text("9,800")


def test_someone_sitting_out_of_a_league_comes_back_after_a_reload(visit):
    page = visit(before=fold_without_warning)
    press(game(page, "fast"), "Join")
    press(page, "Sit out")
    fold = button(page, re.compile("^(Fast fold|Fold)$"))
    fold.click()
    expect(fold).to_be_disabled()
    page.reload()
    press(page, "Deal me in")
    expect(page.locator(".seat.own .card")).to_have_count(2)
