"""This module turns one seat's events into ACPC states, and its answers into commands."""

import re

from merlion.acpc.notation import Betting, cards_text
from merlion.poker.cards import Cards
from merlion.poker.positions import clockwise_from
from merlion.poker.variants.variant import Betting as Structure
from merlion.protocol import commands as c
from merlion.protocol import events as e
from merlion.protocol.plain_text import quoted
from merlion.protocol.rules import Rules

_VERSION = re.compile(r"VERSION:2\.\d+\.\d+")
_ANSWER = re.compile(r"(MATCHSTATE:\d+:\d+:[^:]*:[^:]*)(?::(.*))?")
_RAISE = re.compile(r"[rb]\s*([-+]?\d{1,30})?")


class ProtocolError(Exception):
    """This is raised for a line that is no part of the protocol."""


def is_comment(line: str) -> bool:
    return not line or line.startswith(("#", ";"))


def check_version(line: str) -> None:
    if not _VERSION.fullmatch(line):
        raise ProtocolError(f"The first line must be VERSION:2.0.0, not {quoted(line)}.")


class _Hand:
    """This is the hand in play, kept as the parts of a MATCHSTATE line."""

    def __init__(self, number: int, started: e.HandStarted, rules: Rules) -> None:
        seats = clockwise_from(started.button, [row.seat for row in started.seats])
        self.number = number
        self.first_to_act = started.next
        self.betting = Betting(is_limit=rules.betting is Structure.FIXED_LIMIT)
        self.hole_cards: dict[int, Cards] = dict.fromkeys(seats, ())
        self.board = started.board
        self.seat = 0
        self._board_cards = [each.board for each in rules.rounds]
        self.update_cards()

    def update_cards(self) -> None:
        """Rebuild the text around the betting, after a change of seat, hole cards or board."""
        position = list(self.hole_cards).index(self.seat) if self.seat else 0
        self._before = f"MATCHSTATE:{position}:{self.number}:"
        dealt = self._board_cards[: self.betting.street + 1]
        self._after = f":{cards_text(self.hole_cards.values(), self.board, dealt)}"

    def state(self) -> str:
        return self._before + self.betting.text + self._after

    def state_unless_own_turn(self, actor: int | None) -> str | None:
        """Return the state if another seat is to act.

        The protocol has no state between streets. Our own turn's goes out with its prompt.
        """
        return None if actor is None or actor == self.seat else self.state()


class Conversation:
    """This is one ACPC bot's exchange of lines, which begins at the start of a hand.

    `corrections` counts the answers that were not legal.

    `last_ignored` is any answer to another state since the open one was sent.
    """

    def __init__(self) -> None:
        self.corrections = 0
        self.first_corrected: str | None = None
        self.last_ignored: str | None = None
        self._rules: Rules | None = None
        self._hands_dealt = 0
        self._hand: _Hand | None = None
        self._asked: tuple[str, e.YourTurn, Betting] | None = None

    def state_after(self, event: object) -> str | None:
        """Return the line to send, if the event completes a state."""
        hand = self._hand
        if type(event) is e.ActionTaken and hand:
            self._asked = None
            hand.betting.add(event.action, event.amount)
            return hand.state_unless_own_turn(event.next)
        if type(event) is e.YourTurn and hand:
            self._asked, self.last_ignored = (hand.state(), event, hand.betting), None
            return self._asked[0]
        if type(event) is e.TableSnapshot:
            self._rules = event.rules
        elif type(event) is e.HandStarted and self._rules:
            self._hand = _Hand(self._hands_dealt, event, self._rules)
            self._hands_dealt += 1
            self._asked = None
        elif hand:
            return _state_after_cards(hand, event)
        return None

    def command_for(self, line: str) -> c.BettingCommand | None:
        """Return an answer's command, or None if it is not to the open state.

        Raises ProtocolError.
        """
        answer = _ANSWER.fullmatch(line)
        if answer is None:
            raise ProtocolError(
                f"An answer is the MATCHSTATE line and an action, not {quoted(line)}."
            )
        if self._asked is None or answer[1] != self._asked[0]:
            self.last_ignored = line
            return None
        (_, turn, betting), self._asked = self._asked, None
        command, is_corrected = _command(turn, betting, (answer[2] or "").strip().lower())
        if is_corrected:
            self.corrections += 1
            self.first_corrected = self.first_corrected or line
        return command


def _state_after_cards(hand: _Hand, event: object) -> str | None:
    match event:
        case e.BoardDealt():
            hand.board, actor = event.cards, event.next
            hand.betting.reach_street(event.round)
        case e.HoleCards():
            hand.hole_cards[event.seat] = event.cards
            hand.seat, actor = event.seat, hand.first_to_act
        case e.CardsShown():
            hand.hole_cards[event.seat], actor = event.cards, None
        case e.HandFinished():
            return hand.state()
        case _:
            return None
    hand.update_cards()
    return hand.state_unless_own_turn(actor)


def _command(turn: e.YourTurn, betting: Betting, action: str) -> tuple[c.BettingCommand, bool]:
    """Return the command, and whether it is a correction.

    As the ACPC dealer does, this reads one letter and any digits, and ignores what follows. A
    raise is clipped, and anything else invalid is a call.
    """
    if action.startswith("f") and turn.call:
        return c.Fold(table=turn.table, turn=turn.turn), False
    raised = _RAISE.match(action)
    if raised and turn.raise_ and (betting.is_limit or raised[1]):
        least, most = turn.raise_
        wanted = least if betting.is_limit else int(raised[1]) - betting.earlier_streets
        amount = max(least, min(wanted, most))
        return c.Raise(table=turn.table, turn=turn.turn, amount=amount), amount != wanted
    return c.Call(table=turn.table, turn=turn.turn), not action.startswith(("c", "k"))
