"""This module follows a table's state from its events, for the bot library and for terminals.

It reads events in their JSON form, so that it can pass over the channels, fields and seat states
that a later server may add. The browser has a tracker of its own in `state/table.js`, and
tests/protocol/test_tracker.py holds both to the server's snapshots.
"""

from typing import Any, TypeAlias

from merlion.poker import FOLD, Acted, Move, Street
from merlion.poker.cards import Cards
from merlion.poker.variants import BOARD_SIZES

Payload: TypeAlias = dict[str, Any]

_STREETS = dict(zip(BOARD_SIZES, Street, strict=True))  # by the size of the board
_MOVES = {move.value: move for move in Move}
_HAND_FIELDS = ("hand", "button", "blind_seats", "blinds", "ante", "bet_sizes", "posts", "next")
_UNTRACKED = {"pending_chips": 0, "next_seconds": None, "next_bank_seconds": None}
_BETWEEN_HANDS = dict.fromkeys(("hand", "button", "blind_seats", "next")) | {"posts": (), "pot": 0}
_PRESENT_STATES = ("waiting", "playing", "folded", "all_in")


class TableTracker:
    """This is a table as one viewer knows it, from a `table` event and the events since.

    `fields` has the `table` event's fields, kept up to date except for those that are attributes
    here. `names` and `starting_stacks` have the seats that are dealt in, and `folded` includes
    those that mucked.
    """

    def __init__(self, snapshot: Payload) -> None:
        rows = snapshot["seats"]
        self.fields = snapshot | _UNTRACKED
        self._seats: dict[int, Payload] = {row["seat"]: row for row in rows}
        self.stacks: dict[int, int] = {row["seat"]: row["stack"] for row in rows}
        self._clear_hand()
        if snapshot["hand"]:
            self._join_hand(snapshot)

    def _clear_hand(self) -> None:
        self.fields |= _BETWEEN_HANDS
        self.names: dict[int, str] = {}
        self.starting_stacks: dict[int, int] = {}
        self.bets: dict[int, int] = {}
        self.folded: set[int] = set()
        self.shown: dict[int, Cards] = {}
        self.actions: list[Acted] = []
        self.cards: Cards = ()
        self.board: Cards = ()

    @property
    def street(self) -> Street:
        return _STREETS[len(self.board)]

    def apply(self, channel: str, event: Payload) -> None:
        """Update the state with an event of this table. Any other channel is ignored."""
        match channel:
            case "action":
                self._add_action(event, self.street)
                self.stacks[event["seat"]] = event["stack"]
                self.bets[event["seat"]] = event["amount"]
                self.fields["pot"], self.fields["next"] = event["pot"], event["next"]
            case "board":
                self.board, self.bets = tuple(event["cards"]), {}
                self.fields["next"] = event["next"]
            case "hand_started":
                self._start_hand(event)
            case "hole_cards":
                self.cards = tuple(event["cards"])
            case "hand_finished" | "hand_voided":
                self._clear_hand()
                self.stacks |= {row["seat"]: row["stack"] for row in event["seats"]}
            case "shown":
                self.shown[event["seat"]] = tuple(event["cards"])
            case "mucked":
                self.folded.add(event["seat"])
            case "seat" if event["state"] == "left":
                self._seats.pop(event["seat"], None)
                if event["seat"] == self.fields["seat"]:
                    self.fields["seat"] = None
            case "seat":
                self._seats[event["seat"]], self.stacks[event["seat"]] = event, event["stack"]

    def snapshot(self) -> Payload:
        """Return the `table` event that the server would send now, less clocks and top-ups."""
        seats = [self._seat_row(seat) for seat in sorted(self._seats)]
        actions = [
            {"street": a.street.name.lower(), "seat": a.seat, "action": a.move}
            | {"amount": a.amount, "added": a.added}
            for a in self.actions
        ]
        return dict(self.fields, seats=seats, actions=actions, cards=self.cards, board=self.board)

    def _start_hand(self, started: Payload) -> None:
        self._clear_hand()
        self.fields |= {name: started[name] for name in _HAND_FIELDS}
        for row in started["seats"]:
            seat = row["seat"]
            self.names[seat] = row["name"]
            self.starting_stacks[seat] = self.stacks[seat] = row["stack"]
        for post in started["posts"]:
            self.fields["pot"] += post["amount"]
            self.stacks[post["seat"]] -= post["amount"]
            if post["kind"] != "ante":
                self.bets[post["seat"]] = post["amount"]

    def _join_hand(self, snapshot: Payload) -> None:
        self.fields |= {name: snapshot[name] for name in (*_HAND_FIELDS, "pot")}
        self.cards, self.board = tuple(snapshot["cards"]), tuple(snapshot["board"])
        paid = [(post["seat"], post["amount"]) for post in snapshot["posts"]]
        for action in snapshot["actions"]:
            self._add_action(action, Street[action["street"].upper()])
            paid.append((action["seat"], action["added"]))
        for seat, row in self._seats.items():
            payments = [chips for payer, chips in paid if payer == seat]
            if row["in_hand"] or payments:
                self.names[seat], self.bets[seat] = row["name"], row["bet"]
                self.starting_stacks[seat] = row["stack"] + sum(payments)
                if not row["in_hand"]:
                    self.folded.add(seat)
                if row["shown"]:
                    self.shown[seat] = tuple(row["shown"])

    def _add_action(self, action: Payload, street: Street) -> None:
        seat, move = action["seat"], _MOVES[action["action"]]
        self.actions.append(Acted(street, seat, move, action["amount"], action["added"]))
        if move is FOLD.move:
            self.folded.add(seat)

    def _seat_row(self, seat: int) -> Payload:
        row, stack, is_dealt_in = self._seats[seat], self.stacks[seat], seat in self.names
        in_hand = is_dealt_in and seat not in self.folded
        if row["state"] not in _PRESENT_STATES:
            state = row["state"]
        elif in_hand:
            state = "playing" if stack else "all_in"
        else:
            state = "folded" if is_dealt_in else "waiting"
        bet, shown = self.bets.get(seat, 0), self.shown.get(seat, ())
        return dict(row, stack=stack, bet=bet, state=state, in_hand=in_hand, shown=shown)
