"""This module runs one street's betting: whose turn it is, and what they may do."""

from copy import copy
from typing import Final

from mypy_extensions import mypyc_attr

from merlion.poker.actions import Action, IllegalAction, Move, Options, Street
from merlion.poker.player import HandPlayer
from merlion.poker.steps import Acted
from merlion.poker.variants.variant import Variant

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
        variant: Variant,
        street: Street,
        players: list[HandPlayer],
        least_bet: int,
        pot: int,
        competition_players: int,
    ) -> None:
        self.street = street
        self.players = players
        self.pot = pot
        self.price = 0
        self.aggressor: int | None = None
        self.actor: int | None = None
        self.options: Options | None = None
        self._variant = variant
        self._competition_players = competition_players
        self._actions = 0
        self._least_raise = least_bet
        self._shortfall = 0
        self._full_bets = 0
        self._last_full_price = 0
        self._has_bring_in = False
        self._cap = -1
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
        caps = self._variant.caps
        if caps:
            self._cap = int(caps[self.street])
        self._open_turn()

    def act(self, action: Action) -> Acted:
        options = self.options
        if options is None:
            raise IllegalAction("It is nobody's turn.")
        move = options.judge(action)
        if move is _FOLD and self._competition_players and not options.call:
            move = _CHECK
        self._actions += 1
        player = self._queue.pop(0)
        bet_before = player.bet
        self._turns_owed -= 1
        if move is _FOLD:
            player.folded = True
        elif move is _CALL:
            self._take(player, options.call)
        elif move is not _CHECK:
            self._raise(player, action.amount)
        # A completion reopens the betting for all who have only called the bring-in.
        player.acted_at = 0 if self._awaits_completion() else self.price
        if player.stack and not player.folded:
            self._queue.append(player)
        self._open_turn()
        return Acted(self.street, player.seat, move, player.bet, player.bet - bet_before)

    def copy(self, twins: dict[int, HandPlayer]) -> "BettingRound":
        """Return a copy that is played by `twins`, which are copies of the players, by seat."""
        twin = copy(self)
        twin.players = [twins[player.seat] for player in self.players]
        twin._queue = [twins[player.seat] for player in self._queue]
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
        if self._competition_players or self._variant.is_full_raise(growth, self._least_raise):
            self._full_bets += 1
            self._last_full_price = total
        self._least_raise = max(self._least_raise, total - self.price)
        self.price = total
        self._turns_owed = len(self._queue)
        self.aggressor = player.seat

    def _open_turn(self) -> None:
        if not self._turns_owed or (len(self._queue) == 1 and self._has_matched(self._queue[0])):
            self.actor = self.options = None
            return
        player, price = self._queue[0], self.price
        owed, all_in = price - player.bet, player.bet + player.stack
        raise_range = None
        # Every action passes here, and `min` would take a tenth of the engine's time.
        if all_in > price and self._may_raise(player):
            least = self._least_raise if self._awaits_completion() else price + self._least_raise
            pot_sized = price + self.pot + self._shortfall + owed
            most = int(self._variant.raise_limit(least, pot_sized, all_in))
            raise_range = least if least < all_in else all_in, most if most < all_in else all_in
        self.actor = player.seat
        call = owed if all_in > price else player.stack
        is_bring_in = self._has_bring_in and not self._actions
        self.options = Options(call, raise_range, price, all_in, is_bring_in)

    def _has_matched(self, player: HandPlayer) -> bool:
        return all(other.folded or other.bet <= player.bet for other in self.players)

    def _may_raise(self, player: HandPlayer) -> bool:
        if 0 <= self._cap <= self._full_bets:
            return False
        if self._competition_players:
            has_room = self._actions + self._competition_players <= COMPETITION_ACTIONS
            return has_room and len(self._queue) > 1
        if player.acted_at >= 0:
            growth = self.price - player.acted_at
            if not self._variant.is_full_raise(growth, self._least_raise):
                return False
        for other in self._queue:
            if other is not player and other.bet + other.stack > self.price:
                return True
        return False
