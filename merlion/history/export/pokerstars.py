"""This module writes hands for tracking software, as PokerStars' play-money histories."""

from collections import Counter
from collections.abc import Iterator
from datetime import UTC, datetime
from zlib import crc32
from zoneinfo import ZoneInfo

from merlion.history.export.view import RecordView
from merlion.history.record import HandRecord
from merlion.poker import Move, PostKind, Street
from merlion.poker.cards import Cards
from merlion.poker.ranking.category import phrase
from merlion.poker.variants import variant_named
from merlion.protocol.text.phrases import ordinal

_GAMES = {"nlhe": "Hold'em No Limit", "flhe": "Hold'em Limit", "plo": "Omaha Pot Limit"}
_POSTS = {
    PostKind.ANTE: "the ante",
    PostKind.SMALL_BLIND: "small blind",
    PostKind.BIG_BLIND: "big blind",
}
_FOLDS = ("before Flop", "on the Flop", "on the Turn", "on the River")
_NUMERALS = {100: "C", 90: "XC", 50: "L", 40: "XL", 10: "X", 9: "IX", 5: "V", 4: "IV", 1: "I"}


def pokerstars_text(view: RecordView) -> str:
    writer = _Writer(view)
    parts = (
        writer.heading(),
        writer.seating(),
        writer.play(),
        writer.payout(),
        writer.placings(),
        writer.summary(),
    )
    return "\n".join(line for part in parts for line in part) + "\n\n\n\n"


