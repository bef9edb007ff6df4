"""What loading the buyer's page costs, in sold-out answers."""

from functools import partial

from ..comparison import compare
from ..pages import page_requests
from ..results import RATE, Result, Turn, Verdict
from ..rig import Rig
from ..rush import replay, request
from ..shops import NGINX, NginxShop, SeckillShop
from .answers import sold_out_target

PAGE, SOLD_OUT = "page", "sold-out"
MOST_REFUSALS = 5


def measure(rig: Rig) -> Result:
    ours, nginx = SeckillShop(rig), NginxShop(rig)
    page = page_requests(rig.stack.plan.build)
    refusal = request(sold_out_target(ours) + "&phone={phone}")
    sides = {
        PAGE: partial(_take_turn, rig, ours.port, page, 200),
        SOLD_OUT: partial(_take_turn, rig, ours.port, [refusal], 409),
        NGINX: partial(_take_turn, rig, nginx.port, page, 200),
    }
    result = compare("Loads of the buyer's page", sides, rig.options.rounds)
    cost = result.spread(SOLD_OUT, RATE).median / result.spread(PAGE, RATE).median
    target = f"at most {MOST_REFUSALS}"
    result.verdicts.append(Verdict("refusals a page", cost, target, cost <= MOST_REFUSALS))
    result.add_ratio(NGINX)
    return result


def _take_turn(rig: Rig, port: int, requests: list[str], status: int) -> Turn:
    rig.settle()
    crowd = replay(rig, port, requests, seconds=rig.options.seconds)
    crowd.require_statuses(status)
    return crowd.as_turn(status)
