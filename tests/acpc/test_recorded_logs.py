"""Public logs of the ACPC dealer, which are kept outside the project."""

from pathlib import Path

import pytest

from merlion.acpc.conversation import Conversation
from merlion.acpc.gamedef import GameDef
from merlion.acpc.log import state_line
from merlion.fake_clock import FakeClock
from merlion.games import table
from merlion.games.occupants import Unconnected
from merlion.history.phh import Play, parse_hand, read_hands
from merlion.match.contender import Contender
from merlion.match.plan import Plan
from merlion.match.rotation import Rotation
from merlion.poker import parse_cards
from merlion.poker.cards import DECK

HANDS = Path(__file__).parents[3] / "shared" / "hands"


class Actor(Contender, Unconnected):
    """Makes the recorded moves, and keeps the states that an ACPC bot in its seat would get."""

    def __init__(self, name, moves):
        Unconnected.__init__(self, name)
        self.session, self.states = self, []
        self._moves, self._conversation = moves, Conversation()

    def occupant(self, player, post):
        self.arrive = lambda address: post.attach(player.id, address, seated=True)
        return self

    def send(self, event):
        if state := self._conversation.state_after(event):
            self.states.append(state)

    tell = send

    def ask(self, question):
        self.send(question.prompt())
        question.answer_after(0, lambda view: next(self._moves))


class Scorer:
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
        monkeypatch.setattr(table, "shuffled_deck", lambda seed, size, deck=deck: deck)
        recorded = parse_hand(fields)
        moves = (step.action for _, step in recorded.steps if isinstance(step, Play))
        actors = [Actor(name, moves) for name in names.split("|")]
        game = GameDef(recorded.variant, recorded.stakes, tuple(recorded.stacks.values()))
        clock, scorer = FakeClock(), Scorer()
        Rotation(Plan(game=game, deals=1, seed=0), 0, actors, clock, scorer).start()
        clock.advance(0)

        assert state_line(int(number), scorer.record) == line
        own, _, rest = cards.partition("|")
        seen = f"{own}|{rest[4:]}" if betting.endswith("f") else cards
        assert actors[0].states[-1] == f"MATCHSTATE:0:0:{betting}:{seen}"
        assert len(actors[0].states) == 1 + sum(map(betting.count, "fcr"))
