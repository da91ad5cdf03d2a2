"""The operator's reports on accounts, bans, clubs and health, and the taking of chips."""

from tests.support.clubs import founded, notices


def test_taking_chips_leaves_those_at_a_table_and_is_logged(each_store, room):
    (ann,), operator = room.seat("Ann"), room.keyboard()
    assert "9,800" in operator.refusal("take Ann 9801")["message"]
    for chips in (0, -5):
        assert operator.refusal({"cmd": "take", "player": "Ann", "chips": chips})["code"] == (
            "bad_command"
        )
    operator.ask("take ann 1.8k")
    assert (ann.chips(), ann.row()["stack"]) == (8000, 200)
    assert notices(ann, "taken") == ["The operator has taken 1,800 of your chips."]
    assert room.db.execute("SELECT act FROM acts").fetchall() == [("Took 1,800 chips from Ann.",)]
    room.audit()


def test_accounts_are_searched_by_plain_text_and_bans_are_listed_by_name(each_store, room):
    operator = room.keyboard()
    for name in ("Ann_B", "Annie", "Bob"):
        room.guest(name)
    for words in ("ban Annie", "ban 10.0.0.9", "mute Bob 5"):
        operator.ask(words)

    def found(text):
        return [
            (row["name"], row["banned"]) for row in operator.ask(f"accounts {text}")["accounts"]
        ]

    assert found("ANN") == [("Annie", True), ("Ann_B", False)]
    assert (found("n_"), found("%")) == ([("Ann_B", False)], [])

    def listed():
        return sorted((row["kind"], row["target"]) for row in operator.ask("bans")["sanctions"])

    assert listed() == [("ban", "10.0.0.9"), ("ban", "Annie"), ("mute", "Bob")]
    room.wait(301)
    assert listed() == [("ban", "10.0.0.9"), ("ban", "Annie")]


def test_the_operator_sees_a_clubs_size_and_can_disband_it():
    room, ann, bob = founded()
    code, operator = ann.ask("host club")["game"], room.keyboard()
    bob.ask(f"join {code}")
    private = operator.ask("private")
    assert private["clubs"] == [
        {"club": room.club, "name": "Riverside", "owners": ["Ann"], "members": 2}
    ]
    assert [(row["game"], row["club"]) for row in private["games"]] == [(code, room.club)]
    counts = {"status": "ok", "connections": 3, "home_games": 1, "clubs": 1}
    assert operator.ask("health").items() >= counts.items()
    operator.ask(f"closeclub {room.club.lower()}")
    assert (notices(bob, "club"), bob.chips()) == (["Riverside has been disbanded."], 10_000)
    assert operator.ask("private") == {"games": [], "clubs": []}
