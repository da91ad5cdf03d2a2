"""The library's agent against the real room, joined by memory on a fake clock."""

from collections import Counter
from random import Random

import pytest

from merlion.client import ClientError, Outcome, View
from merlion.client.agent import Agent
from merlion.poker import SeatView
from merlion.poker.variants import mix_named
from merlion.table.hand_events import HandEvents
from tests.support.random_hands import legal_action
from tests.support.room import Room, cash, league, tournament

MIX = {"npc_mix": "{ random = 1, caller = 2 }"}


class Wired:
    """Plays at random, and checks each view against the one that the table's own engine gives."""

    def __init__(self, room, *games, name="Bot", password=None, may_rename=False):
        self.room, self.views, self.outcomes = room, [], []
        self._outbox, self._rng = [], Random(1)
        self.agent = Agent(
            games,
            name,
            password,
            may_rename=may_rename,
            send=self._outbox.append,
            now=room.clock.seconds,
        )
        self.connect()

    def connect(self):
        self.client, self._read = self.room.connect(), 0
        self._outbox.clear()

    def step(self):
        self.agent.retry_what_is_due()
        while self._read < len(self.client.messages) or self._outbox:
            if self._read == len(self.client.messages):
                self.client.send(self._outbox.pop(0))
                continue
            self._read += 1
            item = self.agent.receive(*self.client.messages[self._read - 1])
            if isinstance(item, Outcome):
                self.outcomes.append(item)
            elif item:
                self._answer(item)

    def play(self, until):
        self.room.run_until(lambda: self.step() or until(), seconds=10**5)

    def _answer(self, turn):
        self.views.append(turn)
        action = legal_action(turn.view.options, self._rng)
        self._outbox.append({"cmd": action.move, "amount": action.amount, "turn": turn.turn})


@pytest.fixture
def true_views(monkeypatch):
    views, your_turn = {}, HandEvents.your_turn

    def remember(events, turn):
        views[turn.id] = events._hand.view()
        return your_turn(events, turn)

    monkeypatch.setattr(HandEvents, "your_turn", remember)
    return views


def as_seat_view(view):
    assert isinstance(view, View)
    return SeatView(**{name: getattr(view, name) for name in SeatView.__struct_fields__})


def test_views_are_true_at_every_kind_of_table_at_once_and_across_drops(true_views):
    room = Room(
        cash("ante", npcs=4, ante=1, **MIX),
        cash("limit", npcs=3, variant="flhe", bet_cap=5, **MIX),
        cash("omaha", npcs=2, variant="plo", ante=2, big_blind_ante=True, **MIX),
        tournament(npcs=12, seats=4, level_seconds=20, levels=[[1, 2], [2, 4, 1]], **MIX),
        league(npcs=8, duration_seconds=10**4, **MIX),
        "[accounts]\nstarting_chips = 1000000\n",
    )
    bot = Wired(room, "ante", "LIMIT", "omaha", "cup", "fast")
    for drop in range(1, 40):
        bot.play(lambda drop=drop: len(bot.views) > 10 * drop)
        bot.client.drop()
        room.wait(drop % 4)
        bot.connect()
    for turn in bot.views:
        assert as_seat_view(turn.view) == true_views[turn.turn]
    assert len(Counter(turn.view.game for turn in bot.views)) == 5
    assert bot.client.all("error") == []


@pytest.mark.parametrize(
    "keys",
    [
        {"variant": "eight_game"},
        {"variant": ["badugi", "single_draw", "short", "plo5", "leduc", "kuhn"]},
        {"variant": "plo8", "straddle": True, "run_twice": True, "bomb_pot_every": 2},
    ],
)
def test_views_are_true_in_every_variant_and_across_drops(true_views, keys):
    room = Room(
        cash(npcs=2, blinds=[5, 10], **MIX, **keys), "[accounts]\nstarting_chips = 999999\n"
    )
    bot = Wired(room, "main")
    for drop in range(1, 30):
        bot.play(lambda drop=drop: len(bot.views) > 5 * drop)
        bot.client.drop()
        bot.connect()
    for turn in bot.views:
        assert as_seat_view(turn.view) == true_views[turn.turn]
    assert {turn.view.variant for turn in bot.views} == set(room_variants(keys["variant"]))
    assert bot.client.all("error") == []


def room_variants(names):
    return mix_named(names if isinstance(names, str) else tuple(names)).variants


def test_outcomes_add_up_to_the_league_score_and_the_end_is_noticed():
    room = Room(league(npcs=8, duration_seconds=600, min_hands=1, **MIX))
    bot = Wired(room, "fast")
    bot.play(lambda: bot.agent.is_finished)
    own = bot.client.ask("standings fast")["own"]
    assert (own["hands"], own["score"]) == (len(bot.outcomes), sum(o.won for o in bot.outcomes))
    assert bot.agent.places == {"fast": own["place"]}


def test_it_plays_a_tournament_to_its_place():
    room = Room(tournament(npcs=6, seats=3, stack=200, **MIX))
    bot = Wired(room, "cup:1")
    bot.play(lambda: bot.agent.is_finished)
    assert bot.agent.places == {"cup": bot.client.ask("standings cup")["place"]}


def test_it_tops_up_until_it_is_broke():
    room = Room(cash(npcs=5, buy_in=[40, 40], **MIX), "[accounts]\nstarting_chips = 40\n")
    bot = Wired(room, "main")
    bot.play(lambda: bot.agent.is_finished)
    assert bot.client.all("topup")
    assert bot.client.last("error")["code"] == "not_enough_chips"


def test_after_a_restart_it_rejoins_a_cash_game_and_gives_up_a_lost_tournament():
    room = Room(cash(npcs=2), tournament(npcs=4, stack=10**6))
    bot = Wired(room, "main", "cup")
    bot.play(lambda: any(turn.view.game == "cup" for turn in bot.views))
    bot.room, bot.views = room.after_a_crash(cash(npcs=2)), []
    bot.connect()
    bot.play(lambda: bot.views)
    assert (bot.views[0].view.game, bot.agent.places) == ("main", {"cup": None})


def test_it_joins_more_games_than_the_rate_limit_allows_at_once():
    games = [f"t{number}" for number in range(30)]
    bot = Wired(Room(*(cash(game, npcs=1) for game in games), limits=""), *games)
    bot.play(lambda: len({turn.view.game for turn in bot.views}) == 30)
    assert {error["code"] for error in bot.client.all("error")} == {"rate_limited"}


def test_signing_in(room):
    Wired(room, "main", password="a long secret").step()
    again = Wired(room, "main", password="a long secret")
    again.step()
    assert again.client.last("login")["games"] == ["main"]

    renamed = Wired(room, "main", may_rename=True)
    renamed.step()
    assert renamed.agent.name.startswith("Bot-")
    with pytest.raises(ClientError, match="not its password"):
        Wired(room, "main", password="some other secret").step()
    with pytest.raises(ClientError, match="The name Bot is taken"):
        Wired(room, "main").step()
    with pytest.raises(ClientError, match="There is no game 'mian'"):
        Wired(room, "mian", name="Other").step()

    room.connect().ask(f"resume {again.agent.token}")
    with pytest.raises(ClientError, match="signed in somewhere else"):
        again.step()
