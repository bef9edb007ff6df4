"""Runs the two sides of a workload in turns, and reports them."""

from collections.abc import Callable
from dataclasses import dataclass
from statistics import median


class BenchError(Exception):
    """A side did other work than its figure would claim."""


@dataclass(frozen=True)
class Turn:
    per_second: float
    # Requests that were sent and are not in the rate: answered 202, or lost with their connection.
    uncounted: int = 0


@dataclass(frozen=True)
class Side:
    name: str
    take_turn: Callable[[], Turn]


@dataclass(frozen=True)
class Workload:
    title: str
    ours: Side
    peer: Side
    # The ratio to reach under the event MPM, if there is one.
    target: float | None


def compare(workload: Workload, rounds: int) -> None:
    print(f"\n{workload.title}", flush=True)
    sides = [workload.ours, workload.peer]
    for side in sides:
        side.take_turn()  # Unmeasured: caches fill and Apache starts its children.

    turns: dict[Side, list[Turn]] = {side: [] for side in sides}
    for _ in range(rounds):
        for side in sides:
            turns[side].append(side.take_turn())
        # Neither side always follows the other, so a drifting machine favours neither.
        sides.reverse()

    for side, its_turns in turns.items():
        print(f"  {side.name:<16}{_summary(its_turns)}")
    ratio = _median_rate(turns[workload.ours]) / _median_rate(turns[workload.peer])
    target = f"  (event MPM's target: {workload.target})" if workload.target else ""
    print(f"  {'ratio':<16}{ratio:>9.2f}{target}", flush=True)


def _median_rate(turns: list[Turn]) -> float:
    return median(turn.per_second for turn in turns)


def _summary(turns: list[Turn]) -> str:
    rates = [turn.per_second for turn in turns]
    summary = f"{_median_rate(turns):>9,.0f}  ({min(rates):,.0f} to {max(rates):,.0f})"
    uncounted = sum(turn.uncounted for turn in turns)
    return f"{summary}; {uncounted:,} more were queued or failed" if uncounted else summary
