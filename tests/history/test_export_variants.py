"""Every variant and house option is exported whole, and with only the cards that were seen."""

import re
import tomllib
from collections import Counter
from functools import cache
from random import Random

import pokerkit
import pytest
from msgspec.structs import replace

from merlion import poker
from merlion.acpc.gamedef import parse_gamedef
from merlion.acpc.log import replay_log, state_line
from merlion.history.export import FORMATS
from merlion.history.export.view import RecordView
from merlion.history.phh import replay_phh
from merlion.poker.variants import VARIANTS
from merlion.store.hands import decode_record
from tests.history.random_records import random_record, recorded
from tests.poker.test_against_pokerkit import PHH_VARIANTS
from tests.store.test_released_tournaments import released
from tests.support.notation import call_down, deal, deal_on, play
from tests.support.random_hands import legal_action

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")


@cache
def records(name):
    return [random_record(name, seed) for seed in range(40)]


def views(record):
    return RecordView.with_all_cards(record), RecordView.of_player(record, 1)


def text_for_ann(form, hand):
    return FORMATS[form].text(RecordView.of_player(recorded(hand), 1))


def finishing_stacks(record):
    return [row.finishing_stack for row in record.seats]


def stacks_by_tracker_text(text):
    """Add up the chips that the text moves, as a tracker does."""
    stacks = {name: int(n) for name, n in re.findall(r"Seat \d+: (\S+) \((\d+) in chips", text)}
    bets = Counter()
    for line in text.splitlines():
        if re.match(r"\*\*\* (?!HOLE|3rd|DEALING)|\S+: (discards|stands)", line):
            bets.clear()
        elif paid := re.match(r"(\S+): (posts the ante|raises \d+ to|\D+) (\d+)( and.*)?$", line):
            name, verb, amount = paid[1], paid[2], int(paid[3])
            added = amount - bets[name] if verb.startswith("raises") else amount
            stacks[name] -= added
            bets[name] += 0 if verb.endswith("ante") else added
            assert bool(paid[4]) == (stacks[name] == 0)
        elif won := re.match(r"(\S+) collected (\d+)", line):
            stacks[won[1]] += int(won[2])
        elif returned := re.match(r"Uncalled bet \((\d+)\) returned to (\S+)", line):
            stacks[returned[2]] += int(returned[1])
    return stacks


def assert_both_formats_end_alike(record):
    for view in views(record):
        ((_, outcome),) = replay_phh(FORMATS["phh"].text(view).splitlines(keepends=True))
        assert outcome.finishing_stacks == finishing_stacks(record)
        by_name = {row.name: row.finishing_stack for row in record.seats}
        assert stacks_by_tracker_text(FORMATS["pokerstars"].text(view)) == by_name


@pytest.mark.parametrize("name", VARIANTS)
def test_exported_hands_end_on_their_stacks(name):
    for record in records(name):
        assert_both_formats_end_alike(record)


def test_the_random_hands_have_every_option_and_an_exhausted_deck():
    omaha = records("plo8")
    assert any(record.bomb_pot for record in omaha)
    assert any(post.kind == "straddle" for record in omaha for post in record.posts)
    assert any(len(pot.parts) == 4 for record in omaha for pot in record.pots)
    assert any(record.board for record in records("razz"))
    assert any(sum(len(d.drawn) for d in record.draws) > 52 for record in records("badugi"))


def test_hands_stored_by_the_release_are_exported():
    stored = released().execute("SELECT record FROM hands").fetchall()
    assert stored
    for (text,) in stored:
        assert_both_formats_end_alike(decode_record(text))


