"""This module writes hands for tracking software, as PokerStars' play-money histories."""

from collections.abc import Iterator
from datetime import UTC, datetime
from zlib import crc32
from zoneinfo import ZoneInfo

from merlion.history.export.pokerstars_dealing import DealingWriter, bracketed, street_words
from merlion.history.export.view import RecordView, StreetView
from merlion.history.record import HandRecord, RecordedShare
from merlion.poker import Move, PostKind, Street
from merlion.poker.cards import Cards
from merlion.poker.ranking.category import phrase
from merlion.poker.variants.variant import Betting, ForcedBets
from merlion.protocol.text.phrases import ordinal

_POSTS = {
    PostKind.ANTE: "the ante",
    PostKind.SMALL_BLIND: "small blind",
    PostKind.BIG_BLIND: "big blind",
    PostKind.STRADDLE: "straddle",
}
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
        self._record = record = view.record
        self._variant = record.rules
        self._names = {row.seat: row.name for row in record.seats}
        self._stacks = {row.seat: row.starting_stack for row in record.seats}
        self._has_button = self._variant.forced_bets is not ForcedBets.BRING_IN
        # Each board goes by the word that starts its lines.
        self._boards = {"": record.board}
        if record.second_board:
            self._boards = {"FIRST ": record.board, "SECOND ": record.second_board}

    def heading(self) -> Iterator[str]:
        record = self._record
        utc = datetime.fromtimestamp(record.started_at, UTC)
        eastern = utc.astimezone(ZoneInfo("America/New_York"))
        when = f"{utc:%Y/%m/%d %H:%M:%S} UTC [{eastern:%Y/%m/%d %H:%M:%S} ET]"
        is_limit = self._variant.betting is Betting.FIXED_LIMIT
        small, big = self._view.bet_sizes if is_limit else record.blinds
        game, stakes = self._variant.tracker_title or self._variant.title, f"({small}/{big})"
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
        button = f" Seat #{record.seats[-1].seat} is the button" if self._has_button else ""
        yield f"Table '{table}' {size}{button}"

    def seating(self) -> Iterator[str]:
        for seat in sorted(self._names):
            yield f"Seat {seat}: {self._names[seat]} ({self._stacks[seat]} in chips)"
        for post in sorted(self._record.posts, key=lambda post: post.kind != PostKind.ANTE):
            yield self._pay(post.seat, f"posts {_POSTS[post.kind]} {post.amount}", post.amount)

    def play(self) -> Iterator[str]:
        dealing = DealingWriter(self._view, self._names)
        for street in self._view.streets():
            yield from dealing.street(street)
            yield from self._betting(street)
            if street.street == self._view.last_betting and (returned := self._record.returned):
                yield f"Uncalled bet ({returned.amount}) returned to {self._names[returned.seat]}"
        yield from dealing.second_board()

    def payout(self) -> Iterator[str]:
        for number, (word, board) in enumerate(self._boards.items(), start=1):
            if self._record.shown:
                yield f"*** {word}SHOW DOWN ***"
            for seat in self._view.showdown:
                if seat in self._record.shown:
                    cards = bracketed(self._view.cards[seat])
                    yield f"{self._names[seat]}: shows {cards} ({self._holding(seat, board)})"
                else:
                    yield f"{self._names[seat]}: mucks hand"
            for pot, share in self._shares(number):
                yield f"{self._names[share.seat]} collected {share.amount} from {pot}"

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
        if record.second_board:
            yield "Hand was run twice"
        for word, board in self._boards.items():
            if board:
                yield f"{word}Board {bracketed(board)}"
        roles = {"button": record.seats[-1].seat} if self._has_button else {}
        if self._variant.forced_bets is ForcedBets.BLINDS and not record.bomb_pot:
            roles |= {"small blind": record.small_blind_seat, "big blind": record.big_blind_seat}
        for seat in sorted(self._names):
            titles = "".join(f" ({role})" for role, holder in roles.items() if holder == seat)
            yield f"Seat {seat}: {self._names[seat]}{titles} {self._seat_result(seat)}"

    def _betting(self, street: StreetView) -> Iterator[str]:
        record, price = self._record, 0
        if street.street == Street.PREFLOP:
            straddles = [post.amount for post in record.posts if post.kind == PostKind.STRADDLE]
            price = record.bring_in or max([record.blinds[1], *straddles])
        for action in street.actions:
            words = {
                Move.FOLD: "folds",
                Move.CHECK: "checks",
                Move.CALL: f"calls {action.added}",
                Move.BET: f"bets {action.amount}",
                Move.RAISE: f"raises {action.amount - price} to {action.amount}",
            }
            if record.bring_in and action is record.actions[0]:
                words |= {Move.CALL: f"brings in for {action.added}", Move.RAISE: words[Move.BET]}
            yield self._pay(action.seat, words[action.move], action.added)
            price = max(price, action.amount)

    def _pay(self, seat: int, words: str, chips: int) -> str:
        self._stacks[seat] -= chips
        all_in = " and is all-in" if chips and not self._stacks[seat] else ""
        return f"{self._names[seat]}: {words}{all_in}"

    def _pot_names(self) -> list[str]:
        sides = len(self._record.pots) - 1
        if sides < 2:
            return ["main pot", "side pot"] if sides else ["pot"]
        return ["main pot", *(f"side pot-{number}" for number in range(1, sides + 1))]

    def _shares(self, board: int) -> Iterator[tuple[str, RecordedShare]]:
        """Yield what was won on board 1 or 2, with its pot's name, from the last side pot."""
        for name, pot in reversed(list(zip(self._pot_names(), self._record.pots, strict=True))):
            shares = [share for part in pot.parts if part.board == board for share in part.winners]
            for share in pot.winners if board == 1 and not pot.parts else shares:
                if share.amount:
                    yield name, share

    def _won(self, seat: int, board: int) -> int:
        return sum(share.amount for _, share in self._shares(board) if share.seat == seat)

    def _holding(self, seat: int, board: Cards) -> str:
        high, *low = self._variant.holding(self._view.cards[seat], board)
        if self._variant.low_ranking is None:
            return phrase(high)
        return "; LO: ".join([f"HI: {phrase(high)}", *low])

    def _seat_result(self, seat: int) -> str:
        if seat in self._view.folded_on:
            street = self._variant.rounds[self._view.folded_on[seat]]
            return f"folded {street_words(street.name).fold}"
        if seat not in self._record.shown:
            return f"collected ({won})" if (won := self._won(seat, 1)) else "mucked"
        results = []
        for number, board in enumerate(self._boards.values(), start=1):
            result = f"won ({won})" if (won := self._won(seat, number)) else "lost"
            results.append(f"and {result} with {self._holding(seat, board)}")
        return f"showed {bracketed(self._view.cards[seat])} {', '.join(results)}"


def _hand_number(record: HandRecord) -> int:
    """Return the microsecond of the deal, followed by the last three digits of the hand's id.

    Every room and match counts its ids from 1, and a tracker drops a number that it has seen. This
    one fits the signed 64 bits in which trackers keep it, and owes nothing to hidden cards.
    """
    return round(record.started_at * 10**6) * 1000 + int(record.id) % 1000


def _is_fast_fold(record: HandRecord) -> bool:
    """True for a league's hand. Tournaments and matches also number their tables."""
    return record.table != record.game and record.level is None and not record.competition


def _roman(number: int) -> str:
    numeral = ""
    for value, letters in _NUMERALS.items():
        count, number = divmod(number, value)
        numeral += letters * count
    return numeral
