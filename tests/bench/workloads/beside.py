"""A rush beside a second crowd that asks for something costly, and a pause amid both."""

import itertools
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import NamedTuple

from localstack.client import API

from ..comparison import compare
from ..results import FAILED, QUEUED, RATE, Result, Turn, Verdict
from ..rig import Rig
from ..rush import FIRST_PHONE, replay, request, rush
from ..selling import TimedSale
from ..shops import SeckillShop, claim_target

ALONE = "alone"
PAUSE, SERVED, REFUSED = "pause, ms", "others served a second", "others refused a second"
SHARE_KEPT = 0.3
PAUSE_MAX_MS = 500
# The second crowd begins this much earlier than the rush, and ends this much later.
MARGIN_S = 0.5
SPARE_STOCK = 1.3
PHONES_PER_TURN = 10**7
FORM = {"Content-Type": "application/x-www-form-urlencoded"}
LOGIN = "phone={phone}&password=correct+horse"


class Others(NamedTuple):
    request: str
    served_status: int


def open_event(rig: Rig, **settings: object) -> int:
    event_id = rig.new_event_id()
    rig.node.client.create_event(event_id, duration="24h", stock=1, **settings)
    rig.node.client.wait_for_state(event_id, "open")
    return event_id


def path_request(event_id: int) -> str:
    return request(f"{API}/path", FORM, f"id={event_id}&phone={{phone}}")


def other_crowds(rig: Rig) -> dict[str, Others]:
    captcha, path = open_event(rig, guard="captcha"), open_event(rig, guard="path")
    return {
        "/orders": Others(request(f"{API}/orders", {"Cookie": "DM_SK_UID={token}"}), 200),
        "/login": Others(request(f"{API}/login", FORM, LOGIN), 401),
        "/register": Others(request(f"{API}/register", FORM, LOGIN), 200),
        "/captcha": Others(request(f"{API}/captcha?id={captcha}&phone={{phone}}"), 200),
        "/path": Others(path_request(path), 200),
    }


class Rushes:
    def __init__(self, rig: Rig) -> None:
        self._rig, self._shop = rig, SeckillShop(rig)
        self._first_phones = itertools.count(FIRST_PHONE, PHONES_PER_TURN)
        # This also warms the servers up.
        per_second = TimedSale(self._shop).take_turn().figures[RATE]
        self._stock = round(per_second * rig.options.seconds * SPARE_STOCK)

    def take_turn(self, others: Others | None) -> Turn:
        rig, port, seconds = self._rig, self._shop.port, self._rig.options.seconds
        sale, bystander = self._shop.open_sale(self._stock), open_event(rig)
        rig.settle()
        with ThreadPoolExecutor() as threads:
            if others:
                plan = {"seconds": seconds + 1, "first_phone": next(self._first_phones)}
                asking = threads.submit(partial(replay, rig, port, [others.request], **plan))
                time.sleep(MARGIN_S)
            pausing = threads.submit(self._time_pause_ms, bystander)
            crowd = rush(rig, port, claim_target(sale), True, seconds=seconds, until_status=409)
        crowd.require_statuses(200, 202, 409)
        self._shop.require_stored(sale, crowd.wins)
        turn = crowd.as_turn(200)
        turn.figures.update({QUEUED: crowd.statuses[202], PAUSE: pausing.result()})
        if others:
            asked = asking.result()
            asked.require_statuses(others.served_status, 429)
            turn.figures[FAILED] += asked.failures.total()
            turn.figures[SERVED] = asked.statuses[others.served_status] / asked.seconds
            turn.figures[REFUSED] = asked.statuses[429] / asked.seconds
        return turn

    def _time_pause_ms(self, event_id: int) -> float:
        """Of another event, so that the rush does not end while the pause is being answered."""
        time.sleep(self._rig.options.seconds / 2)
        started = time.monotonic()
        self._rig.node.client.pause_event(event_id)
        return (time.monotonic() - started) * 1000


def measure(rig: Rig) -> Result:
    rushes, crowds = Rushes(rig), other_crowds(rig)
    sides = {route: partial(rushes.take_turn, others) for route, others in crowds.items()}
    sides[ALONE] = partial(rushes.take_turn, None)
    result = compare("Orders beside a second crowd", sides, rig.options.rounds, warm_up=False)
    for route in crowds:
        kept = result.spread(route, RATE).median / result.spread(ALONE, RATE).median
        pause_ms = result.spread(route, PAUSE).highest
        result.verdicts += [
            Verdict(f"{route} / {ALONE}", kept, f"at least {SHARE_KEPT}", kept >= SHARE_KEPT),
            Verdict(f"slowest pause beside {route}, ms", pause_ms, f"at most {PAUSE_MAX_MS}",
                    pause_ms <= PAUSE_MAX_MS),
        ]
    # The runner looks for these only in the first side.
    let_down = sum(turn.figures[FAILED] + turn.figures[QUEUED]
                   for turns in result.turns.values() for turn in turns)
    result.verdicts.append(Verdict("failed or answered 202, in all", let_down, "0", let_down == 0))
    return result
