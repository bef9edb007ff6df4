"""One file for each workload. Each entry measures for some rounds and prints its figures."""

from collections.abc import Callable

from ..comparison import compare
from ..rig import Rig
from . import all_win, guarded, import_codes, reconcile, sold_out

WORKLOADS: dict[str, Callable[[Rig, int], None]] = {
    "all-win": lambda rig, rounds: compare(all_win.prepare(rig), rounds),
    "guarded": lambda rig, rounds: compare(guarded.prepare(rig), rounds),
    "sold-out": lambda rig, rounds: compare(sold_out.prepare(rig), rounds),
    "import": lambda rig, rounds: compare(import_codes.prepare(rig), rounds),
    # Last, because it stops Apache and leaves both stores large.
    "reconcile": reconcile.measure,
}
