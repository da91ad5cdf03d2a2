"""This module runs a match from start to finish."""

from collections.abc import Callable, Sequence
from itertools import chain, count

from attrs import frozen
from twisted.internet.defer import Deferred, gatherResults

from merlion.arena.match_player import MatchPlayer
from merlion.arena.plan import GAME, RUN, MatchPlan
from merlion.arena.rotation import Rotation
from merlion.arena.scores import Scores
from merlion.clock import Clock
from merlion.history.record import HandRecord
from merlion.protocol.commands import TableCommand
from merlion.protocol.errors import Code, Refusal
from merlion.protocol.events import GameFinished, TableSnapshot
from merlion.protocol.rows import Address, GameState, LeagueStandingRow
from merlion.timer import Timer


@frozen
class Fault:
    """This is why a match ended early."""

    reason: str
    player: MatchPlayer | None = None

    def __str__(self) -> str:
        if not (bot := self.player):
            return self.reason
        return "\n".join([f"{bot.name} ({bot.spec}) {self.reason}", *bot.diagnostics])


class Match:
    """This plays a plan's deals in each seat order.

    `on_hand` is given each hand that counts, in order.

    A hand counts only once every earlier deal has finished. At several tables the short hands
    finish first, so those that happen to be over when a match ends early are no fair sample.
    """

    def __init__(
        self,
        plan: MatchPlan,
        players: Sequence[MatchPlayer],
        clock: Clock,
        on_hand: Callable[[HandRecord], None] = lambda record: None,
    ) -> None:
        self.plan = plan
        self.players = players
        self.scores = Scores(plan)
        self.fault: Fault | None = None
        self._clock = clock
        self._on_hand = on_hand
        self._number = 0
        self._uncounted: dict[int, HandRecord] = {}  # by deal
        self._rotation: Rotation | None = None
        self._rotation_over: Deferred[None] | None = None
        self._next_step = Timer(clock)
        for index, player in enumerate(players):
            player.name = _free_name(player.name, players[:index])

    @property
    def hands_left_out(self) -> int:
        """This counts the finished hands left out because an earlier deal is unfinished."""
        return len(self._uncounted)

    async def play(self) -> None:
        try:
            while self._number < self.plan.rotations and not self.fault:
                await self._play_rotation()
                self._number += 1
        finally:
            for player in self.players:
                player.close()

    def rename(self, player: MatchPlayer, name: str) -> None:
        player.name = _free_name(name, [p for p in self.players if p is not player])

    def seat_of(self, player: MatchPlayer) -> int:
        return self.plan.seat_of(self.players.index(player), self._number)

    def snapshot_for(self, player: MatchPlayer, table: str) -> TableSnapshot:
        return self._current_rotation().snapshot_for(player, table)

    def run_command(self, player: MatchPlayer, command: TableCommand) -> Address:
        return self._current_rotation().run_command(player, command)

    def disqualify(self, player: MatchPlayer, reason: str) -> None:
        """End the match, if a rotation is in play.

        Once a rotation is over, its players may hang up or exit as they please.
        """
        if self._rotation_over:
            self._end_rotation(Fault(reason, player))

    def abandon(self, reason: str) -> None:
        self._end_rotation(Fault(reason))

    def hand_played(self, deal: int, record: HandRecord) -> None:
        if self.fault:
            return
        self._uncounted[deal] = record
        while not self.fault and (due := self.scores.hands % self.plan.deals) in self._uncounted:
            record = self._uncounted.pop(due)
            self.scores.add(due, self._number, record)
            self._on_hand(record)

    def rotation_played(self) -> None:
        self._end_rotation(None)

    async def _play_rotation(self) -> None:
        over = self._rotation_over = Deferred[None]()
        entering = gatherResults([player.enter(self) for player in self.players])
        entering.addCallback(self._on_all_ready)
        await over
        if self._rotation:
            self._rotation.stop()
        self._rotation = None
        results = zip(self.players, self._final_results(), strict=True)
        await gatherResults([Deferred.fromCoroutine(p.leave(result)) for p, result in results])

    def _on_all_ready(self, _: object) -> None:
        if not self.fault:
            self._next_step.start(0, self._start)

    def _start(self) -> None:
        self._rotation = Rotation(self.plan, self._number, self.players, self._clock, self)
        self._rotation.start()

    def _end_rotation(self, fault: Fault | None) -> None:
        """Record any fault, and end the rotation.

        The tables are stopped a moment later, since one may be calling.
        """
        self.fault = self.fault or fault
        over, self._rotation_over = self._rotation_over, None
        if over:
            self._next_step.start(0, over.callback, None)

    def _current_rotation(self) -> Rotation:
        if self._rotation is None:
            raise Refusal(Code.STALE_TURN, "No hand is in play.")
        return self._rotation

    def _final_results(self) -> list[GameFinished]:
        totals = self.scores.totals()
        rows = [
            LeagueStandingRow(
                place=1 + sum(other > chips for other in totals),
                name=player.name,
                npc=True,
                score=chips,
                hands=self.scores.hands,
            )
            for player, chips in zip(self.players, totals, strict=True)
        ]
        standings = tuple(sorted(rows, key=lambda row: -row.score))
        state = GameState.CANCELLED if self.fault else GameState.FINISHED
        return [
            GameFinished(
                game=GAME, run=RUN, state=state, standings=standings, place=row.place, prize=0
            )
            for row in rows
        ]


def _free_name(wanted: str, others: Sequence[MatchPlayer]) -> str:
    taken = {other.name.casefold() for other in others}
    names = chain([wanted], (f"{wanted}-{number}" for number in count(2)))
    return next(name for name in names if name.casefold() not in taken)
