"""This bot learns: it counts how often each rival folds, and bets at those who do."""

from collections import Counter

from merlion.client import CALL, FOLD, Action, Bot, Move, Outcome, Street, View, play


class Bluffer(Bot):
    """This bot bets half the pot when its rivals are likely to fold."""

    def __init__(self) -> None:
        self.bets_faced: Counter[str] = Counter()
        self.folds: Counter[str] = Counter()

    def hand_ended(self, outcome: Outcome) -> None:
        for acted in outcome.actions:
            if acted.street > Street.PREFLOP and acted.move not in (Move.CHECK, Move.BET):
                self.bets_faced[outcome.names[acted.seat]] += 1
                self.folds[outcome.names[acted.seat]] += acted.move == Move.FOLD

    def act(self, view: View) -> Action:
        chance_all_fold = 1.0
        for player in view.players:
            if not player.folded and player.seat != view.seat:
                name = view.names[player.seat]
                chance_all_fold *= (self.folds[name] + 1) / (self.bets_faced[name] + 2)
        # Half the pot breaks even if it wins one time in three.
        if view.board and not view.options.call and chance_all_fold > 1 / 3:
            return view.options.clipped_raise(view.pot // 2)
        return CALL if view.options.call <= view.stakes.big_blind else FOLD


if __name__ == "__main__":
    print(play(Bluffer(), "main", hands=100))
