"""What a full check costs at two sizes: time, memory, and how long it holds up Redis."""

import json
import re
import subprocess
import time
from dataclasses import dataclass
from pathlib import Path
from statistics import median

from localstack.mysql import DATABASE
from localstack.system import POLL_INTERVAL_S, find_program, run

from ..comparison import BenchError
from ..rig import Rig

SMALL, LARGE = 100_000, 1_000_000
SOLD_PERCENT = 90
MEMORY_TARGET_MIB = 64
COMMAND_TARGET_MS = 20
LOGGED_FROM_US = 1000

# Selling this many through Apache would take longer than the measurement.
FILL = """
USE {database};
INSERT INTO events (id, version, effect_on_ms, duration_ms, batch, stock, last_sequence, paused,
                    closed, salt, cid, description, image)
VALUES ({id}, 1, UNIX_TIMESTAMP() * 1000, 86400000, 100, {units}, {units}, 0, 0, UUID(), '', '',
        '');
INSERT INTO serials (event_id, sequence, code, score)
SELECT {id}, seq, LPAD(seq, 16, '0'), seq FROM seq_1_to_{units};
INSERT INTO orders (claim_id, event_id, code, buyer, phone, owner, state, version, held_code, live,
                    claimed_at_ms)
SELECT LPAD({id} * 10000000 + seq, 32, '0'), {id}, LPAD(seq, 16, '0'),
       CONCAT('+86', 18000000000 + seq), CONCAT('+86', 18000000000 + seq), LPAD(seq, 16, '0'),
       'won', 1, LPAD(seq, 16, '0'), TRUE, UNIX_TIMESTAMP() * 1000
FROM seq_1_to_{sold};
ANALYZE TABLE serials, orders;
"""


@dataclass(frozen=True)
class Check:
    seconds: float
    peak_mib: float
    slow_commands_ms: list[float]


class FilledEvent:
    def __init__(self, rig: Rig, units: int) -> None:
        self._rig = rig
        self.units = units
        self._sold = units * SOLD_PERCENT // 100
        event_id = rig.new_event_id()
        self._command = [*rig.stack.reconciler.command, "--event", str(event_id)]
        rig.stack.mysql.execute(
            FILL.format(database=DATABASE, id=event_id, units=units, sold=self._sold)
        )
        run(self._command)  # Its rebuild loads Redis.

    def check(self) -> Check:
        self._rig.wait_until_quiet()
        redis_cli(self._rig, "SLOWLOG", "RESET")
        started, peak_kib = time.monotonic(), 0
        command = [*self._command, "--full", "--json"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
            while process.poll() is None:
                peak_kib = max(peak_kib, peak_memory_kib(process.pid))
                time.sleep(POLL_INTERVAL_S)
            seconds = time.monotonic() - started
            report = process.communicate()[0]
        if process.returncode != 0 or not self._found_agreement(report):
            raise BenchError(f"a full check should find {self._sold} sound orders: {report}")
        log = json.loads(redis_cli(self._rig, "--json", "SLOWLOG", "GET", "-1"))
        return Check(seconds, peak_kib / 1024, [entry[2] / 1000 for entry in log])

    def _found_agreement(self, report: str) -> bool:
        [event] = json.loads(report)["events"]
        expected = {"full": True, "redisCount": self._sold, "dbCount": self._sold}
        return "rebuilt" not in event and all(event[name] == expected[name] for name in expected)


def redis_cli(rig: Rig, *words: str) -> str:
    return run([find_program("redis-cli"), "-s", str(rig.stack.redis.socket), *words])


def peak_memory_kib(pid: int) -> int:
    """From /proc, because the figure in rusage includes this interpreter, from before the exec."""
    peak = re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())
    return int(peak[1]) if peak else 0


def report(units: int, checks: list[Check]) -> float:
    """Prints one size's figures, and returns its median time."""
    seconds = median(check.seconds for check in checks)
    slow_ms = [ms for check in checks for ms in check.slow_commands_ms] or [0]
    print(
        f"  {units:>9,} units {seconds:>7.2f} s"
        f"  peak {max(check.peak_mib for check in checks):.1f} MiB (target: {MEMORY_TARGET_MIB})\n"
        f"    Redis commands of {LOGGED_FROM_US / 1000:g} ms or more: median {median(slow_ms):.1f}"
        f" ms, longest {max(slow_ms):.1f} ms; {sum(ms > COMMAND_TARGET_MS for ms in slow_ms)}"
        f" of {len(slow_ms):,} over the target of {COMMAND_TARGET_MS} ms"
    )
    return seconds


def measure(rig: Rig, rounds: int) -> None:
    print(f"\nA full check by the reconciler, {SOLD_PERCENT}% sold", flush=True)
    rig.node.stop()  # Then every Redis command is the reconciler's.
    checks: dict[FilledEvent, list[Check]] = {FilledEvent(rig, n): [] for n in (SMALL, LARGE)}
    redis_cli(rig, "CONFIG", "SET", "slowlog-log-slower-than", str(LOGGED_FROM_US))
    redis_cli(rig, "CONFIG", "SET", "slowlog-max-len", str(LARGE))
    for _ in range(rounds):
        for event, its_checks in checks.items():
            its_checks.append(event.check())
    small_s, large_s = (report(event.units, its_checks) for event, its_checks in checks.items())
    print(f"  ratio of times  {large_s / small_s:>7.2f}    (linear: {LARGE // SMALL})", flush=True)
