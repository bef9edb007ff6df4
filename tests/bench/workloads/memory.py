"""Whether Apache's memory grows with the number of requests that it has served."""

from typing import NamedTuple

from ..processes import MIB, memory_bytes, process_ids
from ..results import FAILED, Result, Turn, Verdict
from ..rig import Rig
from ..rush import FIRST_PHONE, Win, rush
from ..shops import OURS, SeckillShop, claim_target
from .answers import coming_sale_target, sold_out_target

SLICES = 50
WARM_UP_SLICES = 10
WINNING_PERCENT = 2
MOST_GROWTH_PERCENT = 5


class Sample(NamedTuple):
    # PSS divides a shared page among the processes that map it; RSS counts it in each.
    pss_mib: float
    rss_mib: float
    processes: int


def sample(rig: Rig) -> Sample:
    pids = process_ids(rig.node)
    pss, rss = (sum(memory_bytes(p, kind, "smaps_rollup") for p in pids) for kind in ("Pss", "Rss"))
    return Sample(pss / MIB, rss / MIB, len(pids))


class Traffic:
    """In slices, each of which has claims that win, claims that lose, and countdowns."""

    def __init__(self, rig: Rig) -> None:
        self._shop = shop = SeckillShop(rig)
        per_slice = rig.options.memory_requests // SLICES
        winners = per_slice * WINNING_PERCENT // 100
        losers = (per_slice - winners) // 2
        self._sale = shop.open_sale(winners * SLICES)
        self._parts = [
            (claim_target(self._sale), winners, (200,), True),
            (sold_out_target(shop), losers, (409,), False),
            (coming_sale_target(shop), per_slice - winners - losers, (200,), False),
        ]
        self._wins: list[Win] = []
        self.sent = self.failed = 0

    def send_slice(self) -> None:
        rig, port = self._shop.rig, self._shop.port
        for target, requests, statuses, can_win in self._parts:
            first_phone = FIRST_PHONE + self.sent
            crowd = rush(rig, port, target, can_win, requests=requests, first_phone=first_phone)
            crowd.require_statuses(*statuses)
            self._wins += crowd.wins
            self.sent += requests
            self.failed += crowd.failures.total()

    def require_orders(self) -> None:
        self._shop.require_stored(self._sale, self._wins)


def measure(rig: Rig) -> Result:
    traffic, samples = Traffic(rig), []
    for _ in range(SLICES):
        traffic.send_slice()
        samples.append(sample(rig))
    traffic.require_orders()

    warm, end = samples[WARM_UP_SLICES - 1], samples[-1]
    figures: dict[str, float] = {FAILED: traffic.failed}
    moments = {"after warm-up": warm, "at the end": end, "at the peak": max(samples)}
    for moment, its in moments.items():
        figures[f"PSS {moment}, MiB"] = its.pss_mib
        figures[f"RSS {moment}, MiB"] = its.rss_mib
        figures[f"processes {moment}"] = its.processes
    growth, most = (end.pss_mib / warm.pss_mib - 1) * 100, MOST_GROWTH_PERCENT
    verdict = Verdict("PSS growth after warm-up, %", growth, f"at most {most}", growth <= most)
    title = f"Apache's memory over {traffic.sent:,} requests"
    return Result(title, {OURS: [Turn(figures)]}, [verdict])
