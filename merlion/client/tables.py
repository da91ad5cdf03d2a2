"""Every table at which the bot has a seat."""

from msgspec import Struct

from merlion.client.bot import Outcome, View
from merlion.client.tracking import Payload, TrackedTable

HAND_CHANNELS = frozenset(
    ("action", "your_turn", "board", "hole_cards", "shown", "hand_finished", "hand_voided")
)


class OpenTurn(Struct, frozen=True):
    turn: int
    view: View


class SeatedTables:
    """`open_turns` is by table. `leagues` are the games in which a table lasts for one hand."""

    def __init__(self) -> None:
        self.open_turns: dict[str, int] = {}
        self.leagues: set[str] = set()
        self._tables: dict[str, TrackedTable] = {}

    def forget_all(self) -> None:
        self._tables.clear()
        self.open_turns.clear()

    def follow(self, channel: str, event: Payload) -> None:
        if channel == "table" and event["seat"] is not None:
            self._tables[event["table"]] = TrackedTable(event)
        elif table := self._tables.get(event.get("table") or ""):
            if channel == "hand_started":
                table.start_hand(event)
            elif channel == "seat" and (event["seat"], event["state"]) == (table.seat, "left"):
                del self._tables[table.id]

    def follow_hand(self, channel: str, event: Payload) -> OpenTurn | Outcome | None:
        """What the bot should hear of an event on one of the HAND_CHANNELS, if anything."""
        table = self._tables.get(event["table"])
        if table is None or (hand := table.hand) is None:
            return None
        match channel:
            case "action":
                self.open_turns.pop(table.id, None)
                hand.add_action(event)
                is_fold_in_a_league = event["action"] == "fold" and table.game in self.leagues
                if is_fold_in_a_league and event["seat"] == table.seat:
                    self._end_hand(table)
                    return hand.outcome(None)
            case "your_turn":
                self.open_turns[table.id] = event["turn"]
                return OpenTurn(event["turn"], hand.view(event))
            case "board":
                hand.set_board(event["cards"])
            case "hole_cards":
                hand.cards = tuple(event["cards"])
            case "shown":
                hand.shown[event["seat"]] = tuple(event["cards"])
            case "hand_finished":
                self._end_hand(table)
                return hand.outcome(event)
            case "hand_voided":
                self._end_hand(table)
        return None

    def _end_hand(self, table: TrackedTable) -> None:
        table.hand = None
        self.open_turns.pop(table.id, None)
        if table.game in self.leagues:
            del self._tables[table.id]
