import csv
import re
from io import StringIO

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from merlion.games.tournament.blind_sheet import read_sheet
from merlion.games.tournament.levels import Level, fault_in
from merlion.games.tournament.sheet_rows import MAX_CHARACTERS, MAX_ROWS

USUAL_BREAK = 300
EVENING = (Level(25, 50, 0, 900), Level(100, 200, 25, 900, 600), Level(1500, 3000, 3000, 1200))


def read(text):
    return read_sheet(text, USUAL_BREAK)


@pytest.mark.parametrize(
    "text",
    [
        "25\t50\t\t15\n100\t200\t25\t15\nBreak\t\t\t10\n1,500\t3,000\t3,000\t20",
        "25,50,0,15\n100,200,25,15\nbreak,10\n1500,3000,3000,20\n",
        '25,50,,15\n100,200,25,15\nBREAK 10 min,,,\n"1,500","3,000","3,000",20\n,,,\n',
        "25, 50, -, 15\n100, 200, 25, 15\nBreak, 10\n1,500, 3,000, 3,000, 20",
        "\ufeff25;50;-;15:00\r\n\r\n100;200;25;15:00\r\nBreak;;;10:00\r\n1 500;3k;3k;0:20:00\r\n",
        "25 50 - 15\r100  200  25  15\rBreak 10\r1,500 3,000 3,000 20",
        "25/50 15 min\n100/200/25 15min\n10 minute break\n1.5k/3k/3k 20 minutes",
        "25 - 50 15 min\n100-200 25 15\nBreak (10 min)\n1,500 / 3,000 ante 3,000 20m",
        "1 25 50 0 15\n2 100 200 25 15\nBreak 10\n3 1500 3000 3000 20",
        "1,25,50,0,15\n2,100,200,25,15\n3,Break,,,10\n4,1500,3000,3000,20",
        "1\t25/50\t\t15\n2\t100/200\t25\t15\n\tBreak\t\t10\n3\t1500/3000\t3000\t20",
        "1. 25/50 15 min\n2. 100/200/25 15 min\nBreak: 10\n3. 1500/3000/3000 20 min",
        "Level 1: 25/50, 15 min\nLevel 2: 100/200/25, 15 min\nDinner break, 10 min\n"
        "Level 3: 1,500/3,000/3,000, 20 min",
        "2027 Spring Break Cup\nMarch 12, 2027\nBlinds and antes\n\nLevel 1 - 25/50 - 15 min\n"
        "Level 2 100 200 25 15\nBreak 10\nLevel 3 1,500 3,000 3,000 20\nGood luck!",
        "\t25\t50\t\t15\t\n\t100\t200\t25\t15\t\n\tBreak\t10\n\t1500\t3000\t3000\t20\t",
        "12/03/2027\nStack,10000\nDuration,BB Ante,Big Blind,Small Blind,Notes,Avg stack (BB)\n"
        "15,,50,25,Rebuys; 2 each,200\n15,25,200,100,Break after this,50\n"
        "10,Break,,,Color up 25s,\n20,3000,3000,1500,,9",
        'Level\tTime\t"Small\nblind"\tBig blind\tAnte\tLength (min)\n1\t7:00 PM\t25\t50\t\t15\n'
        "2\t7:15 PM\t100\t200\t25\t15\nBreak 1\t7:30 PM\t\t\t\t10\n3\t7:40 PM\t1500\t3000\t3k\t20",
        "Level;Blinds;Ante;Time\n1;25/50;;15\n2;100-200;25;15\n;Break;;10\n3;1.5k/3k/3k;;20",
        "Level Small Blind Big Blind BB Ante Minutes Notes\nLevel 1 25 50 15 min\n"
        "Level 2 100 200 25 15 last rebuy\nBreak 10\nLevel 3 1,500 3,000 3,000 20",
        "SB BB Ante Length\n25 50 - 15\n100 200 25 15\n10 min break\n1500 3000 3000 20",
        "| SB | BB | Ante | Mins |\n|---|---|---|---|\n| 25 | 50 | | 15 |\n"
        "| 100 | 200 | 25 | 15 |\n| Break | | | 10 |\n| 1,500 | 3,000 | 3,000 | 20 |",
    ],
)
def test_one_sheet_as_people_write_it(text):
    assert read(text) == EVENING


