"""Public logs of the ACPC dealer, which are kept outside the project."""

from pathlib import Path

import pytest

from merlion.acpc.conversation import Conversation
from merlion.acpc.gamedef import GameDef
from merlion.acpc.log import state_line
from merlion.arena.match_player import MatchPlayer
from merlion.arena.plan import MatchPlan
from merlion.arena.rotation import Rotation
from merlion.fake_clock import FakeClock
from merlion.history.phh import Play, parse_hand, read_hands
from merlion.poker import parse_cards
from merlion.poker.cards import DECK
from merlion.protocol import commands as c
from merlion.table import new_hand

HANDS = Path(__file__).parents[3] / "shared" / "hands"


class Actor(MatchPlayer):
    """Keeps its open turn, and the states that an ACPC bot in its seat would get."""

    def __init__(self, name):
        super().__init__(name, name)
        self.session, self.states, self.turn = self, [], None
        self._conversation = Conversation()

    def send(self, event):
        self.turn = event if event.channel == "your_turn" else None
        if state := self._conversation.state_after(event):
            self.states.append(state)


def command_for(action):
    kinds = {"fold": c.Fold, "check": c.Check, "call": c.Call}
    return kinds[action.move]() if action.move in kinds else c.Raise(amount=action.amount)


class Listener:
    def hand_played(self, deal, record):
        self.record = record

    def rotation_played(self):
        pass


@pytest.mark.skipif(not HANDS.is_dir(), reason="the recorded hands are not here")
@pytest.mark.parametrize(
    ("name", "count"), [("acpc2016_nolimit_2p", 196), ("acpc_dealer_limit_2p", 1000)]
)
def test_our_strings_equal_the_logged_ones(name, count, monkeypatch):
    log = (HANDS / f"{name}.sample.log").read_text().splitlines()
    logged = [line for line in log if line.startswith("STATE:")]
    hands = list(read_hands(HANDS / f"{name}.phhs").values())[:count]
    assert len(logged) == count

    for line, fields in zip(logged, hands, strict=True):
        _, number, betting, cards, _, names = line.split(":")
        known = parse_cards(cards.replace("|", "").replace("/", ""))
        deck = [*known, *(card for card in DECK if card not in known)]
        monkeypatch.setattr(new_hand, "shuffled_deck", lambda *_, deck=deck: deck)
        recorded = parse_hand(fields)
        moves = (step.action for _, step in recorded.steps if isinstance(step, Play))
        actors = [Actor(name) for name in names.split("|")]
        game = GameDef(recorded.variant, recorded.stakes, tuple(recorded.stacks.values()))
        clock, listener = FakeClock(), Listener()
        rotation = Rotation(MatchPlan(game=game, deals=1, seed=0), 0, actors, clock, listener)
        rotation.start()
        for move in moves:
            rotation.take(next(actor for actor in actors if actor.turn), command_for(move))

        assert state_line(int(number), listener.record) == line
        own, _, rest = cards.partition("|")
        seen = f"{own}|{rest[4:]}" if betting.endswith("f") else cards
        assert actors[0].states[-1] == f"MATCHSTATE:0:0:{betting}:{seen}"
        assert len(actors[0].states) == 1 + sum(map(betting.count, "fcr"))
