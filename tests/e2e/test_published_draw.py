"""What /draws/{id} tells, and that a stranger can repeat the lot from it."""

import os
import re
import socket
import subprocess
import time
from contextlib import ExitStack
from urllib.parse import urlsplit

import pytest

from support.buyer import Buyer, crowd
from support.contract import assert_reason, ok
from support.line_sale import LineSale, digest
from support.published_draw import id_list, published, store_entries
from support.rush import send_together
from support.sale import now_ms
from support.stack import REPOSITORY
from support.wait import wait_until

GUIDE = REPOSITORY / "docs/fair-sales.md"


def outlast_caches():
    """No request shows what each child has kept, and they are promised to let go by then."""
    time.sleep(2)


def test_the_commitment_comes_first_and_the_secret_last(stack):
    sale = LineSale(stack).create_draw(stock=1)
    before = published(sale)
    assert before == {"commitment": digest(sale.draw_row()["secret"]), "chain": ""}
    assert_reason(stack.node.get(f"/draws/{sale.id}/entries.txt"), "conflict")
    assert_reason(stack.node.get(f"/draws/{stack.sale(stock=1).id}"), "no_event")
    assert_reason(stack.node.get("/draws/x/skipped.txt"), "bad_request")

    sale.draw_now()

    after = published(sale, "seed")
    assert digest(after["secret"]) == before["commitment"]
    assert (after["count"], after["entriesHash"], id_list(sale, "entries")) == (0, digest(""), [])


def test_the_guides_commands_find_the_winners_of_a_closed_draw(stack, tmp_path):
    sale, buyers = LineSale(stack).create_draw(stock=3), crowd(12)
    by_entry = {ok(reply)["entry"]: buyer
                for reply, buyer in zip(sale.enter_together(buyers), buyers)}
    entry_of = {id(buyer): entry for entry, buyer in by_entry.items()}
    gone, back = buyers[:2]
    ok(sale.leave(gone))
    ok(sale.leave(back))
    ok(sale.enter(back))
    sale.draw_now()
    sale.wait_until_drawn()
    at_the_tail = next(each for each in buyers if sale.standing(each) == 1)
    ok(sale.leave(at_the_tail))
    ok(sale.enter(at_the_tail))
    latecomer = Buyer()
    ok(sale.enter(latecomer))
    ok(sale.leave(latecomer))
    ok(sale.set(duration=now_ms() - sale.status()["effectOn"]))
    wait_until(lambda: all(row["state"] != "waiting" for row in sale.entry_rows()), "the end")
    ok(sale.control("close"))
    outlast_caches()

    checks = GUIDE.read_text().partition("## Checking a draw")[2]
    commands = "".join(re.findall(r"```sh\n(.*?)```", checks, re.DOTALL))
    output = subprocess.check_output(
        ["bash", "-euo", "pipefail", "-c", commands], cwd=tmp_path, timeout=60, text=True,
        env={"PATH": os.environ["PATH"], "URL": stack.node.url, "ID": str(sale.id)}).splitlines()

    assert output[:3] == ["secret.txt: OK", "entries.txt: OK", "seed.txt: OK"]
    assert {sale.standing(by_entry[entry]) for entry in output[3:6]} == {"granted"}
    assert sorted(id_list(sale, "skipped")) == sorted(entry_of[id(each)]
                                                      for each in (gone, at_the_tail))
    assert id_list(sale, "entries") == sorted(by_entry)


@pytest.mark.both_mpms
def test_a_list_of_several_pages_is_whole_for_each_of_a_crowd(stack):
    sale = LineSale(stack).create_draw(stock=1)
    store_entries(sale, 9000)
    sale.draw_now()
    draw = published(sale, "seed")
    outlast_caches()

    requests = [stack.node.request("GET", f"/draws/{sale.id}/entries.txt")] * 6
    replies = [reply for _, reply in send_together(requests, 6)]

    assert {digest(reply.body.decode()) for reply in replies} == {draw["entriesHash"]}
    assert replies[0].headers["Content-Length"] == str(33 * 9000)
    assert replies[0].headers["Cache-Control"].startswith("public")
    assert sorted(id_list(sale, "skipped")) == id_list(sale, "entries")


