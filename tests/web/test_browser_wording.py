"""The page leaves out a notice's advice to type a command, and calls a game by its title."""

from tests.support.node import run_script

HOME = {"game": "TFSJZC", "title": "$& night", "host": "Ann"}
REWORDED = {
    "You are out of chips: 'topup' or 'leave'.": "You are out of chips.",
    "Bo asks for a seat, with 200 chips: 'approve Bo' or 'deny Bo'.": (
        "Bo asks for a seat, with 200 chips."
    ),
    "Yours is refunded. 'join TFSJZC' enters.": "Yours is refunded.",
    "You are sitting out until 'back'.": "You are sitting out until you come back.",
    "Bo asks to join Riverside: 'admit' or 'expel' answers.": "Bo asks to join Riverside.",
    "Riverside has a new game, Friday: 'join ABCDEF'.": "Riverside has a new game, Friday.",
    "Give someone the role with 'role NAME owner' first, or 'disband' it.": (
        "Make someone else an owner first, or disband it."
    ),
    "Ann has closed TFSJZC.": "Ann has closed $& night.",
    "TFSJZC:1 is over, and TFSJZC:2 is next.": "$& night is over, and $& night #2 is next.",
    "'payouts' must add up to 100, not 90.": "'payouts' must add up to 100, not 90.",
}


def test_notices_are_reworded_for_the_page():
    reworded = run_script("browser_wording.js", {"home": HOME, "texts": list(REWORDED)})
    assert reworded == list(REWORDED.values())
