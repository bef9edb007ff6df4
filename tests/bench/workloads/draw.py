"""What a draw costs at two sizes, from its drawOn until the losers have asked for their result."""

import time
from collections.abc import Callable
from functools import partial
from hashlib import sha256

from localstack.client import API, Sale
from localstack.mysql import DATABASE

from ..comparison import compare
from ..draws import LISTED, RANKED, SERVED, entry_target, now_ms, open_draw, phones, stage
from ..processes import MIB, memory_bytes, process_ids
from ..results import FAILED, BenchError, Result, Turn
from ..rig import Rig
from ..rush import FIRST_PHONE, cookie_of, replay, request
from ..stores import wait_for

ENTRIES_PER_UNIT = 100
NOTICE_MS = 2000  # A node compares its events with MySQL every second.
RANKING = "frozen and ranked after, s"
SERVING = "the winners' orders, s more"
PEAK = "peak memory of an Apache process, MiB"
LONGEST = "longest Redis command, ms"
STATEMENTS = "MySQL statements for 1,000 losers' requests"
LIMITS = {RANKING: 60, SERVING: 10, PEAK: 256, LONGEST: 20, STATEMENTS: 1}
# Ten times the entries, with room for a sorted set's logarithm and for noise.
MOST_GROWTH = 15

# Entering this many through Apache would take longer than the measurement.
FILL = """
USE {database};
INSERT INTO entries (entry_id, event_id, buyer, phone, owner, state, version, arrival, in_list,
                     entered_at_ms)
SELECT MD5(seq), {id}, CONCAT('+86', 18000000000 + seq), CONCAT('+86', 18000000000 + seq),
       LPAD(seq, 16, '0'), 'waiting', 1, 0, TRUE, UNIX_TIMESTAMP() * 1000
FROM seq_1_to_{count};
ANALYZE TABLE entries;
"""


def _seconds_until(is_done: Callable[[], bool], goal: str, since_ms: int) -> float:
    wait_for(is_done, goal)
    return (now_ms() - since_ms) / 1000


class LargeDraw:
    """As many buyers as there are units enter through Apache. The losers among them ask later."""

    def __init__(self, rig: Rig, entries: int) -> None:
        rig.empty_stores()
        self._rig = rig
        self._entries = entries
        self._stock = entries // ENTRIES_PER_UNIT
        self._sale = open_draw(rig, self._stock, maxEntries=entries)
        self._askers = range(FIRST_PHONE, FIRST_PHONE + self._stock)
        target = entry_target(self._sale)
        posts = [request(f"{target}&phone={each}", cookie_of(each), "") for each in self._askers]
        replay(rig, rig.node.port, posts, one_each=1, requests=len(posts)).require_statuses(200)

    def fill_and_rebuild(self) -> dict[str, float]:
        rig, sale = self._rig, self._sale
        rig.node.stop()  # Or it would rebuild the event before its entries are in.
        rig.stores.redis.flushall()
        count = self._entries - self._stock
        rig.stack.mysql.execute(FILL.format(database=DATABASE, id=sale.id, count=count))
        rig.settle()
        rig.stack.start("apache")
        ready = partial(rig.stores.redis.hget, f"sk:event:{sale.id}", "ready")
        seconds = _seconds_until(lambda: bool(ready() == "1"), "the rebuild", now_ms())
        return {"a rebuild before the draw, s": seconds,
                "Redis before the draw, MiB": self._redis_mib()}

    def hold(self) -> dict[str, float]:
        rig, sale = self._rig, self._sale
        rig.settle()
        rig.stores.watch_redis_commands()
        # The API keeps drawOn once there are entries, and nobody knows how long the filling takes.
        draw_on = now_ms() + NOTICE_MS
        rig.stores.query(f"UPDATE {DATABASE}.events SET draw_on_ms = {draw_on},"
                         f" version = version + 1 WHERE id = {sale.id}")
        listed, ranked, served = (
            _seconds_until(partial(_has_reached, rig, sale, goal), f"stage {goal}", draw_on)
            for goal in (LISTED, RANKED, SERVED)
        )
        return {
            "frozen and listed after, s": listed,
            RANKING: ranked,
            SERVING: served - ranked,
            PEAK: max(memory_bytes(pid, "VmHWM") for pid in process_ids(rig.node)) / MIB,
            LONGEST: rig.stores.longest_redis_command_ms(),
            "Redis after the draw, MiB": self._redis_mib(),
        }

    def require_the_lots_winners(self) -> None:
        query, event = self._rig.stores.query, f"event_id = {self._sale.id}"
        [(seed, listed)] = query(f"SELECT seed, entry_count FROM {DATABASE}.draws WHERE {event}")
        rows = query(f"SELECT entry_id, phone FROM {DATABASE}.entries WHERE {event}")
        rows.sort(key=lambda row: sha256(f"{seed}:{row[0]}".encode()).digest())
        due = sorted(int(phone.removeprefix("+86")) for _, phone in rows[: self._stock])
        winners = sorted(phones(self._rig, "orders", self._sale, "state = 'won'"))
        if listed != self._entries or winners != due:
            raise BenchError(f"the {len(winners)} winners of {listed} entries are not the lot's")

    def let_losers_ask(self) -> dict[str, float]:
        """Apache's own threads talk to MySQL too, so an idle time's statements are taken off."""
        rig, sale = self._rig, self._sale
        losers = set(self._askers).difference(phones(rig, "orders", sale))
        asks = [request(f"{API}/{route}?id={sale.id}&phone={phone}", cookie_of(phone))
                for phone in losers for route in ("entries", "result")]
        before = rig.stores.statements_served()
        crowd = replay(rig, rig.node.port, asks, one_each=1, seconds=rig.options.seconds)
        crowd.require_statuses(200, 404)
        busy = rig.stores.statements_served() - before
        time.sleep(crowd.seconds)
        idle = rig.stores.statements_served() - before - busy
        return {
            "losers told their place, a second": crowd.statuses[200] / crowd.seconds,
            STATEMENTS: 1000 * max(busy - idle, 0) / crowd.statuses.total(),
            FAILED: crowd.failures.total(),
        }

    def _redis_mib(self) -> float:
        return float(self._rig.stores.redis.info("memory")["used_memory"] / MIB)


def _has_reached(rig: Rig, sale: Sale, goal: int) -> bool:
    return stage(rig, sale) >= goal


def _take_turn(rig: Rig, entries: int) -> Turn:
    draw = LargeDraw(rig, entries)
    figures = draw.fill_and_rebuild() | draw.hold()
    draw.require_the_lots_winners()
    return Turn(figures | draw.let_losers_ask())


def measure(rig: Rig) -> Result:
    options = rig.options
    sizes = [max(size, 10 * ENTRIES_PER_UNIT) for size in options.sizes]
    sides = {f"{size:,} entries": partial(_take_turn, rig, size) for size in sizes}
    title = f"A draw with a unit for every {ENTRIES_PER_UNIT} entries"
    result = compare(title, sides, options.rounds, warm_up=False, budget_s=options.budget_seconds)
    for figure, most in LIMITS.items():
        result.add_limit(figure, most)
    result.add_ratio(list(sides)[-1], RANKING, at_most=MOST_GROWTH)
    return result
