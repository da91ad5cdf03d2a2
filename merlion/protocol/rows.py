"""These are the parts that events and replies are made of."""

from datetime import UTC, datetime
from enum import StrEnum
from typing import Literal, TypedDict

from msgspec import Struct

from merlion.poker import Move, PostKind, Share
from merlion.poker.cards import Cards
from merlion.protocol.rules import Rules


def iso_time(moment: float) -> str:
    """Return a time in the form that messages use."""
    return datetime.fromtimestamp(moment, UTC).isoformat(timespec="seconds")


class Address(TypedDict):
    """These are the fields that every event of a table carries."""

    game: str
    run: int
    table: str


class SeatState(StrEnum):
    """This is what a seat's player is doing."""

    WAITING = "waiting"
    PLAYING = "playing"
    FOLDED = "folded"
    ALL_IN = "all_in"
    DISCONNECTED = "disconnected"
    AWAY = "away"
    LEAVING = "leaving"
    LEFT = "left"


class GameState(StrEnum):
    """This is the stage that a game or run has reached."""

    ANNOUNCED = "announced"
    REGISTERING = "registering"
    RUNNING = "running"
    PAUSED = "paused"
    FINISHED = "finished"
    CANCELLED = "cancelled"


class SeatRow(Struct, frozen=True, kw_only=True):
    """This is one seat at a table.

    `in_hand` is whether it holds cards, which someone away or leaving still may. `shown` is its
    whole hand, if that is face up. `up` are its cards dealt face up in stud, kept after a fold.
    """

    seat: int
    name: str
    npc: bool
    stack: int
    bet: int
    state: SeatState
    in_hand: bool
    shown: Cards
    up: Cards = ()


class CardsRow(Struct, frozen=True):
    """These are cards that are face up at a seat."""

    seat: int
    name: str
    cards: Cards


class HouseOptions(Struct, frozen=True, kw_only=True):
    """These are a table's house options. A bomb pot's ante is in big blinds."""

    straddle: bool = False
    run_twice: bool = False
    bomb_pot_every: int = 0
    bomb_pot_ante: int = 0


class RunRow(Struct, frozen=True):
    """This names one run of a game."""

    game: str
    run: int

    @property
    def name(self) -> str:
        return f"{self.game}:{self.run}"


class StackRow(Struct, frozen=True):
    """This is a seat's player and stack."""

    seat: int
    name: str
    stack: int


class PostRow(Struct, frozen=True):
    """This is a forced bet."""

    seat: int
    kind: PostKind
    amount: int


class ActionRow(Struct, frozen=True):
    """This is one action in a hand.

    `round` is an index into the rules' rounds. `street` is hold'em's name for it, up to "river".
    """

    street: str
    seat: int
    action: Move
    amount: int
    added: int
    round: int


class DrawRow(Struct, frozen=True):
    """This is a draw, before the betting of a `round`. Only the reader's own has its cards."""

    round: int
    seat: int
    count: int
    discards: Cards
    drawn: Cards


class PotPartRow(Struct, frozen=True):
    """This is the part of a pot that went to the high or the low hand, on `board` 1 or 2."""

    amount: int
    winners: tuple[Share, ...]
    won_with: str
    half: Literal["high", "low"]
    board: int


class PotRow(Struct, frozen=True):
    """This is a pot and its winners. `won_with` names the winning hand, if hands were compared.

    A pot that was halved for a low or a second board has `parts`, which `winners` adds up.
    """

    amount: int
    winners: tuple[Share, ...]
    won_with: str | None
    parts: tuple[PotPartRow, ...] = ()


class GameRow(Struct, frozen=True, kw_only=True):
    """This is a game or run in the list of games. Only a cluster's games have a `node`.

    `variants` are those that it plays in turn, where `variant` names a mix. `names` are up to ten
    of those who are playing or have entered.
    """

    id: str
    title: str
    run: int
    kind: str
    state: GameState
    players: int
    variant: str
    variant_title: str
    variants: tuple[str, ...]
    seats: int
    blinds: tuple[int, int]
    ante: int
    registered_only: bool
    spectators: bool
    names: tuple[str, ...] = ()
    node: str | None = None


