"""What /draws/{id} tells, and that a stranger can repeat the lot from it."""

import re
import time

import pytest

from support.buyer import Buyer, crowd
from support.contract import assert_reason, ok
from support.line_sale import LineSale, digest
from support.published_draw import id_list, published, store_entries
from support.rush import send_together
from support.sale import now_ms
from support.stack import REPOSITORY
from support.wait import wait_until

from test_guide import run

GUIDE = REPOSITORY / "docs/fair-sales.md"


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
    published(sale, "seed")

    checks = GUIDE.read_text().partition("## Checking a draw")[2]
    commands = "".join(re.findall(r"```sh\n(.*?)```", checks, re.DOTALL))
    output = run(commands, {"URL": stack.node.url, "ID": str(sale.id)}, tmp_path).decode().split("\n")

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

    requests = [stack.node.request("GET", f"/draws/{sale.id}/entries.txt")] * 6
    replies = [reply for _, reply in send_together(requests, 6)]

    assert {digest(reply.body.decode()) for reply in replies} == {draw["entriesHash"]}
    assert replies[0].headers["Content-Length"] == str(33 * 9000)
    assert replies[0].headers["Cache-Control"].startswith("public")
    assert sorted(id_list(sale, "skipped")) == id_list(sale, "entries")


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
    assert 2 <= len(reads) <= 2 * len(stack.node.children()) * (seconds + 2)
