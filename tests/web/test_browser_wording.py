"""The page calls a game by its title and a field by its label, and gives advice of its own."""

from tests.support.node import run_script
from tests.support.room import Room, cash

GAMES = [
    {"game": "TFSJZC", "title": "$& night", "host": "Ann"},
    {"game": "main", "title": "Main table"},
]
NOTICES = {
    ("out_of_chips", "You are out of chips."): "You are out of chips. Top up to play on.",
    ("closed", "Ann has closed TFSJZC."): "Ann has closed $& night.",
    ("ending", "TFSJZC:1 is over, and TFSJZC:2 is next."): (
        "$& night is over, and $& night #2 is next."
    ),
    ("watch_ended", "Play has ended at TFSJZC:1/3."): "Play has ended at table 3.",
}
ROOM_NOTICES = {
    ("result", "You finished 2nd in main:4."): "You finished 2nd in Main table #4.",
    ("broadcast", "main:4 is at 8: 'join main'."): "main:4 is at 8: 'join main'.",
}


def test_a_notice_is_worded_by_its_topic():
    notices = [
        {"game": game, "topic": topic, "text": text, "hint": "Type 'topup'."}
        for game, cases in (("TFSJZC", NOTICES), (None, ROOM_NOTICES))
        for topic, text in cases
    ]
    worded = run_script("browser_wording.js", {"games": GAMES, "notices": notices})
    assert worded == [*NOTICES.values(), *ROOM_NOTICES.values()]


def test_the_room_s_refusals_are_worded_by_their_command_and_code():
    room = Room(cash(registered_only=True))
    visitor, ann, bob = room.connect(), room.guest("Ann"), room.connect()
    bob.ask("register Bob secret")
    cases = (
        (visitor, {"cmd": "guest", "name": "Ann"}, "The name Ann is taken. Pick another, or log"),
        (visitor, {"cmd": "resume", "token": "old"}, "Your saved sign-in no longer works."),
        (ann, {"cmd": "join", "game": "main"}, "Main table is for registered players"),
        (ann, {"cmd": "join", "game": "main", "chips": -1}, "Buy-in must be a whole number"),
        (ann, {"cmd": "info", "game": "a(b"}, "There is no game 'a(b'."),
        (bob, {"cmd": "password", "old": "x", "new": "other"}, "That is not your old password."),
        (bob, {"cmd": "found", "name": "x" * 50}, "Club name must be 1 to 40 characters."),
    )
    refusals = []
    for client, command, _ in cases:
        client.send(command)
        room.wait(1)
        refusals.append((command, client.last("error")))
    worded = run_script("browser_wording.js", {"games": GAMES, "refusals": refusals})
    starts = [start for *_, start in cases]
    assert [text[: len(start)] for text, start in zip(worded, starts, strict=True)] == starts
    assert not any(error["hint"] in str(worded) for _, error in refusals if error["hint"])