@pytest.mark.parametrize(
    ("text", "levels"),
    [
        ("25/50", [(25, 50)]),
        ("100,200\n200,400,400", [(100, 200), (200, 400, 400)]),
        ("500/1,000\n1,000/2,000", [(500, 1000), (1000, 2000)]),
        ("1 2\n2 4\n3 6", [(1, 2), (2, 4), (3, 6)]),
        ("1 2 0\n2 4 1", [(1, 2), (2, 4, 1)]),
        ("1 1 2\n2 2 4", [(1, 2), (2, 4)]),
        ("1,100,200\n2,200,400", [(100, 200), (200, 400)]),
        ("1/2/2\n2/4/4", [(1, 2, 2), (2, 4, 4)]),
        ("25 50 5\n50 100 10", [(25, 50, 5), (50, 100, 10)]),
        ("25/50/15\n50/100/15", [(25, 50, 15), (50, 100, 15)]),
        ("SB BB Ante\n25 50 15\n50 100 15", [(25, 50, 15), (50, 100, 15)]),
        ("SB,BB,Minutes\n25,50,7.5\n50,100,", [(25, 50, 0, 450), (50, 100)]),
        ("25 50 1 hour\n50 100 90 sec", [(25, 50, 0, 3600), (50, 100, 0, 90)]),
        ("0 100", [(0, 100)]),
        ("Blinds,Minutes per level\n25/50,15", [(25, 50, 0, 900)]),
        ("1 25/50\n2 10 min break", [(25, 50, 0, None, 600)]),
        ("25/50\nDinner break\n50/100", [(25, 50, 0, None, USUAL_BREAK), (50, 100)]),
        ("25/50\nBreak 10\nDinner 1 hr", [(25, 50, 0, None, 4200)]),
    ],
)
def test_sheets_that_have_one_reading(text, levels):
    assert read(text) == tuple(Level(*level) for level in levels)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("250,500\n500,1,000", "row 2 .* if a comma there marks thousands, leave it out"),
        ("1,500,3,000", "row 1 .* if a comma there marks thousands"),
        ("25,50\n400,800,1,200", "row 2 can be read two ways; if a comma there marks thousands"),
        ("SB,BB,Ante\n25,50,0\n500,1000,1,000", "row 3 .* if a comma there marks thousands"),
        ("100/200,200\n200/400,400", "row 1 can be read two ways; if a comma"),
        ("Cup\n25 50 15\n50 100 15", "row 2 ends in either .* write 25/50/15 or 25/50 15 min"),
        ("25/50 15\n50/100 15\n200/400 20", "row 1 ends in either an ante or minutes"),
        ("25 50 20\n50 100 10 20", "row 1 ends in either an ante or minutes"),
        ("1 2 2\n2 4 4", "row 1 starts with either the level's number or its small blind; add a"),
        ("15 25 50\n15 50 100", "row 1 does not look like .* add a header row"),
        ("SB BB Ante Minutes\n25 50 15", "row 2 lacks its ante or its minutes; write -"),
        ("Time,SB,BB\n19:00,1,2\n19:20,2,4\n19:40,3,6", "row 2 .* name the column Start or Length"),
        ("25/50 0:15", "row 1 has '0:15', which may be hours or minutes"),
        ("25/50 15:00:00", "row 1 has '15:00:00', which may be hours or minutes"),
        ("25/50\nBreak 1\n50/100", "row 2 is a break of unclear length; write it as Break 10 min"),
        ("25/50\nBreak, color up 25s", "row 2 is a break of unclear length"),
        ("500;1.000", "row 1 has '1.000' where it needs chips, such as 300, 1,200 or 1.5k$"),
    ],
)
def test_a_row_with_two_readings_is_named_with_a_remedy(text, message):
    with pytest.raises(ValueError, match=f"^{message}"):
        read(text)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Cup\r\n\r\n200,400\r\n100,200", "row 4 lowers the blinds$"),
        ('"Small\nblind",BB\n200,400\n100,200', "row 4 lowers the blinds$"),
        ("50/25", "row 1 needs a big blind at least as large as its small one"),
        ("200\t100", "row 1 needs a big blind at least as large as its small one$"),
        ("25/50\n100", "row 2 needs a small blind and a big blind"),
        ("Level 1", "row 1 needs a small blind and a big blind"),
        ("25 5O\n50 100", "row 1 has '5o' where it needs chips"),
        ("#REF!,50,0,15\n50,100,0,15", "row 1 has '#ref!' where it needs chips"),
        ("25/50\nLevel 2: 50/100 15 min then a break", "row 2 has more than two blinds"),
        ("-25 50", "row 1 has '-25' where it needs chips"),
        ("0.5/1", "row 1 has '0.5' where it needs chips"),
        ("1/9999999999999", "row 1 has stakes above"),
        ("25 50 0 soon", "row 1 has 'soon' where it needs a length"),
        ("25 50 0 0", "row 1 must last from a second to 1,440 minutes"),
        ("25 50 0 15 3", "row 1 has more than two blinds, an ante and a length"),
        ("25/50\nBreak 2000 min", "row 2 must last from a second to 1,440 minutes"),
        ("Break 10\n25/50", "row 1 is a break before the first level"),
        ("SB,BB,Ante,BB Ante\n1,2,0,2", "row 1 has two columns for 'ante'"),
        ("SB,BB,Length (sec)\n1,2,900", "row 1 has the column .* give the lengths in minutes"),
        ('SB,BB,Notes\n1,2,"first\n2,4,second', "row 2 opens a quote that is never closed"),
        ("25/50\n50/100\nSB BB\n100 200", "row 1 is above the header"),
        ("", "needs at least one level"),
        ("Friday night\nSB\tBB\n", "needs at least one level"),
        pytest.param("1/2\n" * (MAX_ROWS + 1), "must have no more than 500 rows", id="many rows"),
        pytest.param("1/2\n" + "9" * 5000, "row 2 is longer than 500 characters", id="long row"),
        pytest.param(" " * (MAX_CHARACTERS + 1), "must be no longer than 20,000", id="long text"),
    ],
)
def test_a_bad_sheet_is_refused_by_row(text, message):
    with pytest.raises(ValueError, match=f"^{message}"):
        read(text)


