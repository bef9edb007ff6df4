"""A draw as the public sees it."""

from support.wait import wait_until


def published(sale, having="commitment"):
    """The first reply that has this field. Another child's may still be a second behind."""
    def reply_with_field():
        draw = sale.stack.node.get(f"/draws/{sale.id}").json
        return having in draw and draw

    return wait_until(reply_with_field, having)


def id_list(sale, name):
    """Whoever has been shown the list's hash gets the list, from any child of any node."""
    published(sale, "entriesHash")
    reply = sale.stack.nodes[-1].get(f"/draws/{sale.id}/{name}.txt")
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
