"""This module runs one street's betting: whose turn it is, and what they may do."""

from typing import Any, Final

from mypy_extensions import mypyc_attr

from merlion.poker.actions import Action, IllegalAction, Options
from merlion.poker.hand_rules import HandRules, StreetRules
from merlion.poker.moves import Move, legal_move
from merlion.poker.player import HandPlayer
from merlion.poker.steps import Acted

# ACPC programs keep a street's actions in an array of this size.
COMPETITION_ACTIONS: Final = 64

_FOLD: Final = Move.FOLD
_CHECK: Final = Move.CHECK
_CALL: Final = Move.CALL


@mypyc_attr(serializable=True)
class BettingRound:
    """This is one street's betting. It waits for `open`, so that a draw can come first.

    `players` are those still in the hand, in the order in which they act. Under competition
    rules, `competition_players` is the number dealt in.
    """

    def __init__(
        self,
        hand_rules: HandRules,
        rules: StreetRules,
        players: list[HandPlayer],
        pot: int,
        competition_players: int,
    ) -> None:
        self.rules = rules
        self.players = players
        self.pot = pot
        self.price = 0
        self.aggressor: int | None = None
        self.actor: int | None = None
        self.options: Options | None = None
        self._hand_rules = hand_rules
        self._competition_players = competition_players
        self._actions = 0
        self._least_raise = rules.least_bet
        self._shortfall = 0
        self._full_bets = 0
        self._last_full_price = 0
        self._has_bring_in = False
        # These repeat `options`, whose fields are slow to read from compiled code.
        self._call = self._least = self._most = 0
        # Those who can still act, with the next to do so in front.
        self._queue = [player for player in players if player.stack]
        self._turns_owed = len(self._queue)

    @property
    def players_with_chips(self) -> int:
        return len(self._queue)

    def set_blinds(self, price: int, bets: int, least_raise: int, shortfall: int) -> None:
        """Start at `price`. Pot limit counts the `shortfall` that short blinds did not post."""
        self.price = self._last_full_price = price
        self._full_bets, self._shortfall = bets, shortfall
        self._least_raise = max(self._least_raise, least_raise)

    def set_bring_in(self, chips: int) -> None:
        self._has_bring_in, self.price = True, chips
        if chips >= self._least_raise:
            self._full_bets, self._last_full_price = 1, chips

    def open(self) -> None:
        """Give the turn to the next player who is owed one, if there is any."""
        if not self._turns_owed or (len(self._queue) == 1 and self._has_matched(self._queue[0])):
            self.actor = self.options = None
            return
        player, price = self._queue[0], self.price
        owed, all_in = price - player.bet, player.bet + player.stack
        raise_range = None
        least = most = 0
        # Every action passes here, and `min` would take a tenth of plain Python's time.
        if all_in > price and self._may_raise(player):
            least = self._least_raise if self._awaits_completion() else price + self._least_raise
            pot_sized = price + self.pot + self._shortfall + owed
            most = self._hand_rules.raise_limit(least, pot_sized, all_in)
            least = least if least < all_in else all_in
            most = most if most < all_in else all_in
            raise_range = least, most
        call = owed if all_in > price else player.stack
        self.actor, self._call, self._least, self._most = player.seat, call, least, most
        is_bring_in = self._has_bring_in and not self._actions
        self.options = Options(call, raise_range, price, all_in, is_bring_in)

    def act(self, action: Action) -> Acted:
        options = self.options
        if options is None:
            raise IllegalAction("It is nobody's turn.")
        is_bring_in = self._has_bring_in and not self._actions
        choice: Any = action  # Its fields may be of any type, until they are checked.
        move = legal_move(
            choice.move, choice.amount, self._call, self._least, self._most, self.price, is_bring_in
        )
        if move is None:
            raise options.refusal(action)
        if move is _FOLD and self._competition_players and not self._call:
            move = _CHECK
        self._actions += 1
        player = self._queue.pop(0)
        bet_before = player.bet
        self._turns_owed -= 1
        if move is _FOLD:
            player.folded = True
        elif move is _CALL:
            self._take(player, self._call)
        elif move is not _CHECK:
            self._raise(player, action.amount)
        # A completion reopens the betting for all who have only called the bring-in.
        player.acted_at = 0 if self._awaits_completion() else self.price
        if player.stack and not player.folded:
            self._queue.append(player)
        self.open()
        return Acted(self.rules.street, player.seat, move, player.bet, player.bet - bet_before)

    def copy(self, twins: dict[int, HandPlayer]) -> "BettingRound":
        """Return a copy that is played by `twins`, which are copies of the players, by seat."""
        players = [twins[player.seat] for player in self.players]
        twin = BettingRound(
            self._hand_rules, self.rules, players, self.pot, self._competition_players
        )
        twin.price, twin.aggressor = self.price, self.aggressor
        twin.actor, twin.options = self.actor, self.options
        twin._call, twin._least, twin._most = self._call, self._least, self._most
        twin._least_raise, twin._shortfall = self._least_raise, self._shortfall
        twin._full_bets, twin._last_full_price = self._full_bets, self._last_full_price
        twin._actions, twin._has_bring_in = self._actions, self._has_bring_in
        twin._queue = [twins[player.seat] for player in self._queue]
        twin._turns_owed = self._turns_owed
        return twin

    def _awaits_completion(self) -> bool:
        return self._has_bring_in and not self._full_bets

    def _take(self, player: HandPlayer, chips: int) -> None:
        player.pay(chips)
        self.pot += chips

    def _raise(self, player: HandPlayer, total: int) -> None:
        self._take(player, total - player.bet)
        # Measured from the last full bet, so that short all-ins add up.
        growth = total - self._last_full_price
        if self._competition_players or self._hand_rules.is_full_raise(growth, self._least_raise):
            self._full_bets += 1
            self._last_full_price = total
        self._least_raise = max(self._least_raise, total - self.price)
        self.price = total
        self._turns_owed = len(self._queue)
        self.aggressor = player.seat

    def _has_matched(self, player: HandPlayer) -> bool:
        return all(other.folded or other.bet <= player.bet for other in self.players)

    def _may_raise(self, player: HandPlayer) -> bool:
        if 0 <= self.rules.cap <= self._full_bets:
            return False
        if self._competition_players:
            has_room = self._actions + self._competition_players <= COMPETITION_ACTIONS
            return has_room and len(self._queue) > 1
        if player.acted_at >= 0:
            growth = self.price - player.acted_at
            if not self._hand_rules.is_full_raise(growth, self._least_raise):
                return False
        for other in self._queue:
            if other is not player and other.bet + other.stack > self.price:
                return True
        return False
