from random import Random

from merlion.games.tournament.balancing.by_stacks import StackRules, balance_by_stacks
from merlion.games.tournament.balancing.seating import Reason, WaitingPlayer
from tests.support.seating import seating, sizes_after, table, tables_of

FULL = "123456789"


def balance(before, least=3):
    return balance_by_stacks(before, Random(0), StackRules(least=least, ratio=5, wait_seconds=60))


def waiting(seconds=0, **stacks):
    return tuple(WaitingPlayer(name, stack, -seconds) for name, stack in stacks.items())


def test_uneven_tables_are_left_alone():
    assert balance(seating(table("A", FULL), table("B", "123"))) == []


def test_a_table_below_the_least_dissolves_into_the_waiting_list():
    moves = balance(seating(table("A", FULL), table("B", "14")))
    assert tables_of(moves) == {"B1": "wait", "B4": "wait"}
    assert {move.reason for move in moves} == {Reason.TABLE_BROKE}


def test_but_not_during_its_hand():
    assert balance(seating(table("A", FULL), table("B", "14", is_in_hand=True))) == []


def test_like_stacks_form_a_table_from_the_largest_down():
    before = seating(table("A", FULL), waiting=waiting(Ann=5000, Bob=100, Cat=1000, Dan=2000))
    # Bob is outside the ratio, but the new table counts as an open one.
    assert list(tables_of(balance(before))) == ["Ann", "Dan", "Cat", "Bob"]
    assert set(tables_of(balance(before)).values()) == {"B"}


def test_stacks_outside_the_ratio_form_no_table():
    assert balance(seating(table("A", FULL), waiting=waiting(Ann=5001, Bob=2000, Cat=1000))) == []


def test_one_huge_stack_does_not_stop_the_rest_forming_a_table():
    others = waiting(Ann=90_000, Bob=300, Cat=200, Dan=100)
    before = seating(table("A", "12345678", stacks=80_000), waiting=others)
    assert tables_of(balance(before)) == {"Bob": "B", "Cat": "B", "Dan": "B", "Ann": "A"}


def test_a_short_stack_goes_to_the_smallest_largest_stack_and_any_other_to_the_nearest():
    before = seating(
        table("A", "123", stacks=[100, 100, 9000]),
        table("B", "123", stacks=[1500, 1500, 1500]),
        table("C", "123", stacks=[100, 100, 4000]),
        table("D", "12", stacks=[999, 5000]),
    )
    assert tables_of(balance(before)) == {"D1": "B", "D2": "C"}


def test_the_shortest_stack_gets_the_only_open_seat_and_the_rest_wait():
    before = seating(table("A", "12345678"), table("B", "12", stacks=[700, 300]))
    assert tables_of(balance(before)) == {"B2": "A", "B1": "wait"}


def test_after_the_set_wait_the_ratio_is_waived():
    stacks = {"Ann": 9000, "Bob": 500, "Cat": 10}
    assert balance(seating(table("A", FULL), waiting=waiting(59, **stacks))) == []
    moves = balance(seating(table("A", FULL), waiting=waiting(60, **stacks)))
    assert tables_of(moves) == dict.fromkeys(stacks, "B")


def test_someone_at_the_limit_gets_an_open_seat_before_a_shorter_stack():
    before = seating(table("A", "12345678"), waiting=waiting(60, Ann=900) + waiting(5, Bob=10))
    assert tables_of(balance(before)) == {"Ann": "A"}


def test_and_if_need_be_the_fullest_tables_make_up_the_numbers():
    before = seating(table("A", FULL), table("B", FULL), waiting=waiting(60, Ann=500))
    moves = balance(before)
    assert sizes_after(before, moves) == [8, 8, 3]
    assert [move.reason for move in moves] == [Reason.ENTRY, Reason.BALANCE, Reason.BALANCE]


def test_a_table_being_made_up_waits_for_the_players_who_were_drawn():
    drawn = {"pending": {"A3": 1, "A7": 1}, "awaiting": frozenset({2})}
    assert tables_of(balance(seating(table("A", FULL), table("B", "5"), **drawn))) == {
        "A3": "B",
        "A7": "B",
    }


def test_unless_a_seat_has_opened_meanwhile():
    drawn = {"pending": {"A3": 1, "B7": 2}, "awaiting": frozenset({3})}
    before = seating(table("A", FULL), table("B", "12345678"), table("C", "5"), **drawn)
    assert tables_of(balance(before)) == {"C5": "B"}


def test_where_the_numbers_allow_nothing_else_a_table_plays_below_the_least():
    assert balance(seating(table("A", "123"), table("B", "12"), seats=4)) == []


def test_at_tables_of_two_an_odd_player_out_passes_the_wait_on():
    moves = balance(seating(table("A", "12"), seats=2, waiting=waiting(60, Ann=500)), least=2)
    assert list(tables_of(moves).values()) == ["B", "B"]


def test_the_final_table_forms_as_soon_as_the_field_fits():
    before = seating(table("A", "123"), table("B", "12345"), waiting=waiting(Ann=5))
    assert tables_of(balance(before)) == dict.fromkeys(["Ann", "A1", "A2", "A3"], "B")
