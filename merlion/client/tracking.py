"""Following a hand from its events, so that a turn can be given as one view."""

from typing import Any, TypeAlias

from merlion import poker
from merlion.client.bot import Outcome, View
from merlion.poker.cards import Cards
from merlion.poker.positions import clockwise_from
from merlion.poker.variants import BOARD_SIZES

Payload: TypeAlias = dict[str, Any]

_STREETS = dict(zip(BOARD_SIZES, poker.Street, strict=True))  # by the size of the board
_MOVES = {move.value: move for move in poker.Move}


class TrackedTable:
    """Made from a `table` event."""

    def __init__(self, snapshot: Payload) -> None:
        self.game: str = snapshot["game"]
        self.id: str = snapshot["table"]
        self.seat: int = snapshot["seat"]
        self.variant = _variant(snapshot)
        self.big_blind_ante: bool = snapshot["big_blind_ante"]
        self.hand: TrackedHand | None = None
        if snapshot["hand"]:
            self._catch_up(snapshot)

    def start_hand(self, started: Payload) -> None:
        """There is no `hand` while this seat is not dealt in."""
        is_dealt_in = any(row["seat"] == self.seat for row in started["seats"])
        self.hand = TrackedHand(self, started) if is_dealt_in else None

    def _catch_up(self, snapshot: Payload) -> None:
        paid = [(post["seat"], post["amount"]) for post in snapshot["posts"]]
        paid += [(action["seat"], action["added"]) for action in snapshot["actions"]]
        seats = [
            row
            | {"stack": row["stack"] + sum(chips for seat, chips in paid if seat == row["seat"])}
            for row in snapshot["seats"]
            if row["in_hand"] or row["seat"] in dict(paid)
        ]
        self.start_hand(snapshot | {"seats": seats})
        if hand := self.hand:
            hand.cards = tuple(snapshot["cards"])
            hand.shown = {row["seat"]: tuple(row["shown"]) for row in seats if row["shown"]}
            for action in snapshot["actions"]:
                hand.add_action(action, poker.Street[action["street"].upper()])
            hand.set_board(snapshot["board"])
            hand.bets = {row["seat"]: row["bet"] for row in seats}


class TrackedHand:
    def __init__(self, table: TrackedTable, started: Payload) -> None:
        rows = {row["seat"]: row for row in started["seats"]}
        self.cards: Cards = ()
        self.shown: dict[int, Cards] = {}
        self.bets: dict[int, int] = {}
        self._table = table
        self._id: str = started["hand"]
        self._positions = poker.Positions(started["button"], *started["blind_seats"])
        self._stakes = poker.Stakes(
            *started["blinds"],
            ante=started["ante"],
            big_blind_ante=table.big_blind_ante,
            min_bet=started["bet_sizes"][0],
            big_bet=started["bet_sizes"][1],
        )
        self._names = {seat: row["name"] for seat, row in rows.items()}
        self._starting = {s: rows[s]["stack"] for s in clockwise_from(started["button"], rows)}
        self._stacks = dict(self._starting)
        self._folded: set[int] = set()
        self._board: Cards = ()
        self._actions: list[poker.Acted] = []
        for post in started["posts"]:
            self._stacks[post["seat"]] -= post["amount"]
            if post["kind"] != poker.PostKind.ANTE:
                self.bets[post["seat"]] = post["amount"]

    def add_action(self, action: Payload, street: poker.Street | None = None) -> None:
        seat, move = action["seat"], _MOVES[action["action"]]
        street = _STREETS[len(self._board)] if street is None else street
        self._actions.append(poker.Acted(street, seat, move, action["amount"], action["added"]))
        self._stacks[seat] -= action["added"]
        self.bets[seat] = action["amount"]
        if move is poker.FOLD.move:
            self._folded.add(seat)

    def set_board(self, cards: list[str]) -> None:
        self._board, self.bets = tuple(cards), {}

    def view(self, turn: Payload) -> View:
        table, seat = self._table, self._table.seat
        raise_range = turn["raise"] and (turn["raise"][0], turn["raise"][1])
        all_in = self.bets.get(seat, 0) + turn["stack"]
        players = [
            poker.PlayerView(s, stack, self._stacks[s], self.bets.get(s, 0), s in self._folded)
            for s, stack in self._starting.items()
        ]
        return View(
            game=table.game,
            table=table.id,
            hand=self._id,
            names=dict(self._names),
            seconds=turn["seconds"] + turn["bank_seconds"],
            variant=table.variant,
            stakes=self._stakes,
            positions=self._positions,
            seat=seat,
            cards=self.cards,
            street=_STREETS[len(self._board)],
            board=self._board,
            pot=turn["pot"],
            players=tuple(players),
            actions=tuple(self._actions),
            options=poker.Options(turn["call"], raise_range, turn["price"], all_in),
        )

    def outcome(self, finished: Payload | None) -> Outcome:
        """Without a `hand_finished`, it is that of a seat that has folded."""
        table = self._table
        stacks = {r["seat"]: r["stack"] for r in finished["seats"]} if finished else self._stacks
        return Outcome(
            game=table.game,
            table=table.id,
            hand=self._id,
            seat=table.seat,
            names=self._names,
            cards=self.cards,
            board=self._board,
            actions=tuple(self._actions),
            shown=self.shown,
            won=stacks[table.seat] - self._starting[table.seat],
        )


def _variant(snapshot: Payload) -> poker.Variant:
    if snapshot["variant"] == poker.FixedLimitHoldem.name:
        caps = snapshot["bet_caps"]
        return poker.FixedLimitHoldem(caps[0] if len(set(caps)) == 1 else tuple(caps))
    is_omaha = snapshot["variant"] == poker.PotLimitOmaha.name
    return poker.PotLimitOmaha() if is_omaha else poker.NoLimitHoldem()
