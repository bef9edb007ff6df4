"""Whether an import's time and memory grow faster than its file."""

import random
import time

from ..comparison import compare
from ..processes import MIB, memory_bytes, process_ids
from ..results import RATE, SECONDS, BenchError, Result, Turn
from ..rig import Rig

TIMES_SMALL = 0.5


def make_file(count: int) -> bytes:
    """Codes in random order, as a partner's are, which is the hard case for MySQL's index."""
    numbers = random.Random(count).sample(range(16**12), count)
    return "".join(f"{number:012X}\r\n" for number in numbers).encode()


class Import:
    def __init__(self, rig: Rig, count: int) -> None:
        self._rig = rig
        self._count = count
        self._file = make_file(count)

    def take_turn(self) -> Turn:
        rig, client = self._rig, self._rig.node.client
        # With a restart, so that no earlier turn has raised a child's peak or left it memory.
        rig.empty_stores()
        event_id = rig.new_event_id()
        client.create_event(event_id, duration="24h")
        rig.settle()
        before = {pid: memory_bytes(pid, "VmRSS") for pid in process_ids(rig.node)}
        cpu = rig.cpu_meter()
        with cpu.running():
            started = time.monotonic()
            reply = client.import_codes(event_id, self._file)
            seconds = time.monotonic() - started
        if reply["added"] != self._count:
            raise BenchError(f"{reply['added']} of {self._count} codes were added")
        growth = max(memory_bytes(pid, "VmHWM") - size for pid, size in before.items())
        figures = {
            RATE: self._count / seconds,
            SECONDS: seconds,
            "the file, MiB": len(self._file) / MIB,
            "Apache's growth, MiB": growth / MIB,
        }
        return Turn(figures, cpu.us_per(self._count))


def measure(rig: Rig) -> Result:
    options = rig.options
    sides = {f"{n:,} codes": Import(rig, n).take_turn for n in options.sizes}
    title = "Imported codes, each counted as a request, until they are on sale"
    result = compare(title, sides, options.rounds, warm_up=False, budget_s=options.budget_seconds)
    _, small = sides
    result.add_ratio(small, at_least=TIMES_SMALL)
    return result
