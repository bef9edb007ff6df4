"""Prints a result: a column for each side, a row for each figure, and then the verdicts."""

from collections.abc import Iterator

from .results import Result, Spread, Verdict

# Below this, a process was only idling beside the side whose turn it was.
LEAST_CPU_US = 0.05


def number(value: float) -> str:
    return f"{value:,.0f}" if abs(value) >= 100 else f"{value:.3g}"


def print_result(result: Result) -> None:
    rounds = len(next(iter(result.turns.values())))
    print(f"  {result.title}. Rounds: {rounds}; median (lowest to highest)")
    rows = [["", *result.turns], *_figure_rows(result), *_cpu_rows(result)]
    widths = [max(map(len, column)) for column in zip(*rows)]
    for row in rows:
        print("  " + "   ".join(map(str.ljust, row, widths)).rstrip())
    for verdict in result.verdicts:
        print(f"  {_verdict_text(verdict)}", flush=True)


def _figure_rows(result: Result) -> Iterator[list[str]]:
    known = {side: turns[0].figures for side, turns in result.turns.items()}
    for figure in dict.fromkeys(name for figures in known.values() for name in figures):
        spreads = [result.spread(side, figure) if figure in known[side] else None for side in known]
        yield [figure, *map(_spread_text, spreads)]


def _cpu_rows(result: Result) -> Iterator[list[str]]:
    sides = [result.cpu_us(side) for side in result.turns]
    for process in dict.fromkeys(name for side in sides for name in side):
        costs = [side.get(process, 0) for side in sides]
        if max(costs) >= LEAST_CPU_US:
            yield [f"CPU µs a request: {process}", *(f"{cost:,.1f}" for cost in costs)]
    if any(sides):
        yield ["CPU µs a request: all", *(f"{sum(side.values()):,.1f}" for side in sides)]


def _spread_text(spread: Spread | None) -> str:
    if spread is None:
        return "-"
    if spread.lowest == spread.highest:
        return number(spread.median)
    return f"{number(spread.median)} ({number(spread.lowest)} to {number(spread.highest)})"


def _verdict_text(verdict: Verdict) -> str:
    text = f"{verdict.subject}: {number(verdict.value)}"
    if not verdict.target:
        return f"{text}; no target"
    return f"{text}; target {verdict.target}: {'met' if verdict.is_met else 'MISSED'}"