class RowKey(Struct, frozen=True):
    """This identifies a row in the list of games."""

    id: str
    run: int


class RequestRow(Struct, frozen=True):
    """This is a player's request for a seat or a top-up, which waits for the host."""

    name: str
    kind: Literal["seat", "topup"]
    chips: int


class CashRow(GameRow, frozen=True, kw_only=True):
    """This is a cash game in the list of games. Its `own_chips` belong to no bankroll."""

    buy_in: tuple[int, int]
    options: HouseOptions
    waiting: int
    own_chips: bool
    requests: tuple[RequestRow, ...]


class MatchRow(GameRow, frozen=True, kw_only=True):
    """This is a bot table in the list of games.

    Each hand starts with `stack`. Play waits until the `bot` is connected.
    """

    stack: int
    waiting: int
    bot: str
    bot_connected: bool


class TournamentRow(GameRow, frozen=True, kw_only=True):
    """This is a tournament's run in the list of games.

    `players` counts all who have entered. Before the start, `connected` counts those of them who
    are online, and `npcs` those that will be added, which the `pool` and the top `prizes` include.
    `opens_at` is set until entry opens, `late_until` while late entry is open, and `rebuys_until`
    during the rebuy period. With `can_start`, there are enough players to start now.
    """

    entry: int
    stack: int
    max_players: int
    players_left: int
    pool: int
    start: str
    starts_at: str | None
    late_until: str | None
    opens_at: str | None
    rebuys_until: str | None
    npcs: int
    connected: int
    can_start: bool
    bounty: int
    guarantee: int
    places_paid: int
    prizes: tuple[int, ...]


class LeagueRow(GameRow, frozen=True, kw_only=True):
    """This is a league's run in the list of games. While it runs, `players` counts the pool."""

    duration_seconds: float
    min_hands: int
    start: str
    starts_at: str | None
    ends_at: str | None


class Structure(Struct, frozen=True, kw_only=True):
    """This is a tournament's structure.

    Each of the `levels` is a small blind, a big blind and an ante. `lengths` has the seconds of
    each, and `breaks` those of the break after each, or 0. With no `payouts`, `paid_percent` of
    the field is paid. With no `addon_stack`, there is no add-on.
    """

    levels: tuple[tuple[int, int, int], ...]
    level_seconds: float
    late_seconds: float
    re_entries: int
    break_after_seconds: float
    break_seconds: float
    paid_percent: float
    lengths: tuple[float, ...]
    breaks: tuple[float, ...]
    payouts: tuple[float, ...]
    progressive: bool
    rebuys: int
    rebuy_seconds: float
    rebuy_price: int
    rebuy_stack: int
    addon_price: int
    addon_stack: int
    deals: bool


class OfferRow(Struct, frozen=True, kw_only=True):
    """A player may buy these `chips` for this `price`, for another `seconds` of play.

    With `is_last_chance`, they have no chips, and are out unless they do.
    """

    kind: Literal["entry", "rebuy", "addon"]
    price: int
    chips: int
    seconds: float | None
    is_last_chance: bool = False


class DealShareRow(Struct, frozen=True):
    """This is what one player would get from a deal."""

    name: str
    stack: int
    prize: int
    accepted: bool


class DealRow(Struct, frozen=True, kw_only=True):
    """This is a deal on offer. It has no `shares` or `seconds` until the hand in play has ended."""

    offer: int
    method: str
    proposer: str
    shares: tuple[DealShareRow, ...]
    seconds: float | None


class LedgerRow(Struct, frozen=True, kw_only=True):
    """This is one player's account at a cash table, as of the last finished hand.

    `net` is `cashed_out` and `stack`, less `bought_in`. A correction counts as a buy-in or a
    cash-out, and `corrected` sums them. A row that is not `is_player` stands for everyone else.
    """

    name: str
    bought_in: int
    cashed_out: int
    stack: int
    net: int
    corrected: int = 0
    is_player: bool = True


