"""Who gets the units when a few scripts race many people, and who gets those that come back."""

import http.client
import math
import random
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from functools import partial
from threading import Event

from localstack.client import API, REPLY_TIMEOUT_S, Reply, Sale
from localstack.ports import LOOPBACK

from ..comparison import compare
from ..draws import SERVED, entry_target, open_draw, phones, stage
from ..results import BenchError, Result, Turn, Verdict
from ..rig import Rig
from ..rush import FIRST_PHONE, cookie_of
from ..shops import DAY_MS, claim_target
from ..stores import wait_for

STOCK, RETURNED = 120, 10
PEOPLE = range(FIRST_PHONE, FIRST_PHONE + 200)
BOTS, PHONES_PER_BOT = 20, 10
BOT_PHONES = range(PEOPLE.stop, PEOPLE.stop + BOTS * PHONES_PER_BOT)
REACTION_S = (0.3, 1.0)
ENTRY_PERIOD_MS = 2500
DRAWS_PER_TURN = 10
# A fair lot strays further from its mean once in 16,000 runs.
DEVIATIONS = 4

FIRST, DRAW, NO_LIST, LIST = "first", "draw", "no waiting list", "waiting list"
UNITS, ENTRIES = "bots' share of the units, %", "bots' share of the entries, %"
TAKEN = f"of {RETURNED} returned units, to bots"


def _post(rig: Rig, target: str, phone: int) -> Reply:
    with closing(http.client.HTTPConnection(LOOPBACK, rig.node.port, REPLY_TIMEOUT_S)) as link:
        link.request("POST", target, headers=cookie_of(phone))
        response = link.getresponse()
        return Reply(response.status, response.read())


def _ask(rig: Rig, target: str, phone: int) -> Reply:
    return _post(rig, f"{target}&phone={phone}", phone)


@contextmanager
def _bots_asking(rig: Rig, target: str) -> Iterator[None]:
    """Each asks without a pause, and takes its next phone when one has succeeded."""
    is_over = Event()

    def run_bot(bot: int) -> None:
        for phone in BOT_PHONES[bot::BOTS]:
            while not is_over.is_set() and _ask(rig, target, phone).status != 200:
                pass

    with ThreadPoolExecutor(BOTS) as pool:
        bots = pool.map(run_bot, range(BOTS))
        try:
            yield
        finally:
            is_over.set()
        list(bots)  # Raises what a bot has raised.


def _people_ask(rig: Rig, target: str, people: Sequence[int]) -> None:
    def react(phone: int) -> None:
        time.sleep(random.uniform(*REACTION_S))
        _ask(rig, target, phone)

    with ThreadPoolExecutor(len(people)) as pool:
        list(pool.map(react, people))


def _open_sale(rig: Rig, **settings: object) -> Sale:
    client, event_id = rig.node.client, rig.new_event_id()
    client.create_event(event_id, duration=DAY_MS, stock=STOCK, **settings)
    return Sale(event_id, client.wait_for_state(event_id, "open")["salt"])


def _count_bots(buyers: Sequence[int]) -> int:
    return sum(phone in BOT_PHONES for phone in buyers)


def _bots_units(rig: Rig, sale: Sale) -> int:
    holders = partial(phones, rig, "orders", sale, "held_code IS NOT NULL")
    wait_for(lambda: len(holders()) == STOCK, "every unit to have its order")
    return _count_bots(holders())


def _race(rig: Rig) -> Turn:
    sale = _open_sale(rig)
    with _bots_asking(rig, claim_target(sale)):
        _people_ask(rig, claim_target(sale), PEOPLE)
    return Turn({UNITS: 100 * _bots_units(rig, sale) / STOCK})


class Draws:
    """Sums up, over all turns, what the bots won and what a fair lot would give them."""

    def __init__(self, rig: Rig) -> None:
        self._rig = rig
        self._draws = self._won = 0
        self._mean = self._variance = 0.0

    def take_turn(self) -> Turn:
        sales = [self._take_entries() for _ in range(DRAWS_PER_TURN)]
        won, shares = zip(*map(self._count, sales))
        return Turn({UNITS: 100 * sum(won) / STOCK / len(sales),
                     ENTRIES: 100 * sum(shares) / len(sales)})

    def verdict(self) -> Verdict:
        won, mean, bound = (100 * units / (self._draws * STOCK) for units in
                            (self._won, self._mean, DEVIATIONS * math.sqrt(self._variance)))
        target = f"their share of the entries, {mean:.1f}, within {bound:.1f}"
        return Verdict(f"{UNITS}, over {self._draws} draws", won, target, abs(won - mean) <= bound)

    def _take_entries(self) -> Sale:
        sale = open_draw(self._rig, STOCK, ENTRY_PERIOD_MS)
        with _bots_asking(self._rig, entry_target(sale)):
            _people_ask(self._rig, entry_target(sale), PEOPLE)
        return sale

    def _count(self, sale: Sale) -> tuple[int, float]:
        wait_for(lambda: stage(self._rig, sale) == SERVED, "the draw")
        listed = phones(self._rig, "entries", sale, "in_list")
        if len(listed) <= STOCK:
            raise BenchError(f"only {len(listed)} entries came in time for the draw")
        won, share = _bots_units(self._rig, sale), _count_bots(listed) / len(listed)
        self._draws += 1
        self._won += won
        # The hypergeometric distribution.
        self._mean += STOCK * share
        self._variance += STOCK * share * (1 - share) * (len(listed) - STOCK) / (len(listed) - 1)
        return won, share


def _return_units(rig: Rig, waitlist: bool) -> Turn:
    """People hold all units. The others join the line if there is one; the bots only claim."""
    sale = _open_sale(rig, price=990, currency="CNY", waitlist=int(waitlist))
    holders, others = PEOPLE[:STOCK], PEOPLE[STOCK:]
    orders = [_ask(rig, claim_target(sale), phone).json()["order"] for phone in holders]
    if waitlist:
        for phone in others:
            _ask(rig, entry_target(sale), phone).json()
    with _bots_asking(rig, claim_target(sale)):
        for phone, order in zip(holders[:RETURNED], orders):
            _post(rig, f"{API}/orders/{order}/cancel", phone).json()
        _people_ask(rig, claim_target(sale), others)
        return Turn({TAKEN: _bots_units(rig, sale)})


def measure(rig: Rig) -> Result:
    draws = Draws(rig)
    sides: dict[str, Callable[[], Turn]] = {
        FIRST: partial(_race, rig),
        DRAW: draws.take_turn,
        NO_LIST: partial(_return_units, rig, waitlist=False),
        LIST: partial(_return_units, rig, waitlist=True),
    }
    title = f"{BOTS} bots with {len(BOT_PHONES)} phones, {len(PEOPLE)} people and {STOCK} units"
    result = compare(title, sides, rig.options.rounds, warm_up=False)
    jumped = result.spread(LIST, TAKEN).highest
    result.verdicts += [
        Verdict(f"{UNITS}, first come", result.spread(FIRST, UNITS).median),
        draws.verdict(),
        Verdict(f"{TAKEN}, with no waiting list", result.spread(NO_LIST, TAKEN).median),
        Verdict(f"{TAKEN} outside the line, worst turn", jumped, "0", jumped == 0),
    ]
    return result
