"""An ACPC client that works out the game for itself, from the state lines alone.

As a program: python acpc.py limit|nolimit|kuhn|leduc HOST PORT. It plays equal stacks at the usual
stakes.
"""

import re
import socket
import sys
from zlib import crc32

STACK = 20_000
RAISES_A_ROUND = {"kuhn": 1, "leduc": 2}


def legal_actions(state, is_limit, cap):
    """Empty unless it is this seat's turn. A `cap` on raises is for the games with only antes."""
    _, position, _, betting, cards = state.split(":")
    count, big_blind = cards.count("|") + 1, 10 if is_limit else 100
    blinds = [big_blind, big_blind // 2]
    spent = blinds if count == 2 else [*reversed(blinds), *[0] * (count - 2)]
    spent = [1] * count if cap else spent
    live = set(range(count))
    for street, actions in enumerate(betting.split("/")):
        actor = 0 if street or cap else 1 if count == 2 else 2
        step, bets = big_blind * (2 if is_limit and street > 1 else 1), int(not (street or cap))
        owing = {p for p in live if spent[p] < STACK}
        for action in re.findall(r"[fc]|r\d*", actions):
            while actor not in owing:
                actor = (actor + 1) % count
            if action == "f":
                live.remove(actor)
            elif action == "c":
                spent[actor] = max(spent)
            else:
                total = int(action[1:] or max(spent) + step)
                step, bets, spent[actor] = max(step, total - max(spent)), bets + 1, total
                owing = set(live)
            owing.discard(actor)
    if len(live) < 2 or not owing:
        return []
    while actor not in owing:
        actor = (actor + 1) % count
    if actor != int(position):
        return []
    legal = ["c", "c", "f"] if spent[actor] < max(spent) else ["c", "c"]
    if is_limit:
        return legal + ["r"] * (bets < (cap or 4))
    raises = [f"r{min(STACK, max(spent) + step)}"] * 3 + [f"r{STACK}"]
    return legal * 2 + raises * (max(spent) < STACK)


def answer(state, is_limit, cap=None):
    """The same whenever the position, betting and cards are."""
    legal = legal_actions(state, is_limit, cap)
    _, position, _, seen = state.split(":", 3)
    return legal and f"{state}:{legal[crc32((position + seen).encode()) % len(legal)]}"


if __name__ == "__main__":
    game = sys.argv[1]
    with socket.create_connection((sys.argv[2], int(sys.argv[3]))) as connection:
        connection.sendall(b"VERSION:2.0.0\n")
        for line in connection.makefile("r", newline="\r\n"):
            if reply := answer(line.rstrip(), game != "nolimit", RAISES_A_ROUND.get(game)):
                connection.sendall(f"{reply}\r\n".encode())
