"""Whether a large event sells as fast as a small one, and what each unit costs Redis."""

import time
from functools import partial

from ..comparison import compare
from ..results import Result, Turn, Verdict
from ..rig import Rig
from ..selling import sell_out
from ..shops import SeckillShop

TIMES_SMALL = 0.8
MOST_BYTES_PER_UNIT = 400
BYTES_IN_ALL = "Redis bytes a sold unit"


def used_memory(rig: Rig) -> int:
    rig.settle()
    return int(rig.stores.redis.info("memory")["used_memory"])


def take_turn(rig: Rig, units: int) -> Turn:
    # Otherwise the small event would be sold from tables that the large one has filled.
    rig.empty_stores()
    shop, warm_up_units = SeckillShop(rig), rig.options.small_units // 2
    sell_out(shop, shop.open_sale(warm_up_units), warm_up_units)

    before = used_memory(rig)
    started = time.monotonic()
    sale = shop.open_sale(units)
    publishing_s = time.monotonic() - started
    published = used_memory(rig)
    turn = sell_out(shop, sale, units)
    sold = used_memory(rig)

    turn.figures["publishing, s"] = publishing_s
    turn.figures[BYTES_IN_ALL] = (sold - before) / units
    turn.figures["  of which selling added"] = (sold - published) / units
    return turn


def measure(rig: Rig) -> Result:
    options = rig.options
    sides = {f"{n:,} units": partial(take_turn, rig, n) for n in options.sizes}
    title = "Orders, until the event is sold out"
    result = compare(title, sides, options.rounds, warm_up=False, budget_s=options.budget_seconds)
    large, small = sides
    result.add_ratio(small, at_least=TIMES_SMALL)
    cost, most = result.spread(large, BYTES_IN_ALL).median, MOST_BYTES_PER_UNIT
    result.verdicts.append(Verdict(BYTES_IN_ALL, cost, f"under {most}", cost < most))
    return result
