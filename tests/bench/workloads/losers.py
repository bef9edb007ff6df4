"""Losers who have a cookie and keep asking after the sale is over."""

from functools import partial

from localstack.client import API

from ..comparison import compare
from ..results import RATE, Result, Turn, Verdict
from ..rig import Rig
from ..rush import replay, request
from ..selling import sell_out
from ..shops import SeckillShop, claim_target
from .answers import FIRST_WINNER, STOCK

SOLD_OUT = "sold out"
TIMES_SOLD_OUT = 0.8
STATEMENTS = "MySQL statements for 1,000 requests"
COOKIE = {"Cookie": "DM_SK_UID={token}"}


def measure(rig: Rig) -> Result:
    shop = SeckillShop(rig)
    sold_out, closed = shop.open_sale(STOCK), shop.open_sale(STOCK)
    for sale in (sold_out, closed):
        sell_out(shop, sale, STOCK, first_phone=FIRST_WINNER)
    rig.node.client.close_event(closed.id)
    targets = {
        "claim, closed": (claim_target(closed), 410),
        "result, closed": (f"{API}/result?id={closed.id}", 404),
        "result, sold out": (f"{API}/result?id={sold_out.id}", 404),
        SOLD_OUT: (claim_target(sold_out), 409),
    }
    sides = {name: partial(_take_turn, rig, *target) for name, target in targets.items()}
    result = compare("Losers with a cookie", sides, rig.options.rounds)
    for side in targets:
        if side != SOLD_OUT:
            ratio = result.spread(side, RATE).median / result.spread(SOLD_OUT, RATE).median
            result.verdicts.append(Verdict(f"{side} / {SOLD_OUT}", ratio,
                                           f"at least {TIMES_SOLD_OUT}", ratio >= TIMES_SOLD_OUT))
    return result


def _take_turn(rig: Rig, target: str, status: int) -> Turn:
    rig.settle()
    before = rig.stores.statements_served()
    crowd = replay(rig, rig.node.port, [request(target + "&phone={phone}", COOKIE)],
                   seconds=rig.options.seconds)
    crowd.require_statuses(status)
    turn = crowd.as_turn(status)
    statements = rig.stores.statements_served() - before
    turn.figures[STATEMENTS] = 1000 * statements / crowd.statuses[status]
    return turn
