"""One file for each workload, with a function that prepares its two sides."""

from . import all_win, import_codes, sold_out

WORKLOADS = {
    "all-win": all_win.prepare,
    "sold-out": sold_out.prepare,
    "import": import_codes.prepare,
}
