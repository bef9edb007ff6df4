"""Sends a crowd of different buyers to one server, with the program in generator/."""

import json
import subprocess
import tempfile
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from .processes import GENERATOR, CpuMeter
from .results import FAILED, P99, RATE, BenchError, Turn
from .rig import Rig

FIRST_PHONE = 13_000_000_000
# A last resort: the generator gives up on each request long before.
TIMEOUT_S = 3600
# The generator has one thread. When that is this busy, the rate is its own and not the server's.
SATURATED = 0.9


class Win(NamedTuple):
    order: str
    code: str
    phone: str

    @classmethod
    def from_reply(cls, phone: str, body: str | bytes) -> "Win":
        fields = json.loads(body)
        return cls(fields["order"], fields["coupon"], phone)


@dataclass(frozen=True)
class Rush:
    seconds: float
    connects: int
    p99_ms: float
    statuses: Counter[int]
    # Requests with no reply, by cause.
    failures: Counter[str]
    wins: list[Win]
    cpu: CpuMeter

    def require_statuses(self, *expected: int) -> None:
        if not self.statuses or self.statuses.keys() - expected:
            got = dict(self.statuses), dict(self.failures)
            raise BenchError(f"expected statuses {expected}, but got {got}")

    def as_turn(self, *statuses: int) -> Turn:
        """Only replies with these statuses count."""
        count = sum(self.statuses[status] for status in statuses)
        if not count:
            raise BenchError(f"no reply had a status of {statuses}: {dict(self.statuses)}")
        figures = {RATE: count / self.seconds, P99: self.p99_ms, FAILED: self.failures.total()}
        return Turn(figures, self.cpu.us_per(count))


def request(target: str, headers: Mapping[str, str] = {}, body: str | None = None) -> str:
    """A POST if it has a body. generator/script.h has the words that stand for each buyer's own."""
    fields = {"Host": "127.0.0.1", **headers}
    if body is not None:
        fields["Content-Length"] = str(len(body.replace("{phone}", str(FIRST_PHONE)).encode()))
    head = "".join(f"{name}: {value}\r\n" for name, value in fields.items())
    return f"{'GET' if body is None else 'POST'} {target} HTTP/1.1\r\n{head}\r\n{body or ''}"


def cookie_of(phone: int) -> dict[str, str]:
    return {"Cookie": f"DM_SK_UID={phone:032x}"}


def replay(
    rig: Rig, port: int, requests: Sequence[str], /, keep_wins: int = 0, **plan: int
) -> Rush:
    """Each buyer sends all of `requests` in turn, or with `one_each=1` the next of them."""
    with tempfile.NamedTemporaryFile("w", encoding="utf-8", newline="") as script:
        script.writelines(f"{text}\0" for text in requests)
        script.flush()
        return _run(rig, {"port": port, "script": script.name, **plan}, bool(keep_wins))


def rush(rig: Rig, port: int, target: str, keep_wins: bool = False, **plan: int) -> Rush:
    """`plan` has the settings of generator/plan.h."""
    return _run(rig, {"port": port, "target": target, **plan}, keep_wins)


def _run(rig: Rig, plan: Mapping[str, object], keep_wins: bool = False) -> Rush:
    wins_file = rig.stack.plan.folder / "wins.txt"
    settings: dict[str, object]
    settings = {"connections": rig.options.connections, "first_phone": FIRST_PHONE, **plan}
    if keep_wins:
        settings["wins"] = wins_file
    words = [f"{name}={value}" for name, value in settings.items()]
    cpu = rig.cpu_meter()
    with cpu.running():
        tally = json.loads(run_generator([rig.stack.plan.build / "bench-generator", *words]))
    if tally["seconds"] > 1 and cpu.seconds[GENERATOR] > SATURATED * tally["seconds"]:
        print("  warning: the load generator was the limit in this turn")
    return Rush(
        seconds=tally["seconds"],
        connects=tally["connects"],
        p99_ms=tally["p99_ms"],
        statuses=Counter({int(status): count for status, count in tally["statuses"].items()}),
        failures=Counter(tally["failures"]),
        wins=_read_wins(wins_file) if keep_wins else [],
        cpu=cpu,
    )


def run_generator(command: Sequence[str | Path]) -> str:
    try:
        result = subprocess.run(command, capture_output=True, text=True, timeout=TIMEOUT_S)
    except (OSError, subprocess.TimeoutExpired) as error:
        raise BenchError(f"the load generator failed: {error}") from error
    if result.returncode != 0:
        raise BenchError(f"{command[0]} failed with status {result.returncode}: {result.stderr}")
    return result.stdout


def _read_wins(path: Path) -> list[Win]:
    with path.open() as lines:
        return [Win.from_reply(*line.split(" ", 1)) for line in lines]
