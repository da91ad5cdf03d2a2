"""The same room, with rebuys, bounties and deals, and hosts who use all their powers."""

from tests.simulator.world import TOURNAMENT_STACKS, World

REBUY_STACK, ADDON_STACK = 170, 230

PLAYERS_ACTS = [
    *["rebuy @cup", "rebuy @HOME", "addon @cup", "addon @HOME", "join HOME", "join HOME"] * 2,
    *["deal icm @cup", "deal chips @cup", "deal icm @HOME", "deal decline @cup", "join cup"],
    *["join HOME 50 2", "topup 30 @HOME", "leave HOME", "ledger HOME", "ledger main", "homes"],
]
HOSTS_ACTS = [
    *["approve NAME HOME", "correct NAME +70 HOME", "correct NAME -45 HOME", "start HOME"] * 3,
    *["deny NAME HOME", "deny NAME HOME", "deny NAME HOME"],
    *["handover NAME HOME", "edit HOME 2/4", "edit HOME 1/2 ante=1"],
    *["edit HOME seats 2 npcs 0", "edit HOME seats 4 npcs 1", "edit HOME stud ante=0"],
    *[
        "edit HOME nlhe plo",
        "edit HOME spectators=off",
        "edit HOME entry 150",
        "edit HOME bounty=7",
    ],
    *["addtime 1 HOME", "addtime -1 HOME", "setlevel 3 HOME", "setlevel 1 HOME"],
]


class PokerNight(World):
    def money(self):
        rng = self.rng
        return self._sales() | {
            "bounty": (bounty := rng.choice([0, 15, 15, 100])),
            "progressive": bool(bounty) and rng.random() < 0.5,
            "guarantee": rng.choice([0, 1000]),
            "payouts": rng.choice([[], [50, 30, 20], [33.4, 33.3, 33.3], [100]]),
            "levels": rng.choice([[[10, 20]], [[5, 10, 0, 0.2], ["break", 0.05], [10, 20, 2]]]),
        }

    def _sales(self):
        return {
            "rebuys": self.rng.choice([0, 1, 3]),
            "rebuy_seconds": self.rng.choice([3, 10, 40]),
            "rebuy_offer_seconds": 4,
            "rebuy_stack": REBUY_STACK,
            "addon": self.rng.random() < 0.6,
            "addon_stack": ADDON_STACK,
            "addon_seconds": 6,
        }

    def home_options(self):
        rng = self.rng
        if rng.random() < 0.5:
            return f"cash own_chips={rng.random() < 0.7} approve={rng.random() < 0.7}"
        keys = self._sales() | {"late_seconds": 5, "bounty": 15, "payouts": "60/40"}
        pairs = " ".join(f"{key}={value}" for key, value in keys.items())
        return f"tournament stack {TOURNAMENT_STACKS['home']} fast {pairs}"

    def misbehave(self):
        rng, roll = self.rng, self.rng.random()
        name = rng.choice(list(self.tokens))
        if roll < 0.12:
            self.visitors[name].send(rng.choice(PLAYERS_ACTS).replace("HOME", self.code))
        elif roll < 0.22:
            act = rng.choice(HOSTS_ACTS).replace("NAME", name).replace("HOME", self.code)
            for visitor in self.visitors.values():  # Any of them may be the host by now.
                visitor.send(act)
        elif roll < 0.34:
            self._answer_offers()
        else:
            super().misbehave()

    def _answer_offers(self):
        method, game = self.rng.choice(["icm", "chips"]), self.rng.choice(["cup", self.code])
        for visitor in self.visitors.values():
            if self.rng.random() < 0.2:
                visitor.send(f"deal {method} @{game}")
            event, deal = visitor.last.pop("offer", None), visitor.last.get("deal_offer")
            if event and self.rng.random() < 0.8:
                words = {"entry": "join ", "rebuy": "rebuy @", "addon": "addon @"}
                visitor.send(words[event["offer"]["kind"]] + event["game"])
            if deal and deal["deal"] and self.rng.random() < 0.9:
                visitor.send(f"deal accept @{deal['game']}")