@pytest.mark.parametrize("code", PHH_VARIANTS)
def test_pokerkit_replays_our_phh(code):
    compared = 0
    for seed in range(11):
        record = random_record(PHH_VARIANTS[code].name, seed, least_stack=25)
        has_short_raise = any(a.move in ("bet", "raise") and a.amount % 10 for a in record.actions)
        has_high_only_side_pot = record.pots[0].parts and not record.pots[-1].parts
        if record.second_board or has_high_only_side_pot or (record.rules.caps and has_short_raise):
            continue
        # It sees that the stud deck has run out only if it is told every card.
        for view in views(record)[: 1 if record.bring_in and record.board else 2]:
            ((*_, end),) = pokerkit.HandHistory.loads_all(FORMATS["phh"].text(view))
            shares = sum(len(pot.winners) - 1 for pot in record.pots)
            assert not end.status
            assert end.stacks == pytest.approx(finishing_stacks(record), abs=shares)
            compared += 1
    assert compared >= 8


def with_other_hidden_cards(record):
    """The same hand to Ann, in which every card that she did not see is changed."""

    def changed(cards, seen=()):
        return tuple(card if card in seen else "Xx" for card in cards)

    seats = [
        row
        if row.seat in (1, *record.shown)
        else replace(row, cards=changed(row.cards, row.cards[2:6] if record.bring_in else ()))
        for row in record.seats
    ]
    draws = [
        d if d.seat == 1 else d._replace(discards=changed(d.discards), drawn=changed(d.drawn))
        for d in record.draws
    ]
    return replace(record, seats=tuple(seats), draws=tuple(draws))


@pytest.mark.parametrize("form", FORMATS)
@pytest.mark.parametrize("name", VARIANTS)
def test_a_players_export_owes_nothing_to_a_hidden_card_or_anothers_draw(name, form):
    pairs = [(record, with_other_hidden_cards(record)) for record in records(name)]
    assert sum(record != other for record, other in pairs) > 10
    for pair in pairs:
        real, other = (FORMATS[form].text(RecordView.of_player(each, 1)) for each in pair)
        assert real == other


@pytest.mark.parametrize("form", FORMATS)
@pytest.mark.parametrize("name", ["stud", "triple_draw", "plo5"])
def test_the_operators_export_has_every_card(name, form):
    for record in records(name):
        text = FORMATS[form].text(RecordView.with_all_cards(record))
        groups = [row.cards for row in record.seats] + [draw.discards for draw in record.draws]
        for cards in (*groups, record.board, record.second_board):
            assert all(card in text for card in cards)


def test_stud_is_written_with_its_up_cards_and_bring_in():
    hand = deal("5/10", [100, 100], {1: "AsAd9c", 2: "KsKd2c"}, "3h 4h", "stud")
    play(hand, "2 call, 1 raise 10, 2 call, 1 raise 10, 2 fold")
    (fields,) = tomllib.loads(text_for_ann("phh", hand)).values()
    assert (fields["variant"], fields["antes"], fields["bring_in"]) == ("F7S", [2, 2], 3)
    assert ", ".join(fields["actions"]) == (
        "d dh p1 AsAd9c, d dh p2 ????2c, p2 pb, p1 cbr 10, p2 cc, "
        "d dh p1 3h, d dh p2 4h, p1 cbr 10, p2 f"
    )
    text = text_for_ann("pokerstars", hand)
    assert "7 Card Stud Limit (10/20)" in text
    assert "button" not in text
    assert (
        "*** 3rd STREET ***\nDealt to Ann [As Ad 9c]\nDealt to Bob [2c]\n"
        "Bob: brings in for 3\nAnn: raises 7 to 10\nBob: calls 7\n"
        "*** 4th STREET ***\nDealt to Ann [As Ad 9c] [3h]\nDealt to Bob [2c] [4h]\n"
    ) in text
    assert "Seat 2: Bob folded on the 4th Street" in text


