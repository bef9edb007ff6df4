"""What a full check costs at two sizes: time, memory, and how long it holds up Redis."""

import json
import subprocess
import time

from localstack.mysql import DATABASE
from localstack.system import POLL_INTERVAL_S, run

from ..comparison import compare
from ..processes import MIB, memory_bytes
from ..results import SECONDS, BenchError, Result, Turn
from ..rig import Rig

SOLD_PERCENT = 90
TIMEOUT_S = 600
PEAK = "peak memory, MiB"
LONGEST = "longest Redis command, ms"
LIMITS = {PEAK: 64, LONGEST: 20}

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


class FilledEvent:
    def __init__(self, rig: Rig, units: int) -> None:
        self._rig = rig
        self._sold = units * SOLD_PERCENT // 100
        event_id = rig.new_event_id()
        self._command = [*rig.stack.reconciler.command, "--event", str(event_id)]
        rig.stack.mysql.execute(
            FILL.format(database=DATABASE, id=event_id, units=units, sold=self._sold)
        )
        run(self._command)  # Its rebuild loads Redis.

    def check(self) -> Turn:
        self._rig.settle()
        self._rig.stores.watch_redis_commands()
        started, peak = time.monotonic(), 0
        command = [*self._command, "--full", "--json"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
            while process.poll() is None:
                # The figure in rusage would include this interpreter, from before the exec.
                peak = max(peak, memory_bytes(process.pid, "VmHWM"))
                time.sleep(POLL_INTERVAL_S)
                if time.monotonic() - started > TIMEOUT_S:
                    process.kill()
            seconds = time.monotonic() - started
            report = process.communicate()[0]
        if process.returncode != 0 or not self._found_agreement(report):
            raise BenchError(f"a full check should find {self._sold} sound orders: {report}")
        longest_ms = self._rig.stores.longest_redis_command_ms()
        return Turn({SECONDS: seconds, PEAK: peak / MIB, LONGEST: longest_ms})

    def _found_agreement(self, report: str) -> bool:
        [event] = json.loads(report)["events"]
        expected = {"full": True, "redisCount": self._sold, "dbCount": self._sold}
        return "rebuilt" not in event and all(event[name] == expected[name] for name in expected)


def measure(rig: Rig) -> Result:
    options = rig.options
    rig.node.stop()  # Then every Redis command is the reconciler's.
    sides = {f"{n:,} units": FilledEvent(rig, n).check for n in options.sizes}
    title = f"A full check by the reconciler, {SOLD_PERCENT}% sold"
    result = compare(title, sides, options.rounds, warm_up=False, budget_s=options.budget_seconds)
    _, small = sides
    result.add_ratio(small, SECONDS)
    for figure, most in LIMITS.items():
        result.add_limit(figure, most)
    return result
