"""Sends a crowd of different buyers to one path, with wrk."""

import json
import os
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from localstack.client import Sale
from localstack.system import find_program, run

from .comparison import BenchError, Turn
from .rig import Rig

SCRIPT = Path(__file__).with_name("crowd.lua")
CORES_PER_THREAD = 4


@dataclass(frozen=True)
class Rush:
    seconds: float
    replies: int
    failures: int
    # From the access log, so that wrk need not read the replies to have them checked.
    statuses: Counter[int]
    # The 200 replies, if they were asked for.
    bodies: list[dict[str, str]]

    def require_statuses(self, *expected: int) -> None:
        if not self.replies or self.statuses.keys() - expected:
            raise BenchError(f"expected statuses {expected}, but got {dict(self.statuses)}")

    def as_turn(self) -> Turn:
        return Turn(self.replies / self.seconds, self.failures)


def rush(rig: Rig, path: str, sale: Sale, keep_bodies: bool = False, script: Path = SCRIPT) -> Rush:
    bodies_file = rig.stack.plan.folder / "bodies.jsonl"
    bodies_file.write_text("")
    threads = min(max(1, (os.cpu_count() or 1) // CORES_PER_THREAD), rig.load.connections)
    command: list[str | Path] = [
        find_program("wrk"),
        f"--threads={threads}",
        f"--connections={rig.load.connections}",
        f"--duration={rig.load.seconds}",
        f"--script={script}",
        f"{rig.node.url}{path}?id={sale.id}&salt={sale.salt}",
        *([str(bodies_file), str(threads)] if keep_bodies else []),
    ]
    rig.wait_until_quiet()
    os.truncate(rig.node.access_log, 0)
    microseconds, replies, failures = map(int, run(command).splitlines()[-1].split())
    return Rush(
        seconds=microseconds / 1e6,
        replies=replies,
        failures=failures,
        statuses=_logged_statuses(rig.node.access_log, path),
        bodies=[json.loads(line) for line in bodies_file.read_text().splitlines()],
    )


def _logged_statuses(access_log: Path, path: str) -> Counter[int]:
    """Of the requests to this path, or below it."""
    route, marker = f" {path}", ' HTTP/1.1" '
    with access_log.open() as lines:
        return Counter(int(line.partition(marker)[2][:3]) for line in lines if route in line)
