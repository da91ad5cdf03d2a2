from collections import Counter
from random import Random

from hypothesis import given
from hypothesis import strategies as st

from merlion.games.tournament.balancing.by_seats import balance_by_seats, seat_rank
from merlion.games.tournament.balancing.seating import Reason, WaitingPlayer
from tests.support.seating import places, seating, sizes_after, table, tables_of

FULL = "123456789"


def balance(before, seed=0):
    return balance_by_seats(before, Random(seed))


def test_the_worst_seat_posts_the_big_blind_next_and_the_best_has_just_been_passed():
    a = table("A", "13468", big_blind=4)
    assert sorted(a.empty_seats(9), key=lambda seat: seat_rank(a, seat, 9)) == [5, 7, 9, 2]


def test_the_seat_of_a_big_blind_who_busted_is_the_best():
    a = table("A", "1368", big_blind=4)
    assert max(a.empty_seats(9), key=lambda seat: seat_rank(a, seat, 9)) == 4


def test_tables_within_one_player_are_left_alone():
    assert balance(seating(table("A", FULL), table("B", FULL), table("C", "12345678"))) == []


def test_9_9_7_becomes_9_8_8_and_the_mover_takes_the_best_seat():
    before = seating(table("A", FULL), table("B", FULL), table("C", "1345689", big_blind=4))
    (move,) = moves = balance(before)
    assert sorted(sizes_after(before, moves)) == [8, 8, 9]
    assert (places(moves)[move.name], move.reason) == ("C2", Reason.BALANCE)


def test_the_mover_is_drawn_evenly_from_all_of_the_fullest_tables():
    before = seating(
        table("A", FULL), table("B", FULL), table("C", "1234567"), table("D", "12345678")
    )
    drawn = Counter(balance(before, seed)[0].name for seed in range(1800))
    assert set(drawn) == {letter + seat for letter in "AB" for seat in FULL}
    assert 65 < min(drawn.values()) <= max(drawn.values()) < 135


def test_a_draw_stands_until_it_lands_unless_it_is_no_longer_needed():
    a, c = table("A", FULL), table("C", "1234567")
    for seed in range(5):
        assert list(places(balance(seating(a, table("B", FULL), c, pending={"B4": 2}), seed))) == [
            "B4"
        ]
    assert (
        balance(seating(table("A", "12345678"), table("B", "12345678"), c, pending={"B4": 2})) == []
    )


def test_when_a_table_breaks_the_last_big_blind_gets_the_best_seat_and_the_worst_stays_empty():
    # Hands before the big blind: A4 5, B8 4, A2 4 (but a seat sooner), B5 2, B3 1, A6 0.
    before = seating(
        table("A", "135789", big_blind=5),
        table("B", "124679", big_blind=1),
        table("C", "13579", big_blind=5),
        breaking=frozenset({3}),
    )
    moves = balance(before)
    assert list(places(moves).items()) == [
        ("C5", "A4"),
        ("C3", "B8"),
        ("C1", "A2"),
        ("C9", "B5"),
        ("C7", "B3"),
    ]
    assert {move.reason for move in moves} == {Reason.TABLE_BROKE}


def test_a_seat_is_passed_over_if_it_would_leave_tables_two_apart():
    # A has the three best seats, but taking the third would make it 9 against 7.
    before = seating(
        table("A", "123456", big_blind=1),
        table("B", "156789", big_blind=1),
        table("C", "1234", big_blind=4),
        breaking=frozenset({3}),
    )
    assert places(balance(before)) == {"C4": "A9", "C3": "A8", "C2": "B4", "C1": "B3"}


def test_the_table_that_breaks_is_picked_at_random():
    before = seating(*(table(letter, "123456") for letter in "ABC"))
    assert {balance(before, seed)[0].name[0] for seed in range(30)} == set("ABC")


def test_the_final_table_forms_as_soon_as_the_field_fits():
    before = seating(table("A", "12345"), table("B", "1234"))
    moves = balance(before)
    assert (sizes_after(before, moves), moves[0].reason) == ([9], Reason.FINAL_TABLE)
    assert balance(seating(table("A", "12345"), table("B", "12345"))) == []


def test_a_late_entrant_goes_to_the_shortest_table():
    before = seating(
        table("A", FULL), table("B", "12345679"), waiting=(WaitingPlayer("Ann", 1000),)
    )
    assert places(balance(before)) == {"Ann": "B8"}


def test_a_late_entrant_who_needs_a_new_table_gets_company():
    before = seating(table("A", FULL), table("B", FULL), waiting=(WaitingPlayer("Ann", 1000),))
    moves = balance(before)
    assert set(tables_of(moves).values()) == {"C"}
    assert sorted(sizes_after(before, moves)) == [6, 6, 7]


@given(st.data(), st.integers(2, 9), st.integers(0, 12))
def test_any_seating_ends_even_on_the_fewest_tables_with_one_player_to_a_seat(data, seats, late):
    taken = data.draw(st.lists(st.sets(st.integers(1, seats), min_size=1), min_size=1, max_size=2))
    taken += data.draw(st.lists(st.sets(st.integers(1, seats), min_size=1), max_size=6))
    tables = [
        table(letter, "".join(map(str, s))) for letter, s in zip("ABCDEFGH", taken, strict=False)
    ]
    waiting = tuple(WaitingPlayer(f"Late{n}", 1) for n in range(late))
    before = seating(*tables, seats=seats, waiting=waiting)
    moves = balance(before)
    sizes = sizes_after(before, moves)
    assert (sum(sizes), len(sizes)) == (before.players, -(-before.players // seats))
    assert max(sizes) - min(sizes) <= 1
    seats_taken = [(m.table, m.seat) for m in moves] + [
        (t.number, s) for t in tables for s in t.sitters
    ]
    assert len(set(seats_taken)) == len(seats_taken)
    assert len({move.name for move in moves}) == len(moves)
