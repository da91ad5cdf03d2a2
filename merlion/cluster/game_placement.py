"""This decides which node owns which game. Every node finds the same plan, and takes its part."""

from collections.abc import Iterable, Mapping


def assign(games: Iterable[str], loads: Mapping[str, int]) -> dict[str, str]:
    """Give each game to the node that then has the fewest. `loads` has those that may take any."""
    loads, plan = dict(loads), {}
    for game in sorted(games) if loads else ():
        node = plan[game] = min(loads, key=lambda name: (loads[name], name))
        loads[node] += 1
    return plan


def surplus(node: str, loads: Mapping[str, int]) -> int:
    """Return how many games a node could give to the idlest one, and still have no fewer."""
    return (loads[node] - min(loads.values())) // 2 if node in loads else 0
