"""This module runs one street's betting: whose turn it is, and what they may do."""

from collections import deque
from collections.abc import Sequence

from merlion.poker.actions import CALL, CHECK, FOLD, Action, IllegalAction, Options, Street
from merlion.poker.player import HandPlayer
from merlion.poker.steps import Acted
from merlion.poker.variants import Variant

# ACPC programs keep a street's actions in an array of this size.
COMPETITION_ACTIONS = 64


class BettingRound:
    """This is one street's betting.

    `players` are those still in the hand, in the order in which they act.

    Under competition rules, `competition_players` is the number dealt in.
    """

    def __init__(
        self,
        variant: Variant,
        street: Street,
        players: Sequence[HandPlayer],
        *,
        least_bet: int,
        pot: int,
        price: int = 0,
        shortfall: int = 0,
        competition_players: int = 0,
    ) -> None:
        self.street = street
        self.pot = pot
        self.aggressor: int | None = None
        self.actor: int | None = None
        self.options: Options | None = None
        self._variant = variant
        self._players = players
        self._shortfall = shortfall
        self._competition_players = competition_players
        self._actions = 0
        caps = variant.caps
        self._cap = caps[street] if caps else None
        self.price = price
        self._least_raise = max(least_bet, price)
        self._full_bets = 1 if price else 0
        self._last_full_price = price
        # Those who can still act, with the next to do so in front.
        self._queue = deque([player for player in players if player.stack])
        self._turns_owed = len(self._queue)
        self._open_turn()

    @property
    def players_with_chips(self) -> int:
        return len(self._queue)

    def act(self, action: Action) -> Acted:
        options = self.options
        if options is None:
            raise IllegalAction("It is nobody's turn.")
        move = options.judge(action)
        if self._competition_players and move == FOLD.move and not options.call:
            move = CHECK.move
        self._actions += 1
        player = self._queue.popleft()
        bet_before = player.bet
        self._turns_owed -= 1
        if move == FOLD.move:
            player.folded = True
        elif move == CALL.move:
            self._take(player, options.call)
        elif move != CHECK.move:
            self._raise(player, action.amount)
        player.acted_at = self.price
        if player.stack and not player.folded:
            self._queue.append(player)
        self._open_turn()
        return Acted(self.street, player.seat, move, player.bet, player.bet - bet_before)

    def _take(self, player: HandPlayer, chips: int) -> None:
        player.pay(chips)
        self.pot += chips

    def _raise(self, player: HandPlayer, total: int) -> None:
        self._take(player, total - player.bet)
        # Measured from the last full bet, so that short all-ins add up.
        if self._variant.is_full_raise(total - self._last_full_price, self._least_raise):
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
            least = price + self._least_raise
            pot_sized = price + self.pot + self._shortfall + owed
            most = self._variant.raise_limit(least, pot_sized, all_in)
            raise_range = least if least < all_in else all_in, most if most < all_in else all_in
        self.actor = player.seat
        self.options = Options(owed if all_in > price else player.stack, raise_range, price, all_in)

    def _has_matched(self, player: HandPlayer) -> bool:
        return all(other.folded or other.bet <= player.bet for other in self._players)

    def _may_raise(self, player: HandPlayer) -> bool:
        if self._cap is not None and self._full_bets >= self._cap:
            return False
        if self._competition_players:
            has_room = self._actions + self._competition_players <= COMPETITION_ACTIONS
            return has_room and len(self._queue) > 1
        if player.acted_at is not None:
            growth = self.price - player.acted_at
            if not self._variant.is_full_raise(growth, self._least_raise):
                return False
        for other in self._queue:
            if other is not player and other.bet + other.stack > self.price:
                return True
        return False
