"""Lets the sides of a workload take turns."""

import time
from collections.abc import Callable, Mapping

from .results import Result, Turn

# Takes one turn, checks what it did, and returns its figures.
Side = Callable[[], Turn]

# One round would show no spread.
FEWEST_ROUNDS = 2


def compare(
    title: str,
    sides: Mapping[str, Side],
    rounds: int,
    warm_up: bool = True,
    budget_s: float = float("inf"),
) -> Result:
    """Ends early if another round would overrun the budget."""
    if warm_up:
        for take_turn in sides.values():
            take_turn()  # Unmeasured: caches fill and Apache starts its children.

    result = Result(title, {name: [] for name in sides})
    order, started = list(sides), time.monotonic()
    for finished in range(1, rounds + 1):
        for name in order:
            result.turns[name].append(sides[name]())
        # No side is always first, so a drifting machine favours none.
        order.append(order.pop(0))
        with_next_round_s = (time.monotonic() - started) * (finished + 1) / finished
        if finished >= FEWEST_ROUNDS and with_next_round_s > budget_s:
            break
    return result
