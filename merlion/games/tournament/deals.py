"""A final table's deal is proposed, priced and agreed here. Play waits while one is on offer."""

from collections.abc import Callable
from itertools import count

from twisted.internet.interfaces import IReactorTime

from merlion.games.announcer import Announcer
from merlion.games.tournament.standings import Entrant, Field
from merlion.history.saved import EarlyEnd
from merlion.protocol.errors import Code, Refusal
from merlion.protocol.events import DealChanged
from merlion.protocol.rows import DealRow, DealShareRow
from merlion.timer import PausableTimer

SECONDS_TO_ANSWER = 120

_METHODS = {"icm": EarlyEnd.DEAL_BY_ICM, "chips": EarlyEnd.DEAL_BY_CHIPS}
_IN_WORDS = {"icm": "by ICM", "chips": "by chips"}


class Deals:
    """This keeps the one deal that may be on offer. `hold_play` is told when there is one."""

    def __init__(
        self,
        field: Field,
        announcer: Announcer,
        clock: IReactorTime,
        hold_play: Callable[[bool], None],
    ) -> None:
        self._field = field
        self._announcer = announcer
        self._hold_play = hold_play
        self._timer = PausableTimer(clock)
        self._numbers = count(1)
        self._number, self._method, self._proposer = 0, "", ""
        self._shares: dict[Entrant, int] = {}
        self._accepted: set[Entrant] = set()
        self._last_proposed: dict[Entrant, int] = {}  # at which level

    @property
    def row(self) -> DealRow | None:
        if not self._number:
            return None
        seconds = self._timer.seconds_left
        return DealRow(
            offer=self._number,
            method=self._method,
            proposer=self._proposer,
            shares=tuple(
                DealShareRow(entrant.name, entrant.stack, prize, entrant in self._accepted)
                for entrant, prize in self._shares.items()
            ),
            seconds=None if seconds is None else round(seconds, 1),
        )

    def why_not(self, entrant: Entrant, level: int) -> str | None:
        """Return the reason that an entrant cannot propose a deal, or None if they can."""
        if self._number:
            return "A deal is already on offer."
        if self._last_proposed.get(entrant) == level:  # Each one stops play.
            return "You can propose one deal in each level."
        return None

    def propose(self, entrant: Entrant, method: str, level: int) -> None:
        self._last_proposed[entrant] = level
        self._number, self._method, self._proposer = next(self._numbers), method, entrant.name
        self._announce(f"{entrant.name} proposes a deal {_IN_WORDS[method]}.")
        self._hold_play(True)

    def review(self) -> None:
        """Price a deal that was proposed, or withdraw one. No hand may be in play."""
        if not self._number:
            return
        if not self._shares:
            self._price()
        elif any(not entrant.is_in for entrant in self._shares):
            self._withdraw("A player has left")

    def answer(self, entrant: Entrant, offer: int | None, *, accepts: bool) -> EarlyEnd | None:
        """Take an answer, and return how the run ends if it was the last to accept."""
        if not self._number or offer not in (None, self._number):
            hint = "'deal icm' proposes one."
            raise Refusal(Code.NOT_FOUND, "That deal is not on offer.", hint=hint)
        if not accepts:
            self._withdraw(f"{entrant.name} declines")
            return None
        if not self._shares:
            raise Refusal(Code.NOT_ALLOWED, "The deal has no figures until this hand has ended.")
        is_news = entrant not in self._accepted
        self._accepted.add(entrant)
        if all(each in self._accepted and not each.is_leaving for each in self._shares):
            self._timer.cancel()
            return _METHODS[self._method]  # Nobody is told until that is stored.
        if is_news:
            self._announce(f"{entrant.name} accepts the deal.")
        return None

    def tell(self, player: int) -> None:
        if self._number:
            text = f"{self._proposer} has proposed a deal {_IN_WORDS[self._method]}."
            self._announcer.events.tell(player, self._event(text))

    def stop(self) -> None:
        self._timer.cancel()
        self._number, self._shares, self._accepted = 0, {}, set()

    def _price(self) -> None:
        shares = self._field.shares(_METHODS[self._method])
        # An NPC takes no less than its stack is worth, so that a deal cannot drain the house.
        worth = self._field.shares(EarlyEnd.DEAL_BY_ICM)
        npcs = [entrant for entrant in shares if not entrant.id]
        if unwilling := next((npc for npc in npcs if shares[npc] < worth[npc] - 1), None):
            self._withdraw(f"{unwilling.name} would get less than by ICM, and declines")
            return
        self._shares, self._accepted = shares, {*npcs}
        self._timer.start(SECONDS_TO_ANSWER, self._withdraw, "Not everyone has accepted in time")
        self._announce(f"This is the deal {_IN_WORDS[self._method]}. All who are left must accept.")

    def _withdraw(self, why: str) -> None:
        self.stop()
        self._announce(f"{why}, so there is no deal.")
        self._hold_play(False)

    def _announce(self, text: str) -> None:
        self._announcer.broadcast(self._event(text))

    def _event(self, text: str) -> DealChanged:
        game, run = self._announcer.game, self._announcer.run
        return DealChanged(game=game, run=run, deal=self.row, text=text)