@settings(derandomize=True, deadline=None)
@given(
    st.lists(st.integers(1, 10**5), min_size=1, max_size=12).map(sorted),
    st.permutations(["Level", "SB", "BB", "Ante", "Minutes", "Notes"]),
    st.sampled_from("\t,;"),
    st.sampled_from(["{}", "{:,}"]),
)
def test_what_a_spreadsheet_saves_is_read_back(small_blinds, headings, delimiter, form):
    saved = StringIO()
    writer = csv.DictWriter(saved, headings, delimiter=delimiter)
    writer.writeheader()
    for number, small in enumerate(small_blinds, 1):
        stakes = {"SB": small, "BB": 2 * small, "Ante": small // 5}
        cells = {heading: form.format(chips) for heading, chips in stakes.items()}
        writer.writerow({"Level": number, "Minutes": 120, "Notes": 'a "note"', **cells})
    assert read(saved.getvalue()) == tuple(Level(s, 2 * s, s // 5, 7200) for s in small_blinds)


PIECES = [*'\n\n\t ,;/-:."\0\x1bk012', "25", "50", "000", "min", "Break", "Level", "SB", "BB"]


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.lists(st.sampled_from(PIECES), max_size=25).map("".join))
def test_any_text_gives_valid_levels_or_a_printable_message(text):
    try:
        levels, message = read(text), ""
    except ValueError as error:
        levels, message = (), str(error)
    assert levels or re.match(r"row \d+ [a-z]|needs at least one level", message)
    assert message.isprintable()
    assert not any(map(fault_in, levels, (None, *levels)))
