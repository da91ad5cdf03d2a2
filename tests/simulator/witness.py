"""What must be true of a room, worked out from its messages and its stored hands."""

import re
from collections import Counter

from merlion.poker.variants.stud import Stud
from merlion.store.hands import HandFilter, page
from tests.simulator.world import STARTING_CHIPS, TOURNAMENT_STACKS

CARD = re.compile(r"""["']([2-9TJQKA][cdhs])["']""")


class Witness:
    """The room swallows exceptions, so what is wrong with a message is kept in `wrongs`.

    `seen` names the variants and the rare things that have come up in a finished hand.
    """

    def __init__(self):
        self.wrongs = []
        self.seen = set()
        self._asked_to_show = set()
        self._dealers = {}
        self._announced_hands = {}
        self._announced_places = set()
        self._voided_hands = set()
        self._cancelled_runs = set()

    def dealt(self, dealer):
        self._dealers[dealer.hand_id] = self._dealers[dealer._address["table"]] = dealer

    def asked_to_show(self, name):
        """From here on, the player's cards from any hand that has ended are theirs to give away."""
        ended = (d for d in self._dealers.values() if d.hand.result)
        self._asked_to_show.update((dealer.hand_id, name) for dealer in ended)

    def hear(self, name, channel, payload, data):
        if channel == "history":
            for hand in payload["hands"]:
                self._check_cards(name, channel, hand, str(hand))
        else:
            self._check_cards(name, channel, payload, data.decode())
        if channel == "hand_finished":
            stacks = {row["name"]: row["stack"] for row in payload["seats"]}
            self._announced_hands[payload["hand"]] = stacks
            self.seen.update(_rare_things(self._dealers[payload["hand"]].hand))
        elif channel == "revealed":
            self.seen.add("show")
        elif channel == "hand_voided":
            self._voided_hands.add(payload["hand"])
        elif channel == "game_finished" and payload["state"] == "cancelled":
            self._cancelled_runs.add((payload["game"], payload["run"]))
        elif channel == "eliminated" and payload["final"]:
            self._announced_places.add(_finish(payload, payload["name"]))
        elif channel == "game_finished" and payload["place"]:
            self._announced_places.add(_finish(payload, name))

    def check_the_books(self, room):
        assert not self.wrongs, self.wrongs[0]
        room.audit()
        records = page(room.db, HandFilter(None, None, None), 0, 10**6).records
        stored = {r.id: {row.name: row.finishing_stack for row in r.seats} for r in records}
        assert self._announced_hands.items() <= stored.items(), "an announced hand was lost"
        assert not self._voided_hands & stored.keys(), "a void hand was stored"
        cancelled = set(room.db.execute("SELECT game, run FROM runs WHERE state = 'cancelled'"))
        assert self._cancelled_runs <= cancelled, "an announced cancellation was lost"
        self._check_places(room)
        _check_tournament_stacks(room, records)
        _check_league_scores(room, records)
        _check_fortunes(room, records)

    def _check_cards(self, name, channel, payload, text):
        if cards := set(CARD.findall(text)):
            dealer = self._dealers[payload.get("hand") or payload["table"]]
            hand, allowed = dealer.hand, {*dealer.hand.board, *dealer.hand.second_board}
            for number, seat in dealer.seats.items():
                player, holder = hand._players[number], seat.occupant.name
                if holder == name:
                    allowed.update(player.cards + player.discards)
                elif number in hand.shown or (dealer.hand_id, holder) in self._asked_to_show:
                    allowed.update(player.cards)
                elif isinstance(hand.variant, Stud):
                    allowed.update(player.cards[2:6])
            if cards - allowed:
                self.wrongs.append(f"a card leaked to {name} on {channel}: {cards - allowed}")

    def _check_places(self, room):
        finished = set(room.db.execute("SELECT game, run FROM runs WHERE state = 'finished'"))
        stored = set(room.db.execute("SELECT game, run, name, place, prize FROM finishes"))
        changed = [row for row in self._announced_places - stored if row[:2] in finished]
        assert not changed, f"an announced place or prize was changed: {changed}"


def _rare_things(hand):
    is_stud, pots = isinstance(hand.variant, Stud), hand.result.pots
    cards_drawn = sum(drew.count for drew in hand.draws_seen_by(None))
    happened = {
        hand.variant.name: True,
        "straddle": any(post.kind == "straddle" for post in hand.posts),
        "bomb pot": hand.is_bomb_pot,
        "second board": hand.second_board,
        "low": any(part.is_low for pot in pots for part in pot.parts),
        "side pot": len(pots) > 1,
        "shared seventh card": is_stud and hand.board,
        "reshuffle": cards_drawn + hand.cards_each * len(hand.starting_stacks) > 52 and not is_stud,
    }
    return [thing for thing, has_happened in happened.items() if has_happened]


def _finish(event, name):
    return event["game"], event["run"], name, event["place"], event["prize"]


def _check_tournament_stacks(room, records):
    """Each hand starts from the stacks that the last one left, whatever crashed in between."""
    stacks = {}
    for record in (record for record in records if record.level):
        fresh = TOURNAMENT_STACKS.get(record.game, TOURNAMENT_STACKS["home"])
        for row in record.seats:
            key = record.game, record.run, row.name
            # Only a person can re-enter, and may have withdrawn with chips first.
            expected = (stacks.get(key, fresh), fresh if row.player else None)
            assert row.starting_stack in expected, f"{key} had {row.starting_stack}, not {expected}"
            stacks[key] = row.finishing_stack


def _check_league_scores(room, records):
    scores = Counter()
    for record in (record for record in records if record.game == "fast"):
        for row in record.seats:
            scores[record.run, row.name] += row.finishing_stack - row.starting_stack
    for run, name, score in room.db.execute(
        "SELECT run, name, score FROM finishes WHERE game = 'fast'"
    ):
        assert score == scores[run, name], f"{name}'s score is not that of their hands"


def _check_fortunes(room, records):
    """Wherever they lie, a player's chips are what they began with, and what they have won."""
    due = Counter(
        {player: STARTING_CHIPS for (player,) in room.db.execute("SELECT id FROM players")}
    )
    for record in (record for record in records if not record.level and record.game != "fast"):
        for row in record.seats:
            due[row.player] += row.finishing_stack - row.starting_stack
    prizes = (
        "SELECT player, prize - finishes.entries * entry FROM finishes JOIN runs USING (game, run)"
    )
    for player, net in room.db.execute(prizes):
        due[player] += net
    for player, chips in room.db.execute("SELECT owner, SUM(chips) FROM balances GROUP BY owner"):
        assert not player or chips == due[player], f"player {player} has {chips}, not {due[player]}"
