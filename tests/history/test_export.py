"""Other programs must read our files, and reach our stacks."""

import re
import tomllib

import pokerkit
import pytest

from merlion.history.export import FORMATS
from merlion.history.export.view import RecordView
from merlion.history.phh import parse_hand
from merlion.history.replay import replay
from merlion.store.hands import HandFilter, page
from tests.support.matches import hands_of
from tests.support.room import Room, cash, tournament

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
        assert replay(parse_hand(fields)) == [row.finishing_stack for row in record.seats]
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


def test_a_matchs_hands_replay_under_the_competitions_customs():
    for record in hands_of(*["random"] * 4, stacks=(250, 420, 900, 2000), deals=200):
        (fields,) = tomllib.loads(FORMATS["phh"].text(RecordView.with_all_cards(record))).values()
        assert replay(parse_hand(fields)) == fields["finishing_stacks"]
