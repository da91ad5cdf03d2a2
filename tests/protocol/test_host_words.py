"""A host's commands, and `join`, are read as people type them."""

import pytest

from merlion.protocol import commands as c
from merlion.protocol.parsing import parse


def read(line):
    return parse(line.encode(), lambda name: False)


@pytest.mark.parametrize(
    ("words", "fields"),
    [
        ("", {}),
        ("CASH 1k / 2k", {"blinds": (1000, 2000)}),
        ("blinds = 5 / 10, 6 seats, 1 npc", {"blinds": (5, 10), "seats": 6, "npcs": 1}),
        ("seats=6,npcs=2,speed=fast", {"seats": 6, "npcs": 2, "speed": "fast"}),
        (
            "kind=tournament entry=1,000 stack = 5k",
            {"kind": "tournament", "entry": 1000, "stack": 5000},
        ),
        (
            "variant=plo with seat=4 and blinds 1,000/2,000",
            {"variant": ("plo",), "seats": 4, "blinds": (1000, 2000)},
        ),
    ],
)
def test_the_released_forms_of_host_set_no_other_key(words, fields):
    assert read(f"host {words}").command == c.Host(**fields)


@pytest.mark.parametrize(
    ("words", "settings"),
    [
        ("ante=1", {"ante": 1}),
        ("Ante 1, own chips, approve", {"ante": 1, "own_chips": True, "approve": True}),
        ("ante = 1,Own-Chips=YES", {"ante": 1, "own_chips": True}),
        ("straddle off twice=on", {"straddle": False, "run_twice": True}),
        ("bomb=5,straddle", {"bomb_pot_every": 5, "straddle": True}),
        ("buy_in=100/500", {"buy_in": ["100", "500"]}),
        ("buy-in=1,000 - 5k", {"buy_in": ["1,000", "5k"]}),
        ("buyin=100 to 500", {"buy_in": ["100", "500"]}),
        ("buy_in=200", {"buy_in": ["200", "200"]}),
        ("buy_in=[100, 500]", {"buy_in": [100, 500]}),
        ("payouts=50% / 30% / 20%", {"payouts": ["50", "30", "20"]}),
        ("payouts=62.5,37.5", {"payouts": ["62.5", "37.5"]}),
        ("payouts=50, 30, 20 ante=1", {"payouts": ["50", "30", "20"], "ante": 1}),
        ("payouts=100", {"payouts": ["100"]}),
        ("npc_mix={textbook = 2, equity = 1}", {"npc_mix": {"textbook": 2, "equity": 1}}),
        ("levels=[[5, 10], [10, 20]]", {"levels": [[5, 10], [10, 20]]}),
        ("title=Ann's 5 / 10 night, ante=1", {"title": "Ann's 5 / 10 night", "ante": 1}),
        ("title='Tis Ann's", {"title": "'Tis Ann's"}),
        ('title="x=1, 100%" straddle', {"title": "x=1, 100%", "straddle": True}),
        ("title=\u201cFriday night\u201d twice", {"title": "Friday night", "run_twice": True}),
        ("title=2027", {"title": "2027"}),
        ("start=2027-01-20 19:30 rebuys=2", {"start": "2027-01-20 19:30", "rebuys": 2}),
        ("ante= seats= title=", {"ante": None, "seats": None, "title": None}),
    ],
)
def test_settings(words, settings):
    assert read(f"host {words}").command == c.Host(settings=settings)


@pytest.mark.parametrize(
    ("line", "command"),
    [
        ("edit tfsjzc 5/10", c.Edit(game="tfsjzc", settings={"blinds": [5, 10]})),
        ("edit triple draw", c.Edit(settings={"variant": ["triple_draw"]})),
        ("edit rebuys = 2", c.Edit(settings={"rebuys": 2})),
        ("set normal seats 6", c.Edit(settings={"speed": "normal", "seats": 6})),
        ("host again npcs 0", c.Host(again=True, settings={"npcs": 0})),
        ("preview again people 4", c.Preview(again=True, people=4)),
        ("correct Ann +50", c.Correct(player="Ann", chips=50)),
        ("correct Ann - 1 000 chips", c.Correct(player="Ann", chips=-1000)),
        ("correct Ann \u22121.5k TFSJZC", c.Correct(player="Ann", chips=-1500, game="TFSJZC")),
        ("join main", c.Join(game="main")),
        ("join main 50", c.Join(game="main", chips=50)),
        ("join main 1 200", c.Join(game="main", chips=1200)),
        ("join main 1.2 k", c.Join(game="main", chips=1200)),
        ("join cup:2 $1,200 chips", c.Join(game="cup", run=2, chips=1200)),
        ("join main 150 3", c.Join(game="main", chips=150, seat=3)),
        ("join main 1 200 10", c.Join(game="main", chips=1200, seat=10)),
        ("join main 150 chips, Seat 3", c.Join(game="main", chips=150, seat=3)),
        ("join main seat=3, 50", c.Join(game="main", chips=50, seat=3)),
        ("join main seat 3", c.Join(game="main", seat=3)),
    ],
)
def test_other_commands(line, command):
    assert read(line).command == command


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("host bounty 20", "KEY=VALUE"),
        ("edit rebuys 2", "KEY=VALUE"),
        ("edit TFSJZC", "Say what to change"),
        ("host ante", "'ante' needs a number"),
        ("correct Ann +", "Write +50"),
        ("correct Ann +lots", "'lots' is not a whole number"),
        ("join main seat 11", "'seat'"),
        ("join main lots", "'lots' is not a whole number"),
    ],
)
def test_a_slip_is_explained(line, cause):
    assert cause in read(line).message
