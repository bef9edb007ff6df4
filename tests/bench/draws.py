"""Opening a draw, and reading how far it has come."""

import time

from localstack.client import API, Sale
from localstack.mysql import DATABASE

from .rig import Rig
from .shops import DAY_MS

# As in libseckill/model/draw.h.
LISTED, RANKED, SERVED = 2, 3, 4


def now_ms() -> int:
    return time.time_ns() // 1_000_000


def open_draw(rig: Rig, stock: int, closes_in_ms: int = DAY_MS // 2, **settings: object) -> Sale:
    client, event_id = rig.node.client, rig.new_event_id()
    client.create_event(event_id, duration=DAY_MS, stock=stock, mode="draw",
                        drawOn=now_ms() + closes_in_ms, **settings)
    return Sale(event_id, client.wait_for_state(event_id, "draw")["salt"])


def entry_target(sale: Sale) -> str:
    return f"{API}/entries?id={sale.id}&salt={sale.salt}"


def stage(rig: Rig, sale: Sale) -> int:
    """Redis's, which is the one that buyers meet."""
    return int(rig.stores.redis.hget(f"sk:event:{sale.id}", "stage") or 0)


def phones(rig: Rig, table: str, sale: Sale, condition: str = "TRUE") -> list[int]:
    """Of the sale's orders or entries."""
    rows = rig.stores.query(
        f"SELECT phone FROM {DATABASE}.{table} WHERE event_id = {sale.id} AND {condition}"
    )
    return [int(phone.removeprefix("+86")) for (phone,) in rows]
