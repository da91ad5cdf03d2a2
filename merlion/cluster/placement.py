"""Which node should own which games. Each node works it out alike, and takes only its own part."""

from collections.abc import Iterable, Mapping


def share_out(games: Iterable[str], loads: Mapping[str, int]) -> dict[str, str]:
    """Each game to the node that then has the fewest. `loads` has the nodes that may take any."""
    loads, plan = dict(loads), {}
    for game in sorted(games) if loads else ():
        node = plan[game] = min(loads, key=lambda name: (loads[name], name))
        loads[node] += 1
    return plan


def surplus(node: str, loads: Mapping[str, int]) -> int:
    """How many games it could give up to the idlest node, and still have no fewer."""
    return (loads[node] - min(loads.values())) // 2 if node in loads else 0
