"""Committed entries a second, beside committed orders."""

from functools import partial

from ..comparison import Side, compare
from ..draws import entry_target, open_draw, phones
from ..results import QUEUED, BenchError, Result, Turn
from ..rig import Rig
from ..rush import replay, request
from ..selling import TimedSale
from ..shops import SeckillShop

ENTRIES, ORDERS = "entries", "orders"
STOCK = 100


def _enter(rig: Rig) -> Turn:
    sale = open_draw(rig, STOCK)
    rig.settle()
    entry = request(entry_target(sale) + "&phone={phone}", body="")
    crowd = replay(rig, rig.node.port, [entry], seconds=rig.options.seconds)
    crowd.require_statuses(200, 202)
    stored = len(phones(rig, "entries", sale, "in_list"))
    if stored < crowd.statuses[200]:
        raise BenchError(f"{crowd.statuses[200]} buyers have entered, but MySQL has {stored}")
    turn = crowd.as_turn(200)
    turn.figures[QUEUED] = crowd.statuses[202]
    return turn


def measure(rig: Rig) -> Result:
    sides: dict[str, Side] = {
        ENTRIES: partial(_enter, rig),
        ORDERS: TimedSale(SeckillShop(rig)).take_turn,
    }
    result = compare("Entering a draw", sides, rig.options.rounds)
    result.add_ratio(ORDERS, at_least=1)
    return result