def test_who_is_refused_at_their_turn_is_skipped(scratch_stack):
    sale, barred = LineSale(scratch_stack).create_draw(stock=2), Buyer()
    entry = sale.enter_in_turn([barred, Buyer()])[0]["entry"]
    scratch_stack.mysql.query_as_admin("ALTER TABLE orders ADD CONSTRAINT barred CHECK "
                                       f"(phone <> '{barred.phone}' OR state = 'refused')")

    sale.draw_now()
    sale.wait_until_drawn()

    assert id_list(sale, "skipped") == [entry]


def begin_download(stack, route):
    """A reader who stops after the first bytes."""
    reader = socket.socket()
    reader.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    reader.settimeout(20)
    reader.connect(("127.0.0.1", urlsplit(stack.node.url).port))
    reader.sendall(f"GET /api/v1{route} HTTP/1.1\r\nHost: localhost\r\n\r\n".encode())
    assert reader.recv(12) == b"HTTP/1.1 200"
    return reader


def test_stalled_readers_hold_only_their_downloads(stack):
    sale, pages = LineSale(stack).create_draw(stock=1), 40
    route = f"/draws/{sale.id}/entries.txt"
    sale.draw_now()
    sale.wait_until_drawn()
    for page in range(pages):  # more than the sockets' buffers take
        stack.mysql.query("REPLACE INTO draw_pages VALUES (%s, %s, REPEAT('x', 33 * 8192))",
                          sale.id, page)
    stack.mysql.query("UPDATE draws SET entry_count = %s WHERE event_id = %s",
                      pages * 8192, sale.id)
    outlast_caches()

    with ExitStack() as readers:
        for _ in range(16):
            readers.enter_context(begin_download(stack, route))
        assert_reason(stack.node.get(route), "busy")
        ok(stack.node.get(f"/draws/{sale.id}"))
        ok(stack.node.admin("GET", "/admin/orders", event=sale.id))

    assert len(stack.node.get(route).body) == pages * 8192 * 33


def test_a_crowd_reaches_mysql_once_a_second_for_each_child(scratch_stack):
    stack = scratch_stack
    sale = LineSale(stack).create_draw(stock=1)
    requests = [stack.node.request("GET", f"/draws/{id}") for id in (sale.id, sale.id + 1)] * 300
    stack.mysql.query_as_admin("SET GLOBAL log_output = 'TABLE', GLOBAL general_log = ON")
    try:
        began = time.monotonic()
        reasons = {reply.reason for _, reply in send_together(requests, 32)}
        seconds = time.monotonic() - began
    finally:
        stack.mysql.query_as_admin("SET GLOBAL general_log = OFF")

    reads = stack.mysql.query_as_admin(
        "SELECT 1 FROM mysql.general_log WHERE argument LIKE 'SELECT stage%FROM draws%'")
    stack.mysql.query_as_admin("TRUNCATE mysql.general_log")
    assert reasons == {"ok", "no_event"}
    assert 2 <= len(reads) <= 2 * len(stack.node.child_pids()) * (seconds + 2)


def test_who_has_won_in_the_group_by_their_turn_is_skipped(stack):
    sale, other, winner = LineSale(stack), LineSale(stack), Buyer()
    sale.create_draw(stock=2, group=f"days {sale.id}")
    other.create(stock=1, group=f"days {sale.id}")
    entry = sale.enter_in_turn([winner, Buyer()])[0]["entry"]
    other.place_order(winner)

    sale.draw_now()

    wait_until(lambda: [row["state"] for row in sale.entry_rows()] == ["lost", "granted"])
    published(sale, "seed")
    assert id_list(sale, "skipped") == [entry]
