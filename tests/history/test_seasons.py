"""Seasons are laid out by a club's calendar, and their leaderboards match sums done on paper."""

from datetime import datetime

import pytest

from merlion.history.club import SeasonRules
from merlion.history.seasons import CashResult, TournamentResult, leaderboard
from tests.support.clubs import founded, get, open_games, wait_until
from tests.support.room import Room
from tests.support.tournaments import always_wins, rows
from tests.web.test_ledger_routes import cells

# Each Friday has its start in UTC, and the tournament's players by initial, the winner first.
# New York's clocks go forward on 14 March.
FRIDAYS = [
    ("01-09T00:30", "ABCD"),
    ("01-16T00:30", "BACD"),
    ("01-23T00:30", "CAB"),
    ("01-30T00:30", "ADCB"),
    ("02-06T00:30", "DB"),
    ("02-13T00:30", "BCDA"),
    ("02-20T00:30", "ACB"),
    ("02-27T00:30", "CDAB"),
    ("03-06T00:30", "ABDC"),
    ("03-13T00:30", "BA"),
    ("03-19T23:30", "DCBA"),
    ("03-26T23:30", "ACD"),
]
# At each Saturday's table, the first takes the second's 200 chips.
SATURDAYS = ["AB", "CD", "BA", "BC", "DA", "BD", "AC", "BA", "CB", "DC", "BD", "CA"]
FIGURES = ("place", "name", "points", "tournaments", "wins", "prizes", "spent", "cash_net")


def knock_out(room, players):
    """The last two go all in, and everyone else folds, until the last is out."""
    out = len(players[0].all("eliminated"))

    def step():
        while player := next((each for each in players if each.turn), None):
            player.send("allin" if player in players[-2:] else "fold")
        return len(players[0].all("eliminated")) > out

    room.run_until(step)


def join(players, kind):
    (game,) = (game for game in open_games(players[0]) if game["kind"] == kind)
    for each in players:
        each.ask(f"join {game['game']}")
    return game


def test_twelve_weeks_with_a_restart_and_a_change_of_the_clocks(each_store, monkeypatch):
    monday = datetime.fromisoformat("2027-01-04T12:00Z").timestamp()
    room = Room("[accounts]\ntoken_days = 0\n", now=monday)
    room, *everyone = founded(room, members=("Bob", "Cat", "Dan"))
    club, people = room.club, {each.name[0]: each for each in everyone}
    people["A"].ask("clubset timezone=America/New_York")
    people["A"].ask("schedule tournament start=Fri 7:30pm entry=100 payouts=70/30")
    people["A"].ask("schedule cash start=Saturday 20:00")

    for week, ((start, order), pair) in enumerate(zip(FRIDAYS, SATURDAYS, strict=True)):
        players = [people[initial] for initial in order]
        wait_until(room, f"2027-{start[:-2]}00Z")
        assert join(players, "tournament")["starts_at"] == f"2027-{start}:00+00:00"
        if week == 5:
            room = room.after_a_crash(downtime=600)
            people = {initial: room.resume(each) for initial, each in people.items()}
            players = [people[initial] for initial in order]
        while len(players) > 1:
            with monkeypatch.context() as patch:
                always_wins(patch, players[-2].name)
                knock_out(room, players)
            players.pop()
        room.wait(25 * 3600)
        players = [people[initial] for initial in pair]
        with monkeypatch.context() as patch:
            always_wins(patch, players[0].name)
            join(players, "cash")
            room.play_hand(*players, move="allin")
        for each in players:
            each.send("leave")

    # With 4 players the places score 20, 14.142, 11.547 and 10; with 3, 17.321, 12.247 and 10;
    # and with 2, 14.142 and 10. The prizes are 280 and 120, 210 and 90, or 140 and 60.
    # Ann: 20 + 14.142 + 12.247 + 20 + 10 + 17.321 + 11.547 + 20 + 10 + 10 + 17.321.
    # Bob: 14.142 + 20 + 10 + 10 + 10 + 20 + 10 + 10 + 14.142 + 14.142 + 11.547.
    # Cat: 11.547 + 11.547 + 17.321 + 11.547 + 14.142 + 12.247 + 20 + 10 + 14.142 + 12.247.
    # Dan: 10 + 10 + 14.142 + 14.142 + 11.547 + 14.142 + 11.547 + 20 + 10.
    ann = people["A"]
    assert rows(ann.ask("season"), *FIGURES) == [
        (1, "Ann", 162.58, 11, 5, 1530, 1100, -400),
        (2, "Bob", 143.97, 11, 3, 1000, 1100, 600),
        (3, "Cat", 134.74, 10, 2, 910, 1000, 0),
        (4, "Dan", 115.52, 9, 2, 660, 900, -200),
    ]
    ann.ask("clubset best=3")
    best = [("Ann", 60), ("Bob", 54.14), ("Cat", 51.46), ("Dan", 48.28)]
    assert rows(ann.ask("season"), "name", "points") == best
    ann.ask("clubset best=all points=10/6/3")
    by_table = [("Ann", 71), ("Bob", 57), ("Cat", 53), ("Dan", 41)]
    assert rows(ann.ask("season"), "name", "points") == by_table

    wait_until(room, "2027-04-01T03:59Z")
    assert ann.ask("season")["season"]["name"] == "Q1 2027"
    room.wait(60)
    ann.ask("clubset points=1")
    ann.ask("expel Dan")
    present, past = ann.ask("season"), ann.ask("season 1")
    assert (present["season"]["name"], present["standings"]) == ("Q2 2027", [])
    assert (rows(past, "name", "points"), past["points"]) == (by_table, [10, 6, 3])
    text = get(room, f"/api/clubs/{club}/season.csv?number=1", ann.token)[1]
    assert [",".join(row) for row in cells(text)][::4] == [
        "place,name,points,tournaments,wins,prizes,spent,cash_games,cash_net",
        "4,Dan,41.0,9,2,660,900,5,-200",
    ]
    room.audit()


