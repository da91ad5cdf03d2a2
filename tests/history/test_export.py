"""Other programs must read our files, and reach our stacks."""

import re
import tomllib

import pokerkit
import pytest
from msgspec.structs import replace

from merlion.history.export import FORMATS
from merlion.history.export.view import RecordView
from merlion.history.phh import parse_hand
from merlion.history.replay import replay
from merlion.store.hand_export import text_page
from merlion.store.hands import HandFilter, page
from tests.support.matches import hands_of
from tests.support.room import Room, cash, league, tournament

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")

MIX = {"npc_mix": "{ random = 1, caller = 2 }", "npcs": 5}


class WithAntes(pokerkit.PokerStarsParser):
    """PokerKit's own parser skips this format's antes."""

    ANTE_POSTING = re.compile(r"(?P<player>.+): posts the ante (?P<ante>\d+)")


def records(section, seed=1):
    """Ann is player 1, and calls everything."""
    room = Room(section, "[accounts]\nstarting_chips = 1000000\n", seed=seed)
    (ann,) = room.seat("Ann", game="main")

    def step():
        if ann.turn:
            ann.send("call")
        if len(ann.all("notice")) > len(ann.all("topup") + ann.all("error")):
            ann.send("topup")
        return room.db.execute("SELECT COUNT(*) FROM hands").fetchone()[0] >= 50

    room.run_until(step, seconds=10**5)
    return page(room.db, HandFilter(None, None, None), 0, 1000).records


GAMES = {
    "antes": cash(ante=1, **MIX),
    "heads-up": cash(ante=2, big_blind_ante=True, **MIX | {"npcs": 1}),
    "big-blind ante": cash(ante=2, big_blind_ante=True, **MIX),
    "limit": cash(variant="flhe", buy_in=[10, 30], **MIX),
    "omaha": cash(variant="plo", **MIX),
    "tournament": tournament("main", levels=[[10, 20, 5]], **MIX | {"npcs": 150}),
}


def views(name):
    for record in records(GAMES[name]):
        yield RecordView.with_all_cards(record)
        yield RecordView.of_player(record, 1)


def is_known_difference(record):
    """A short stack's post, or a raise that only one set of rules allows."""
    stacks = {row.seat: row.starting_stack for row in record.seats}
    if stacks[record.big_blind_seat] < record.blinds[1] + record.ante:
        return True
    if min(stacks.values()) < record.blinds[0] + record.ante:
        return True
    return record.variant == "flhe" and any(not row.finishing_stack for row in record.seats)


def assert_same_stacks(history, record):
    *_, end = history
    by_name = dict(zip(history.players, end.stacks, strict=True))
    odd_chips = sum(pot.amount % len(pot.winners) for pot in record.pots)
    ours = {row.name: row.finishing_stack for row in record.seats}
    assert not end.status
    assert by_name == pytest.approx(ours, abs=odd_chips)


@pytest.mark.parametrize("name", GAMES)
def test_we_and_pokerkit_replay_our_phh(name):
    compared = []
    for view in views(name):
        record, text = view.record, FORMATS["phh"].text(view)
        (fields,) = tomllib.loads(text).values()
        stacks = replay(parse_hand(fields)).finishing_stacks
        assert stacks == [row.finishing_stack for row in record.seats]
        (history,) = pokerkit.HandHistory.loads_all(text)
        if not is_known_difference(record):
            assert_same_stacks(history, record)
            compared.append(record)
    assert len(compared) > 40
    assert name == "heads-up" or any(len(record.pots) > 1 for record in compared)


@pytest.mark.parametrize("name", ["antes", "tournament"])
def test_pokerkit_replays_our_tracker_text(name):
    wanted = [view for view in views(name) if not is_known_difference(view.record)]
    text = "".join(map(FORMATS["pokerstars"].text, wanted))
    for history, view in zip(WithAntes()(text, error_status=True), wanted, strict=True):
        history.ante_trimming_status = True
        assert_same_stacks(history, view.record)
    assert "side pot-2" in text


@pytest.mark.parametrize("form", FORMATS)
def test_a_player_gets_only_the_cards_they_saw(form):
    hidden = 0
    for record in records(cash(npcs=5)):
        own, whole = RecordView.of_player(record, 1), RecordView.with_all_cards(record)
        for row in record.seats:
            cards = " ?".join(row.cards) + r"\b"
            was_seen = row.player == 1 or row.seat in record.shown
            hidden += not was_seen
            assert bool(re.search(cards, FORMATS[form].text(own))) == was_seen
            assert re.search(cards, FORMATS[form].text(whole))
    assert hidden > 100


