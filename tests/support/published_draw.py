"""A draw as the public sees it."""

from support.contract import ok
from support.wait import wait_until


def published(sale, having="commitment"):
    """Waits until /draws/{id} has this field."""
    wait_until(lambda: having in sale.stack.node.get(f"/draws/{sale.id}").json, having)
    return ok(sale.stack.node.get(f"/draws/{sale.id}"))


def id_list(sale, name):
    reply = sale.stack.node.get(f"/draws/{sale.id}/{name}.txt")
    assert reply.status == 200, reply
    return reply.body.decode().splitlines()


def store_entries(sale, count):
    """Makes a large list quickly. These have left, so the lot gives them nothing."""
    sale.stack.mysql.query(
        "INSERT INTO entries (entry_id, event_id, buyer, phone, owner, state, version, arrival,"
        " in_list, entered_at_ms) SELECT MD5(n), %s, CONCAT('gone', n), '', '', 'left', 2, 0, 1, 1"
        " FROM (WITH RECURSIVE digits (d) AS (SELECT 0 UNION ALL SELECT d + 1 FROM digits"
        " WHERE d < 999) SELECT high.d * 1000 + low.d AS n FROM digits high, digits low"
        " WHERE high.d <= %s) numbers WHERE n < %s", sale.id, count // 1000, count)
