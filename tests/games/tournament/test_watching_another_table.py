"""A player looks at another table of their tournament, and goes on playing at their own."""

import pytest

from merlion.client.tables import TABLE_CHANNELS, OpenTurn, SeatedTables
from tests.support.room import Room, tournament
from tests.support.terminal import Terminal
from tests.support.tournaments import always_wins, shove, started

PRIVATE = ("hole_cards", "your_turn")


def own_table(client):
    return [event["table"] for event in client.all("table") if event["seat"]][-1]


def two_tables(count=4, seats=3, **keys):
    room = Room(tournament(seats=seats, **keys))
    players = started(room, count)
    tables = [[p for p in players if own_table(p) == f"cup:1/{number}"] for number in (1, 2)]
    return room, *tables


def watch(client, table):
    client.ask({"cmd": "watch", "game": "cup", "table": table})


def ended(client):
    return [notice["table"] for notice in client.all("notice") if notice["topic"] == "watch_ended"]


def test_the_other_table_is_seen_as_a_spectator_sees_it_and_own_turns_go_on():
    room, here, there = two_tables()
    ann, fan = room.to_act(*here), room.guest("Fan")
    turn, start = ann.turn, len(ann.messages)
    for client in (ann, fan):
        watch(client, "cup:1/2")
    assert (ann.last("table")["seat"], ann.last("table")["cards"]) == (None, [])
    room.play_hand(*there)
    seen, public = (
        [(channel, event) for channel, event in messages if event.get("table") == "cup:1/2"]
        for messages in (ann.messages[start:], fan.messages)
    )
    assert seen == public
    assert "hand_finished" in dict(seen)
    assert ann.refusal("fold @cup:1/2")["code"] == "not_allowed"
    assert ann.ask("say hi")["table"] == ann.ask("look @cup")["table"] == "cup:1/1"
    assert ann.ask({"cmd": "call", "turn": turn["turn"], "id": 1})["table"] == "cup:1/1"
    ann.ask("unwatch")
    start = len(ann.messages)
    room.play_hand(*there, *here)
    assert {event.get("table") for _, event in ann.messages[start:]} == {"cup:1/1"}


@pytest.mark.parametrize("side", ["moves to it", "it closes"])
def test_the_watch_ends_when_the_two_tables_become_one(monkeypatch, side):
    room, here, there = two_tables()
    always_wins(monkeypatch, here[0].name, there[0].name)
    watch(here[0], "cup:1/2")
    watch(there[0], "cup:1/1")
    room.play_hand(*here, *there, move="fold")
    shove(room, [*here, *there], *here)
    room.run_until(
        lambda: room.play_hand(*there, *here) and own_table(here[0]) == own_table(there[0])
    )
    watchers = {"cup:1/2": here[0], "cup:1/1": there[0]}
    watched, client = next(
        (table, client)
        for table, client in watchers.items()
        if (own_table(client) == table) == (side == "moves to it")
    )
    assert ended(client) == [watched]
    assert client.refusal("unwatch")["code"] == "not_allowed"
    assert client.last("table")["seat"] or side == "it closes"


def test_a_dropped_connection_ends_the_watch_but_not_the_turn():
    room, here, there = two_tables()
    ann = room.to_act(*here)
    watch(ann, "2")
    ann.drop()
    again = room.resume(ann)
    room.play_hand(*there)
    assert {event.get("table") for _, event in again.messages} == {None, "cup:1/1"}
    assert again.turn["turn"] == ann.turn["turn"]


@pytest.mark.parametrize("seed", range(4))
def test_no_card_or_turn_strays_while_everyone_watches_through_moves_and_exits(seed):
    room = Room(tournament(seats=3, stack=200), seed=seed)
    players = started(room, 8)

    def step():
        while player := next((p for p in players if p.turn), None):
            turn = player.turn["turn"]
            for each in players:
                each.send(f"watch cup @{(turn + players.index(each)) % 3 + 1}")
            player.send({"cmd": "allin" if turn % 3 else "call", "turn": turn})
            assert player.turn is None or player.turn["turn"] != turn
        return players[0].all("game_finished")

    room.run_until(step)
    room.wait(1)
    assert any(map(ended, players))
    for player in players:
        library, turns, seats = SeatedTables(), set(), {}
        for channel, event in player.messages:
            if channel == "table":
                own = [row["seat"] for row in event["seats"] if row["name"] == player.name]
                seats[event["table"]] = event["seat"]
                assert [event["seat"]] == own or (event["seat"], event["cards"]) == (None, [])
            elif channel in PRIVATE:
                assert event.get("seat", seats[event["table"]]) == seats[event["table"]] is not None
            if channel in TABLE_CHANNELS and isinstance(
                ask := library.follow(channel, event), OpenTurn
            ):
                assert (ask.view.names[ask.view.seat], ask.view.table) == (
                    player.name,
                    event["table"],
                )
                turns.add(ask.turn)
        assert turns == {event["turn"] for event in player.all("your_turn")}
        assert len(player.all("game_finished")) == 1
    assert room.lobby.event_router.players == set(room.lobby.event_router.sessions)
    room.audit()


def test_with_no_spectators_a_player_sees_only_their_own_table():
    room, (ann, _), there = two_tables(spectators=False)
    for words in ("watch cup @2", f"watch cup {there[0].name}"):
        assert "no spectators" in ann.refusal(words)["message"]
    for words in ("watch cup", "watch cup @1"):
        ann.ask(words)
    room.play_hand(*there)
    assert {event.get("table") for _, event in ann.messages} == {None, "cup:1/1"}


def test_a_terminal_draws_its_own_table_at_its_turn():
    room = Room(tournament(seats=3, npcs=6))
    terminal = Terminal(room)
    for line in ("guest Ann", "join cup"):
        terminal.type(line)
    room.run_until(lambda: terminal.is_asked)
    own, other = ("1", "2") if "[cup:1/1]" in terminal.text else ("2", "1")
    assert f"cup:1/{other}" in terminal.type(f"watch cup @{other}")
    start = len(terminal.text)
    terminal.type("fold")
    room.run_until(lambda: "Your turn" in terminal.text[start:])
    drawn = terminal.text[start:].rpartition("Your turn")[0].rpartition("Hand ")[2]
    assert f"[cup:1/{other}]" in terminal.text[start:]
    assert f"cup:1/{own}" in drawn
    assert "Ann" in drawn
