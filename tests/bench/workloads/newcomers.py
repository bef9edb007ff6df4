"""More new buyers in one window than a rate limit remembers."""

from ..results import Result, Verdict
from ..rig import Rig
from ..rush import FIRST_PHONE, Rush, replay
from .beside import open_event, path_request

INDEX = "sk:index:limit:path"
REMEMBERED, LATECOMERS = 200_000, 20_000
EARLY, LATE = "up to the cap", "past the cap"


def measure(rig: Rig) -> Result:
    script, redis = [path_request(open_event(rig, guard="path"))], rig.stores.redis

    def ask(buyers: int, first_phone: int) -> Rush:
        crowd = replay(rig, rig.node.port, script, requests=buyers, first_phone=first_phone)
        crowd.require_statuses(200, 429)
        return crowd

    rig.settle()
    bytes_before = redis.info("memory")["used_memory"]
    early, late = ask(REMEMBERED, FIRST_PHONE), ask(LATECOMERS, FIRST_PHONE + REMEMBERED)
    refused, remembered = early.statuses[429] + late.statuses[429], redis.zcard(INDEX)
    bytes_each = (redis.info("memory")["used_memory"] - bytes_before) / remembered

    turns = {LATE: [late.as_turn(200)], EARLY: [early.as_turn(200)]}
    result = Result("Paths for new buyers", turns, [
        Verdict("refused", refused, "0", refused == 0),
        # Fewer means that the first expired before the last came, so the cap was never reached.
        Verdict("buyers remembered", remembered, f"{REMEMBERED:,}", remembered == REMEMBERED),
        Verdict("Redis's bytes a buyer", bytes_each),
    ])
    result.add_ratio(EARLY)
    return result
