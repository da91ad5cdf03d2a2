"""This module plays a script's steps through the engine. It never fills in a missing one."""

from merlion.history.replay.cards import RecordedCards
from merlion.history.replay.script import (
    BadHand,
    Call,
    DealBoard,
    DealHole,
    Discard,
    Fold,
    HandScript,
    Raise,
    Step,
)
from merlion.poker import CALL, FOLD, Dealt, Hand, IllegalAction, Mucked, Options, Shown, raise_to
from merlion.poker.cards import UNKNOWN
from merlion.poker.showdown import UnknownCards
from merlion.poker.variants.variant import Round

_BOARD = 0  # This stands for the board where cards are counted by seat.


def play(script: HandScript) -> Hand:
    """Return the finished hand, or raise BadHand."""
    cards = RecordedCards(script)
    try:
        hand = Hand(
            script.variant,
            script.stakes,
            script.stacks,
            script.positions,
            cards.deck(),
            competition=script.competition,
            run_twice=script.stacks if script.second_board else None,
            posts=script.posts,
            is_recorded=True,
        )
    except ValueError as error:
        raise BadHand(str(error)) from error
    stepper = _Stepper(hand, script)
    for number, (text, step) in enumerate(script.steps, start=1):
        try:
            stepper.apply(step)
        except IllegalAction as error:
            raise BadHand(f"action {number}, {text!r}: {error}") from error
    if not stepper.is_over:
        raise BadHand(f"the actions stop before the hand ends. {stepper.what_is_due()}")

    unshown = [
        seat
        for seat, own in cards.seats.items()
        if own.is_unshown and not own.has_folded and seat not in hand.mucked
    ]
    other_order = hand.copy() if len(unshown) > 1 else None
    stacks = _pay(hand, script, unshown)
    if other_order and _pay(other_order, script, unshown[::-1]) != stacks:
        players = " and ".join(f"p{seat}" for seat in unshown)
        raise BadHand(f"{players} never show their cards, so the winner is unknown")
    return hand


def is_street_due(hand: Hand) -> bool:
    """True if the hand has a street to come, once this one's betting is over."""
    return hand.street + 1 < len(hand.variant.rounds) and len(_live(hand)) > 1


def deal_street(hand: Hand) -> None:
    while not isinstance(hand.advance(), Dealt):
        pass


def _live(hand: Hand) -> list[int]:
    return [seat for seat in hand.starting_stacks if not hand.player(seat).folded]


def _pay(hand: Hand, script: HandScript, unshown: list[int]) -> dict[int, int]:
    """Muck the hands that were never shown, deal any second board, and return the stacks."""
    for seat in unshown:
        hand.muck(seat)
    try:
        while hand.result is None and UNKNOWN not in hand.second_board:
            hand.advance()
    except UnknownCards as error:
        raise BadHand(f"p{error.seat} neither shows nor mucks unknown cards") from error
    if hand.result is None or hand.second_board != script.second_board:
        raise BadHand("_second_board must share just the cards dealt before the betting ended")
    return hand.result.stacks


def _has_cards(street: Round) -> bool:
    return bool(street.board or street.down or street.up or street.draw)