class CorrectionRow(Struct, frozen=True):
    """This is a host's correction of a stack."""

    time: str
    host: str
    name: str
    chips: int


class HomeRow(Struct, frozen=True, kw_only=True):
    """This is a home game among a player's own. It is open unless it has a `closed_at`."""

    game: str
    title: str
    kind: str
    host: str
    closed_at: str | None
    club: str | None


class RankedRow(Struct, frozen=True, kw_only=True):
    """This is a player's row in any standings."""

    place: int | None
    name: str
    npc: bool


class LeagueStandingRow(RankedRow, frozen=True, kw_only=True):
    """This is a player's row in a league. With too few `hands`, there is no place."""

    score: int
    hands: int


class StandingRow(RankedRow, frozen=True, kw_only=True):
    """This is a player's row in standings that go by stack."""

    stack: int


class TournamentStandingRow(StandingRow, frozen=True, kw_only=True):
    """This is a player's row in a tournament.

    `bounties` are the chips won that way, apart from the `prize`. `bounty` is on their head.
    `spent` is all that they have paid.
    """

    prize: int
    entries: int
    table: str | None
    bounties: int
    bounty: int = 0
    rebuys: int
    spent: int
    connected: bool = False


class PastFinish(Struct, frozen=True, kw_only=True):
    """This is a player's result in one finished run."""

    game: str
    run: int
    kind: str
    finished_at: str
    place: int | None
    score: int
    players: int
    entry: int
    entries: int
    prize: int
    bounties: int
    spent: int


class HelpRow(Struct, frozen=True, kw_only=True):
    """This describes one command."""

    name: str
    usage: str
    summary: str
    aliases: tuple[str, ...]
    details: str


class PastSeatRow(Struct, frozen=True, kw_only=True):
    """This is a seat in a finished hand.

    `cards` are its last, and are empty where the reader never saw them. `up` were dealt face up.
    """

    seat: int
    name: str
    npc: bool
    starting_stack: int
    stack: int
    cards: Cards
    up: Cards


class PastHand(Struct, frozen=True, kw_only=True):
    """This is a finished hand as one player saw it, from their `seat` and with their `cards`.

    `round` is the last that was dealt.
    """

    hand: str
    game: str
    run: int
    table: str
    finished_at: str
    variant: str
    blinds: tuple[int, int]
    ante: int
    big_blind_ante: bool
    size: int
    button: int
    seat: int | None
    cards: Cards
    seats: tuple[PastSeatRow, ...]
    posts: tuple[PostRow, ...]
    actions: tuple[ActionRow, ...]
    board: Cards
    shown: tuple[int, ...]
    returned: Share | None
    pots: tuple[PotRow, ...]
    rules: Rules
    round: int
    bet_sizes: tuple[int, int]
    bring_in: int
    bomb_pot: bool
    second_board: Cards
    draws: tuple[DrawRow, ...]


class VisitorRow(Struct, frozen=True, kw_only=True):
    """This is one connection. There is no `name` until it signs in."""

    name: str | None
    address: str
    games: tuple[str, ...]
    muted: bool


class AccountRow(Struct, frozen=True, kw_only=True):
    """This is one account. `chips` are those away from the tables."""

    name: str
    registered: bool
    admin: bool
    chips: int
    signed_in_at: str
    banned: bool
    muted: bool


class SanctionRow(Struct, frozen=True):
    """This is a ban or a mute, of a player or an address."""

    kind: str
    target: str
    until: str | None


class InvitationRow(Struct, frozen=True, kw_only=True):
    """This is an invitation to the room. It has a `link` if the room knows its own address."""

    code: str
    link: str | None
    uses: int
    expires_at: str


class ClubSizeRow(Struct, frozen=True, kw_only=True):
    """This is as much as the operator sees of a club."""

    club: str
    name: str
    owners: tuple[str, ...]
    members: int


class ActRow(Struct, frozen=True):
    """This is one action in the operators' log."""

    time: str
    operator: str
    act: str
