"""Committed orders a second when there is a unit for everybody."""

from ..comparison import compare
from ..direct import DIRECT, DirectSale
from ..results import Result
from ..rig import Rig
from ..selling import TimedSale
from ..shops import NGINX, OURS, NginxShop, SeckillShop

TIMES_DIRECT = {"event": 3, "prefork": 1.5}


def measure(rig: Rig) -> Result:
    sides = {
        OURS: TimedSale(SeckillShop(rig)).take_turn,
        DIRECT: DirectSale(rig).take_turn,
        NGINX: TimedSale(NginxShop(rig)).take_turn,
    }
    result = compare("Orders, when every request wins", sides, rig.options.rounds)
    result.add_ratio(DIRECT, at_least=TIMES_DIRECT[rig.options.mpm])
    result.add_ratio(NGINX)
    return result