class _Stepper:
    """This keeps a hand in step with its file.

    The engine deals a whole street at once, and a file deals it in several steps. `_owed` counts
    the cards that the file has yet to deal, by seat.
    """

    def __init__(self, hand: Hand, script: HandScript) -> None:
        self._hand = hand
        self._script = script
        self._owed = self._card_counts()
        self._has_spare_call = True

    @property
    def is_over(self) -> bool:
        return not (self._hand.actor or any(self._owed.values()) or is_street_due(self._hand))

    def apply(self, step: Step) -> None:
        self._apply(step)
        # A custom game may have a street with no cards, which no step would deal.
        while self._is_dealer_next() and not _has_cards(self._coming_round()):
            deal_street(self._hand)

    def _apply(self, step: Step) -> None:
        hand = self._hand
        match step:
            case DealHole(seat, cards):
                self._deal(seat, len(cards))
            case DealBoard(cards):
                self._deal(_BOARD, len(cards))
            case Discard(seat, cards):
                self._deal_next_street()
                if seat != hand.actor or not self._is_draw():
                    raise IllegalAction(self.what_is_due())
                hand.draw(cards)
                self._owed[seat] += len(cards)
            case _ if any(self._owed.values()):
                raise IllegalAction(self.what_is_due())
            case Shown() | Mucked() if not hand.is_betting_over:
                raise IllegalAction(self.what_is_due())
            case Mucked(seat):
                hand.muck(seat)
            case Call() if hand.actor is None and self._is_spare_call(step):
                self._has_spare_call = False
            case Fold(seat) | Call(seat) | Raise(seat):
                if seat != hand.actor or hand.options is None or self._is_draw():
                    raise IllegalAction(self.what_is_due())
                self._act(step, hand.options)

    def what_is_due(self) -> str:
        hand = self._hand
        for seat, count in self._owed.items():
            if count:
                who = "The board" if seat == _BOARD else f"p{seat}"
                return f"{who} is due {count} more card{'s' * (count > 1)}."
        if hand.actor is not None:
            return f"It is p{hand.actor}'s turn{' to draw' * self._is_draw()}."
        if not is_street_due(hand):
            return "The hand is over."
        coming = self._coming_round()
        return f"The {'board' if coming.board else coming.name} is due."

    def _act(self, step: Fold | Call | Raise, options: Options) -> None:
        match step:
            case Fold() if options.is_bring_in:
                raise IllegalAction("The bring-in cannot fold.")
            case Fold():
                self._hand.act(FOLD)
            case Call(is_bring_in=True) if not options.is_bring_in:
                raise IllegalAction("No bring-in is due.")
            case Call():
                self._hand.act(CALL)
            case Raise(seat, amount):
                try:
                    self._hand.act(raise_to(self._script.units.chips(amount)))
                except IllegalAction as error:
                    raise IllegalAction(self._raises_allowed(seat, options)) from error

    def _raises_allowed(self, seat: int, options: Options) -> str:
        """Say it in the file's units, which the engine's own refusal is not in."""
        if options.raise_range is None:
            return f"p{seat} cannot raise here."
        least, most = map(self._script.units.amount, options.raise_range)
        span = f"{least:,}" if least == most else f"between {least:,} and {most:,}"
        is_stack_unknown = self._script.recorded.starting_stacks[seat - 1] is None
        if is_stack_unknown and options.raise_range[1] == options.all_in:
            span = f"{least:,} or more"
        return f"p{seat} may {'raise to' if options.price else 'bet'} {span}."

    def _deal(self, seat: int, count: int) -> None:
        self._deal_next_street()
        if not self._owed[seat]:
            raise IllegalAction(self.what_is_due())
        if count > self._owed[seat]:
            raise IllegalAction(f"This deal takes {self._owed[seat]}, not {count} cards.")
        self._owed[seat] -= count

    def _deal_next_street(self) -> None:
        """Have the engine deal the next street, if that is what comes now."""
        if self._is_dealer_next():
            before = self._card_counts()
            deal_street(self._hand)
            self._owed = {seat: n - before[seat] for seat, n in self._card_counts().items()}

    def _card_counts(self) -> dict[int, int]:
        hand = self._hand
        counts = {seat: len(hand.cards_seen_by(seat)[seat]) for seat in hand.starting_stacks}
        return counts | {_BOARD: len(hand.board)}

    def _is_draw(self) -> bool:
        return self._hand.options is not None and self._hand.options.draw > 0

    def _is_dealer_next(self) -> bool:
        hand = self._hand
        return hand.actor is None and not any(self._owed.values()) and is_street_due(hand)

    def _coming_round(self) -> Round:
        return self._hand.variant.rounds[self._hand.street + 1]

    def _is_spare_call(self, call: Call) -> bool:
        """True for a check or bring-in by the last player with chips, which PokerKit writes."""
        hand, live = self._hand, _live(self._hand)
        if call.is_bring_in and (not hand.stakes.bring_in or hand.street or hand.actions):
            return False
        with_chips = [each for each in live if hand.stack(each)]
        return self._has_spare_call and len(live) > 1 and with_chips == [call.seat]
