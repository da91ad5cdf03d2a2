"""This module follows a table's state from its events, for the bot library and for terminals.

It reads events in their JSON form, so that it can pass over the channels, fields and seat states
that a later server may add. The browser has a tracker of its own in `state/table.js`, and
tests/protocol/test_tracker.py holds both to the server's snapshots.
"""

from typing import Any, TypeAlias

from merlion.poker import FOLD, Acted, Drew, Move, Street
from merlion.poker.actions import STREETS
from merlion.poker.cards import Cards

Payload: TypeAlias = dict[str, Any]

_MOVES = {move.value: move for move in Move}
_HAND_FIELDS = (
    *("hand", "button", "blind_seats", "posts", "next", "cards_each", "bomb_pot"),
    *("blinds", "ante", "big_blind_ante", "bet_sizes", "bring_in"),
)
_ROUND_FIELDS = ("round", "cards_each", "drawing", "second_board", "next")
_UNTRACKED = {"pending_chips": 0, "next_seconds": None, "next_bank_seconds": None}
_BETWEEN_HANDS = (
    dict.fromkeys(("hand", "button", "blind_seats", "next"))
    | dict.fromkeys(("pot", "round", "cards_each"), 0)
    | {"posts": (), "second_board": (), "drawing": False, "bomb_pot": False}
)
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
        self.shown: dict[int, Cards] = {r["seat"]: tuple(r["shown"]) for r in rows if r["shown"]}
        if snapshot["hand"]:
            self._join_hand(snapshot)

    def _clear_hand(self) -> None:
        self.fields |= _BETWEEN_HANDS
        self.names: dict[int, str] = {}
        self.starting_stacks: dict[int, int] = {}
        self.bets: dict[int, int] = {}
        self.folded: set[int] = set()
        self.shown = {}
        self.up: dict[int, Cards] = {}
        self.actions: list[Acted] = []
        self.draws: list[Drew] = []
        self.cards: Cards = ()
        self.board: Cards = ()

    @property
    def street(self) -> Street:
        number: int = self.fields["round"]
        return STREETS[number]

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
                self.fields |= {name: event[name] for name in _ROUND_FIELDS}
                self.up |= _by_seat(event["up"])
                self.shown |= _by_seat(event["shown"])
            case "drew":
                self.draws.append(Drew(self.street, event["seat"], event["count"]))
                self.fields["drawing"], self.fields["next"] = event["drawing"], event["next"]
            case "hand_started":
                self._start_hand(event)
            case "hole_cards":
                self._take_cards(event)
            case "hand_finished" | "hand_voided":
                self._clear_hand()
                self.stacks |= {row["seat"]: row["stack"] for row in event["seats"]}
            case "shown" | "revealed":
                self.shown[event["seat"]] = tuple(event["cards"])
            case "mucked":
                self.folded.add(event["seat"])
            case "seat":
                self._change_seat(event)
            case "variant":
                self._clear_hand()
                self.fields |= {name: event[name] for name in ("variant", "rules", "bet_caps")}

    def snapshot(self) -> Payload:
        """Return the `table` event that the server would send now, less what no event tells.

        That is the clocks, top-ups, standing choices, and the stakes between hands.
        """
        seats = [self._seat_row(seat) for seat in sorted(self._seats)]
        actions = [
            {"street": min(a.street, Street.RIVER).name.lower(), "round": int(a.street)}
            | {"seat": a.seat, "action": a.move, "amount": a.amount, "added": a.added}
            for a in self.actions
        ]
        draws = [
            {"round": int(d.street), "seat": d.seat, "count": d.count}
            | {"discards": d.discards, "drawn": d.drawn}
            for d in self.draws
        ]
        cards = {"cards": self.cards, "board": self.board}
        return dict(self.fields, seats=seats, actions=actions, draws=draws, **cards)

    def _change_seat(self, event: Payload) -> None:
        seat = event["seat"]
        if event["state"] != "left":
            self._seats[seat], self.stacks[seat] = event, event["stack"]
            return
        self._seats.pop(seat, None)
        self.shown.pop(seat, None)
        if seat == self.fields["seat"]:
            self.fields["seat"] = None

    def _take_cards(self, event: Payload) -> None:
        self.cards = tuple(event["cards"])
        if event["drawn"]:
            self.draws[-1] = _drew(event | {"count": len(event["drawn"])}, self.street)

    def _start_hand(self, started: Payload) -> None:
        self._clear_hand()
        self.fields |= {name: started[name] for name in _HAND_FIELDS}
        self.board, self.up = tuple(started["board"]), _by_seat(started["up"])
        for row in started["seats"]:
            seat = row["seat"]
            self.names[seat] = row["name"]
            self.starting_stacks[seat] = self.stacks[seat] = row["stack"]
        for post in started["posts"]:
            self.fields["pot"] += post["amount"]
            self.stacks[post["seat"]] -= post["amount"]
            if post["kind"] != "ante":
                self.bets[post["seat"]] = self.bets.get(post["seat"], 0) + post["amount"]

    def _join_hand(self, snapshot: Payload) -> None:
        self.fields |= {name: snapshot[name] for name in (*_HAND_FIELDS, *_ROUND_FIELDS, "pot")}
        self.draws = [_drew(row, STREETS[row["round"]]) for row in snapshot["draws"]]
        self.cards, self.board = tuple(snapshot["cards"]), tuple(snapshot["board"])
        paid = [(post["seat"], post["amount"]) for post in snapshot["posts"]]
        for action in snapshot["actions"]:
            self._add_action(action, STREETS[action["round"]])
            paid.append((action["seat"], action["added"]))
        for seat, row in self._seats.items():
            payments = [chips for payer, chips in paid if payer == seat]
            if row["in_hand"] or payments:
                self.names[seat], self.bets[seat] = row["name"], row["bet"]
                self.starting_stacks[seat] = row["stack"] + sum(payments)
                if not row["in_hand"]:
                    self.folded.add(seat)
                self.up[seat] = tuple(row["up"])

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
        bet, shown, up = self.bets.get(seat, 0), self.shown.get(seat, ()), self.up.get(seat, ())
        return dict(row, stack=stack, bet=bet, state=state, in_hand=in_hand, shown=shown, up=up)


def _by_seat(rows: list[Payload]) -> dict[int, Cards]:
    return {row["seat"]: tuple(row["cards"]) for row in rows}


def _drew(row: Payload, street: Street) -> Drew:
    return Drew(street, row["seat"], row["count"], tuple(row["discards"]), tuple(row["drawn"]))
