"""This module turns the events of a bot's tables into its views and outcomes."""

from msgspec import Struct, convert

from merlion import poker
from merlion.client.bot import Outcome, View
from merlion.poker.positions import clockwise_from
from merlion.poker.variants import variant_named
from merlion.poker.variants.custom import Definition
from merlion.protocol.tracker import Payload, TableTracker

TABLE_CHANNELS = frozenset(
    {"table", "seat", "hand_started", "hole_cards", "your_turn", "action", "board", "shown"}
    | {"drew", "variant", "hand_finished", "hand_voided"}
)


class OpenTurn(Struct, frozen=True):
    """This is a turn that the bot must answer, with the number that the server gave it."""

    turn: int
    view: View


class SeatedTables:
    """This tracks every table at which the bot has a seat.

    `open_turns` is by table. `leagues` are the games in which a table lasts for one hand.
    """

    def __init__(self) -> None:
        self.open_turns: dict[str, int] = {}
        self.leagues: set[str] = set()
        self._tables: dict[str, TableTracker] = {}

    def forget_all(self) -> None:
        self._tables.clear()
        self.open_turns.clear()

    def follow(self, channel: str, event: Payload) -> OpenTurn | Outcome | None:
        """Track an event on one of the TABLE_CHANNELS, and return anything for the bot."""
        name = event["table"]
        if channel == "table" and event["seat"] is not None:
            self._tables[name] = TableTracker(event)
        if (table := self._tables.get(name)) is None:
            return None
        if channel == "your_turn" and table.fields["seat"] in table.names:
            self.open_turns[name] = event["turn"]
            return OpenTurn(event["turn"], _view(table, event))
        if channel in ("hand_finished", "hand_voided"):
            return self._end_hand(table, channel, event)
        table.apply(channel, event)
        if channel == "drew":
            self.open_turns.pop(name, None)
        elif channel == "action":
            self.open_turns.pop(name, None)
            is_fold_in_a_league = event["action"] == "fold" and event["game"] in self.leagues
            if is_fold_in_a_league and event["seat"] == table.fields["seat"]:
                return _outcome(self._tables.pop(name), event["stack"])
        elif table.fields["seat"] is None:
            del self._tables[name]
        return None

    def _end_hand(self, table: TableTracker, channel: str, event: Payload) -> Outcome | None:
        seat, outcome = table.fields["seat"], None
        if seat in table.names:
            if channel == "hand_finished":
                stack = next(row["stack"] for row in event["seats"] if row["seat"] == seat)
                outcome = _outcome(table, stack)
            self.open_turns.pop(event["table"], None)
            if event["game"] in self.leagues:
                del self._tables[event["table"]]
        table.apply(channel, event)
        return outcome


def _view(table: TableTracker, turn: Payload) -> View:
    fields, starting, stacks, bets = table.fields, table.starting_stacks, table.stacks, table.bets
    players = [
        poker.PlayerView(
            s, starting[s], stacks[s], bets.get(s, 0), s in table.folded, table.up.get(s, ())
        )
        for s in clockwise_from(fields["button"], starting)
    ]
    raise_range = turn["raise"] and (turn["raise"][0], turn["raise"][1])
    all_in = bets.get(fields["seat"], 0) + turn["stack"]
    definition = fields["rules"]["definition"] and convert(
        fields["rules"]["definition"], Definition
    )
    return View(
        game=fields["game"],
        table=fields["table"],
        hand=fields["hand"],
        names=dict(table.names),
        seconds=turn["seconds"] + turn["bank_seconds"],
        variant=variant_named(fields["variant"], fields["bet_caps"], definition),
        stakes=poker.Stakes(
            *fields["blinds"],
            ante=fields["ante"],
            big_blind_ante=fields["big_blind_ante"],
            min_bet=fields["bet_sizes"][0],
            big_bet=fields["bet_sizes"][1],
            bring_in=fields["bring_in"],
        ),
        positions=poker.Positions(fields["button"], *fields["blind_seats"]),
        seat=fields["seat"],
        cards=table.cards,
        street=table.street,
        board=table.board,
        pot=turn["pot"],
        players=tuple(players),
        actions=tuple(table.actions),
        options=poker.Options(
            turn["call"], raise_range, turn["price"], all_in, turn["bring_in"], turn["draw"]
        ),
        draws=tuple(table.draws),
    )


def _outcome(table: TableTracker, final_stack: int) -> Outcome:
    fields = table.fields
    return Outcome(
        game=fields["game"],
        table=fields["table"],
        hand=fields["hand"],
        seat=fields["seat"],
        names=table.names,
        cards=table.cards,
        board=table.board,
        actions=tuple(table.actions),
        shown=table.shown,
        variant=fields["variant"],
        up_cards={seat: cards for seat, cards in table.up.items() if cards},
        draws=tuple(table.draws),
        second_board=tuple(fields["second_board"]),
        won=final_stack - table.starting_stacks[fields["seat"]],
    )