def test_npcs_and_refunded_tournaments_count_for_nothing(each_store, monkeypatch):
    room, ann, bob = founded()
    always_wins(monkeypatch, "npc", "Bob")
    for players, options in [([ann], "npcs=1"), ([ann, bob], ""), ([bob, ann], "npcs=1")]:
        code = ann.ask(f"host club tournament {options}")["game"]
        for each in players:
            each.ask(f"join {code}")
        ann.ask(f"start {code}")
        if options:
            room.run_until(lambda: open_games(ann)[0]["state"] == "running")
            for each in players[1:]:
                each.ask("leave confirm")
            while players[0].ask("me")["games"]:
                room.play_hand(players[0], move="allin")
                room.wait(0)
        else:
            room.play_hand(ann, bob)
        ann.ask(f"close {code}")
    standings = rows(ann.ask("season"), "name", "points", "tournaments", "wins")
    assert standings == [("Bob", 14.14, 1, 1), ("Ann", 10, 1, 0)]


def test_a_tie_shares_the_better_place_and_then_wins_and_cash_decide():
    places = [("Ann", 1, 2), ("Bob", 1, 4), ("Cat", 1, 4), ("Dan", 1, 7), ("Eve", 1, 8)]
    places += [("Dan", 2, 1), ("Fay", 2, 2)]
    ids = {name: number for number, (name, *_) in enumerate(places)}
    finishes = [TournamentResult("cup", run, ids[n], n, place, 0, 0) for n, run, place in places]
    rules = SeasonRules(since=0, points=(5, 5))
    board = leaderboard(finishes, [CashResult(ids["Fay"], "Fay", 1)], rules)
    assert [(row.place, row.name, row.points) for row in board] == [
        (1, "Ann", 5),
        (1, "Dan", 5),
        (3, "Fay", 5),
        (4, "Bob", 5),
        (4, "Cat", 5),
        (6, "Eve", 0),
    ]


def seasons(client):
    return [(row["name"], row["ends_at"]) for row in client.ask("season")["seasons"]]


@pytest.mark.parametrize(
    ("zone", "end"),
    [
        ("America/New_York", "2027-07-01T04:00:00+00:00"),
        ("Asia/Tokyo", "2027-06-30T15:00:00+00:00"),
    ],
)
def test_a_new_time_zone_makes_no_extra_season(zone, end):
    room, ann, _ = founded()
    wait_until(room, "2027-04-10T00:00Z")
    ann.ask(f"clubset timezone={zone}")
    assert seasons(ann) == [("Q1 2027", "2027-04-01T00:00:00+00:00"), ("Q2 2027", end)]


def test_seasons_go_by_the_month_or_by_hand_or_by_the_year():
    room, ann, _ = founded()
    ann.ask("clubset season=monthly")
    wait_until(room, "2027-02-10T00:00Z")
    ann.ask("newseason Spring league")
    wait_until(room, "2027-08-01T00:00Z")
    assert seasons(ann)[-1] == ("Spring league", None)
    ann.ask("newseason")
    ann.ask("clubset season=year")
    assert seasons(ann) == [
        ("January 2027", "2027-02-01T00:00:00+00:00"),
        ("February 2027", "2027-02-10T00:00:00+00:00"),
        ("Spring league", "2027-08-01T00:00:00+00:00"),
        ("2027", "2028-01-01T00:00:00+00:00"),
    ]
