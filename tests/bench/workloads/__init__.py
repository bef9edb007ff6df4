"""One file for each workload, with a function that prepares its two sides."""

from . import all_win, sold_out

WORKLOADS = {
    "all-win": all_win.prepare,
    "sold-out": sold_out.prepare,
}