def test_a_tournament_hand_is_headed_as_one():
    text = FORMATS["pokerstars"].text(next(views("tournament")))
    assert re.match(
        r"PokerStars Hand #\d+: Tournament #(\d+), 100\+0 Hold'em No Limit - Level I \(10/20\)"
        r" - 2027/01/15 08:00:\d\d UTC \[2027/01/15 03:00:\d\d ET\]\nTable '\1 \d' 9-max Seat #",
        text,
    )


def tracker_text(room, player=None, size=7):
    texts, after = [], 0
    while after is not None:
        wanted = HandFilter(player, None, None)
        some, after = text_page(room.db, wanted, FORMATS["pokerstars"], after, size)
        texts += some
    return texts


def numbers(texts, kind="Hand"):
    return [int(re.search(rf"{kind} #(\d+)", text)[1]) for text in texts]


def test_hands_and_tournaments_are_numbered_apart_between_rooms_and_alike_in_each_export():
    rooms = [Room(tournament(start="full", max_players=2), now=1.8e9 + t) for t in (0, 0.001)]
    for room in rooms:
        players = room.seat("Ann", "Bob", game="cup")
        room.play_hand(*players)
        first = tracker_text(room)
        room.play_hand(*players)
        assert tracker_text(room.after_a_crash(downtime=60))[:1] == first
        assert numbers(tracker_text(room, player=2)) == numbers(tracker_text(room))
    texts = tracker_text(rooms[0]) + tracker_text(rooms[1])
    assert (len(set(numbers(texts))), len(set(numbers(texts, "Tournament")))) == (4, 2)
    assert max(numbers(texts) + numbers(texts, "Tournament")) < 2**63


def test_two_matches_on_one_seed_share_no_hand_number():
    first = hands_of("caller", "caller", deals=50, tables=10)
    second = [replace(record, started_at=record.started_at + 0.001) for record in first]
    texts = [FORMATS["pokerstars"].text(RecordView.with_all_cards(r)) for r in first + second]
    assert len(set(numbers(texts))) == 100
    assert not any("Zoom" in text for text in texts)


def test_only_a_leagues_hands_are_marked_as_zoom():
    heading = r"PokerStars Zoom Hand #\d+:  Hold'em No Limit .*\nTable 'main:1' "
    for section, is_zoom in [(league("main", npcs=12), True), (cash(npcs=5), False)]:
        text = FORMATS["pokerstars"].text(RecordView.with_all_cards(records(section)[0]))
        assert bool(re.match(heading, text)) == ("Zoom" in text) == is_zoom


@pytest.mark.usefixtures("each_store")
def test_each_entrant_of_a_tournament_is_placed_once_in_their_last_hand():
    room = Room(
        tournament(
            npcs=22, npc_mix="{ random = 1 }", levels=[[100, 200]], re_entries=1, late_seconds=600
        )
    )
    (ann,) = room.seat("Ann", game="cup")

    def step():
        if ann.turn:
            ann.send("allin")
        if not ann.all("join")[1:] and any(e["name"] == "Ann" for e in ann.all("eliminated")):
            ann.ask("join cup")
        return room.db.execute("SELECT 1 FROM runs").fetchone()

    room.run_until(step, seconds=10**5)
    texts, ordinals = tracker_text(room), {2: "nd", 3: "rd", 21: "st", 22: "nd"}
    finishes = room.db.execute("SELECT name, place, prize, entries FROM finishes").fetchall()
    for name, place, prize, _ in finishes:
        line = f"{name} finished the tournament in {place}{ordinals.get(place, 'th')} place"
        line += f" and received {prize}." if prize else ""
        if place == 1:
            line = f"{name} wins the tournament and receives {prize} - congratulations!"
        assert line in [text for text in texts if f": {name} (" in text][-1].splitlines()
    assert "".join(texts).count(" the tournament ") == len(finishes) == 22
    assert {name: entries for name, *_, entries in finishes if entries > 1} == {"Ann": 2}
    assert re.search("^Ann (wins|finished)", tracker_text(room, player=1)[-1], re.MULTILINE)


def test_a_matchs_hands_replay_under_the_competitions_customs():
    for record in hands_of(*["random"] * 4, stacks=(250, 420, 900, 2000), deals=200):
        (fields,) = tomllib.loads(FORMATS["phh"].text(RecordView.with_all_cards(record))).values()
        assert replay(parse_hand(fields)).finishing_stacks == fields["finishing_stacks"]
