"""Whether an import's time and memory grow faster than its file."""

import random
import re
import time
from pathlib import Path

from ..comparison import BenchError, Side, Turn, Workload
from ..rig import Rig

MIB = 2**20


def make_file(count: int) -> bytes:
    """Codes in random order, as a partner's are, which is the hard case for MySQL's index."""
    numbers = random.Random(count).sample(range(16**12), count)
    return "".join(f"{number:012X}\r\n" for number in numbers).encode()


def memory_bytes(process: Path, field: str) -> int:
    [kib] = re.findall(rf"^{field}:\s+(\d+) kB", (process / "status").read_text(), re.MULTILINE)
    return int(kib) * 1024


class Import:
    def __init__(self, rig: Rig, count: int) -> None:
        self._rig = rig
        self._count = count
        self._file = make_file(count)

    def take_turn(self) -> Turn:
        event_id = self._rig.create_empty_event()
        before = {child: memory_bytes(child, "VmRSS") for child in self._fresh_children()}
        started = time.monotonic()
        reply = self._rig.node.client.import_codes(event_id, self._file)
        seconds = time.monotonic() - started
        if reply["added"] != self._count:
            raise BenchError(f"{reply['added']} of {self._count} codes were added")
        growth = max(memory_bytes(child, "VmHWM") - size for child, size in before.items())
        print(
            f"  {self._count:>9,} codes, {len(self._file) / MIB:4.1f} MiB: {seconds:4.1f} s, "
            f"Apache grew by {growth / MIB:4.1f} MiB, {growth / len(self._file):.1f} times the file"
        )
        self._rig.node.client.close_event(event_id)
        self._rig.wait_until_quiet()
        return Turn(self._count / seconds)

    def _fresh_children(self) -> list[Path]:
        """A restart, so that no earlier turn has raised a child's peak or left it memory."""
        node = self._rig.node
        node.stop()
        node.start()
        node.wait_until_healthy()
        pid = int(node.pid_file.read_text())
        children = Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
        return [Path("/proc", child) for child in children]


def prepare(rig: Rig) -> Workload:
    return Workload(
        title="Imported codes/s, from the upload until they are on sale",
        ours=Side("1,000,000 codes", Import(rig, 1_000_000).take_turn),
        peer=Side("100,000 codes", Import(rig, 100_000).take_turn),
        target=0.5,
    )
