"""Public logs of the ACPC dealer, which are kept outside the project."""

from pathlib import Path

import pytest

from merlion.acpc.conversation import Conversation
from merlion.acpc.gamedef import GameDef
from merlion.acpc.log import replay_log, state_line
from merlion.arena.match_player import MatchPlayer
from merlion.arena.plan import MatchPlan
from merlion.arena.rotation import Rotation
from merlion.fake_clock import FakeClock
from merlion.history.phh import parse_hand, read_hands
from merlion.history.replay.script import Call, Fold, Raise
from merlion.poker import FixedLimitHoldem, NoLimitHoldem, Stakes, parse_cards
from merlion.poker.cards import DECK
from merlion.protocol import commands as c
from merlion.table import new_hand

HANDS = Path(__file__).parents[3] / "shared" / "hands"
LOGS = [
    ("acpc2016_nolimit_2p", 196, GameDef(NoLimitHoldem(), Stakes(50, 100), (20_000, 20_000))),
    ("acpc_dealer_limit_2p", 1000, GameDef(FixedLimitHoldem(4), Stakes(5, 10), (1000, 1000))),
]

pytestmark = pytest.mark.skipif(not HANDS.is_dir(), reason="the recorded hands are not here")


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


def command_for(step):
    if isinstance(step, Raise):
        return c.Raise(amount=step.amount)
    return c.Fold() if isinstance(step, Fold) else c.Call()


class Listener:
    def hand_played(self, deal, record):
        self.record = record

    def rotation_played(self):
        pass


@pytest.mark.parametrize(("name", "count", "game"), LOGS)
def test_the_logs_replay_to_their_results(name, count, game):
    log = (HANDS / f"{name}.sample.log").read_text().splitlines()
    assert [outcome.mismatch for _, outcome in replay_log(log, game)] == [None] * count


@pytest.mark.parametrize(("name", "count", "game"), LOGS)
def test_our_strings_equal_the_logged_ones(name, count, game, monkeypatch):
    log = (HANDS / f"{name}.sample.log").read_text().splitlines()
    logged = [line for line in log if line.startswith("STATE:")]
    hands = read_hands((HANDS / f"{name}.phhs").read_text().splitlines(keepends=True))
    assert len(logged) == count

    for line, (_, fields) in zip(logged, hands, strict=False):
        _, number, betting, cards, _, names = line.split(":")
        known = parse_cards(cards.replace("|", "").replace("/", ""))
        deck = [*known, *(card for card in DECK if card not in known)]
        monkeypatch.setattr(new_hand, "shuffled_deck", lambda *_, deck=deck: deck)
        steps = parse_hand(fields).steps
        moves = (step for _, step in steps if isinstance(step, Fold | Call | Raise))
        actors = [Actor(name) for name in names.split("|")]
        clock, listener = FakeClock(), Listener()
        rotation = Rotation(MatchPlan(game=game, deals=1, seed=0), 0, actors, clock, listener)
        rotation.start()
        for move in moves:
            rotation.run_command(next(actor for actor in actors if actor.turn), command_for(move))

        assert state_line(int(number), listener.record) == line
        own, _, rest = cards.partition("|")
        seen = f"{own}|{rest[4:]}" if betting.endswith("f") else cards
        assert actors[0].states[-1] == f"MATCHSTATE:0:0:{betting}:{seen}"
        assert len(actors[0].states) == 1 + sum(map(betting.count, "fcr"))