class _Writer:
    """This writes one hand.

    Its parts are read in order, since it follows the stacks to know who is all in.
    """

    def __init__(self, view: RecordView) -> None:
        self._view = view
        self._record = view.record
        self._names = {row.seat: row.name for row in view.record.seats}
        self._stacks = {row.seat: row.starting_stack for row in view.record.seats}

    def heading(self) -> Iterator[str]:
        record = self._record
        utc = datetime.fromtimestamp(record.started_at, UTC)
        eastern = utc.astimezone(ZoneInfo("America/New_York"))
        when = f"{utc:%Y/%m/%d %H:%M:%S} UTC [{eastern:%Y/%m/%d %H:%M:%S} ET]"
        small, big = self._view.bet_sizes if record.variant == "flhe" else record.blinds
        game, stakes = _GAMES[record.variant], f"({small}/{big})"
        kind = "Zoom Hand" if _is_fast_fold(record) else "Hand"
        if record.level is None:
            # A Zoom table is named for its pool.
            table = record.table.rpartition("/")[0] if _is_fast_fold(record) else record.table
            title = f" {game} {stakes}"
            size = f"{record.table_size}-max (Play Money)"
        else:
            # Trackers want a number for each tournament.
            game_number = crc32(f"{self._view.room}:{record.game}".encode())
            number = f"{game_number + 10**10}{record.run:06}"
            entry = f"{record.entry}+0" if record.entry else "Freeroll"
            title = f"Tournament #{number}, {entry} {game} - Level {_roman(record.level)} {stakes}"
            table, size = f"{number} {record.table.rpartition('/')[2]}", f"{record.table_size}-max"
        yield f"PokerStars {kind} #{_hand_number(record)}: {title} - {when}"
        # A dead button goes to the last seat before it, which acts last just the same.
        yield f"Table '{table}' {size} Seat #{record.seats[-1].seat} is the button"

    def seating(self) -> Iterator[str]:
        for seat in sorted(self._names):
            yield f"Seat {seat}: {self._names[seat]} ({self._stacks[seat]} in chips)"
        for post in sorted(self._record.posts, key=lambda post: post.kind != PostKind.ANTE):
            yield self._pay(post.seat, f"posts {_POSTS[post.kind]} {post.amount}", post.amount)

    def play(self) -> Iterator[str]:
        record, board = self._record, list[str]()
        yield "*** HOLE CARDS ***"
        for seat, cards in self._view.dealt_cards.items():
            yield f"Dealt to {self._names[seat]} {_bracketed(cards)}"
        for street, cards, actions in self._view.streets:
            if cards:
                groups = map(_bracketed, filter(None, (tuple(board), cards)))
                yield f"*** {street.name} *** {' '.join(groups)}"
                board += cards
            price = record.blinds[1] if street == Street.PREFLOP else 0
            for action in actions:
                words = {
                    Move.FOLD: "folds",
                    Move.CHECK: "checks",
                    Move.CALL: f"calls {action.added}",
                    Move.BET: f"bets {action.amount}",
                    Move.RAISE: f"raises {action.amount - price} to {action.amount}",
                }
                yield self._pay(action.seat, words[action.move], action.added)
                price = max(price, action.amount)
            if street == self._view.last_betting and (returned := record.returned):
                yield f"Uncalled bet ({returned.amount}) returned to {self._names[returned.seat]}"

    def payout(self) -> Iterator[str]:
        record = self._record
        if record.shown:
            yield "*** SHOW DOWN ***"
        for seat in self._view.showdown:
            if seat in record.shown:
                cards = _bracketed(self._view.cards[seat])
                yield f"{self._names[seat]}: shows {cards} ({self._holding(seat)})"
            else:
                yield f"{self._names[seat]}: mucks hand"
        for name, pot in reversed(list(zip(self._pot_names(), record.pots, strict=True))):
            for share in pot.winners:
                yield f"{self._names[share.seat]} collected {share.amount} from {name}"

    def placings(self) -> Iterator[str]:
        for each in self._view.placings:
            if each.place == 1:
                prize = f"and receives {each.prize}"
                yield f"{each.name} wins the tournament {prize} - congratulations!"
            else:
                place = ordinal(each.place).replace(",", "")
                prize = f" and received {each.prize}." if each.prize else ""
                yield f"{each.name} finished the tournament in {place} place{prize}"

    def summary(self) -> Iterator[str]:
        record, amounts = self._record, [pot.amount for pot in self._record.pots]
        pots = zip(self._pot_names(), amounts, strict=True)
        parts = "".join(f" {name.capitalize()} {amount}." for name, amount in pots)
        yield "*** SUMMARY ***"
        yield f"Total pot {sum(amounts)}{parts if len(amounts) > 1 else ''} | Rake 0"
        if record.board:
            yield f"Board {_bracketed(record.board)}"
        won: Counter[int] = Counter()
        for pot in record.pots:
            won.update(dict(pot.winners))
        roles = {
            "button": record.seats[-1].seat,
            "small blind": record.small_blind_seat,
            "big blind": record.big_blind_seat,
        }
        for seat in sorted(self._names):
            titles = "".join(f" ({role})" for role, holder in roles.items() if holder == seat)
            yield f"Seat {seat}: {self._names[seat]}{titles} {self._seat_result(seat, won[seat])}"

    def _pay(self, seat: int, words: str, chips: int) -> str:
        self._stacks[seat] -= chips
        all_in = " and is all-in" if chips and not self._stacks[seat] else ""
        return f"{self._names[seat]}: {words}{all_in}"

    def _pot_names(self) -> list[str]:
        sides = len(self._record.pots) - 1
        if sides < 2:
            return ["main pot", "side pot"] if sides else ["pot"]
        return ["main pot", *(f"side pot-{number}" for number in range(1, sides + 1))]

    def _holding(self, seat: int) -> str:
        variant = variant_named(self._record.variant)
        return phrase(variant.holding(self._view.cards[seat], self._record.board)[0])

    def _seat_result(self, seat: int, won: int) -> str:
        if seat in self._view.folded_on:
            return f"folded {_FOLDS[self._view.folded_on[seat]]}"
        if seat in self._record.shown:
            result = f"won ({won})" if won else "lost"
            cards = _bracketed(self._view.cards[seat])
            return f"showed {cards} and {result} with {self._holding(seat)}"
        return f"collected ({won})" if won else "mucked"


def _hand_number(record: HandRecord) -> int:
    """Return the microsecond of the deal, followed by the last three digits of the hand's id.

    Every room and match counts its ids from 1, and a tracker drops a number that it has seen. This
    one fits the signed 64 bits in which trackers keep it, and owes nothing to hidden cards.
    """
    return round(record.started_at * 10**6) * 1000 + int(record.id) % 1000


def _is_fast_fold(record: HandRecord) -> bool:
    """True for a league's hand. Tournaments and matches also number their tables."""
    return record.table != record.game and record.level is None and not record.competition


def _bracketed(cards: Cards) -> str:
    return f"[{' '.join(cards)}]"


def _roman(number: int) -> str:
    numeral = ""
    for value, letters in _NUMERALS.items():
        count, number = divmod(number, value)
        numeral += letters * count
    return numeral