def test_a_draw_is_written_with_only_the_readers_own_cards():
    hand = deal("1/2", [100, 100], {1: "Ks7d4c2h", 2: "QsQd5h3c"}, "As 6d 8s", "badugi")
    play(hand, "2 call, 1 check, 1 draw Ks, 2 draw Qs Qd, 1 check, 2 check, 1 draw, 2 draw")
    play(hand, "1 raise 4, 2 fold")
    assert '"p1 sd Ks", "p2 sd ????", "d dh p1 As", "d dh p2 ????"' in text_for_ann("phh", hand)
    assert (
        "*** FIRST DRAW ***\nAnn: discards 1 card [Ks]\nDealt to Ann [7d 4c 2h] [As]\n"
        "Bob: discards 2 cards\nAnn: checks\nBob: checks\n"
        "*** SECOND DRAW ***\nAnn: stands pat on [7d 4c 2h As]\nBob: stands pat\n"
    ) in text_for_ann("pokerstars", hand)


def test_a_straddled_hand_that_is_run_twice_is_written_with_both_boards():
    house = {"straddle": True, "run_twice": [1, 2, 3]}
    hand = deal("1/2", [50] * 3, {1: "AsAd", 3: "KsKd"}, "2c 7d 9h Js 3s Kh 4d", house=house)
    play(hand, "1 raise 10, 2 fold, 3 call, 1 shove, 3 call")
    (fields,) = tomllib.loads(text_for_ann("phh", hand)).values()
    assert (fields["blinds_or_straddles"], fields["_second_board"]) == ([1, 2, 4], "2c7d9hKh4d")
    text = text_for_ann("pokerstars", hand)
    assert (
        "Cy: posts straddle 4\n*** HOLE CARDS ***\nDealt to Ann [As Ad]\nAnn: raises 6 to" in text
    )
    assert (
        "*** FIRST TURN *** [2c 7d 9h] [Js]\n*** FIRST RIVER *** [2c 7d 9h Js] [3s]\n"
        "*** SECOND TURN *** [2c 7d 9h] [Kh]\n*** SECOND RIVER *** [2c 7d 9h Kh] [4d]\n"
    ) in text
    assert "Ann collected 51 from pot\n*** SECOND SHOW DOWN ***" in text
    assert "and lost with a pair, and won (51) with three of a kind" in text


def test_a_table_with_a_higher_cap_than_five_says_so():
    hand = deal("1/2", [100, 100], variant=poker.FixedLimitHoldem(8))
    play(hand, "2 raise 4, 1 raise 6, 2 raise 8, 1 raise 10, 2 raise 12")
    assert_both_formats_end_alike(recorded(call_down(hand)))


CUSTOM_GAMES = [
    "nolimit, numPlayers = 2, stack = 400 300, blind = 2 4, firstPlayer = 1 2 2 2",
    "nolimit, numPlayers = 3, numRounds = 3, stack = 50 90 70, blind = 0 0 0, numRanks = 5, "
    "numBoardCards = 1 0 2",
    "limit, numPlayers = 3, numRounds = 3, blind = 3 1 2, raiseSize = 1 5 2, maxRaises = 2 0 6, "
    "firstPlayer = 2 3 1, numHoleCards = 1, numBoardCards = 0 1 0",
    "limit, numPlayers = 2, numRounds = 1, blind = 1 1, raiseSize = 1, maxRaises = 1, "
    "numSuits = 1, numRanks = 3, numHoleCards = 1, numBoardCards = 0",
]


@pytest.mark.parametrize("lines", CUSTOM_GAMES)
def test_a_match_of_any_game_file_replays_from_each_of_its_files(lines):
    game = parse_gamedef("\n".join(["GAMEDEF", *lines.split(", "), "END GAMEDEF"]))
    for seed in range(30):
        count, rng = len(game.stacks), Random(seed)
        deck = poker.shuffled_deck(rng.randbytes(8), None, game.variant.deck_for(count))
        stacks, positions = dict(enumerate(game.stacks, 1)), poker.Positions(count, 1, 2)
        hand = poker.Hand(game.variant, game.stakes, stacks, positions, deck, competition=True)
        while deal_on(hand) is not None and hand.result is None:
            hand.act(legal_action(hand.options, rng))
        record = recorded(hand, competition=True)
        assert_both_formats_end_alike(record)
        ((_, outcome),) = replay_log([state_line(0, record)], game)
        assert outcome.finishing_stacks == finishing_stacks(record)
