"""A draw with a drand beacon waits for the round that its freeze has fixed, and for no other."""

import pytest

from support.beacon import GENESIS_S, HANG, PERIOD_S, Beacon, make_round_due, round_of
from support.buyer import Buyer, crowd
from support.contract import ok
from support.line_sale import LineSale, digest
from support.published_draw import published
from support.reconciler import assert_silent
from support.sale import now_ms
from support.wait import wait_until

WAITS = "waits for round"
WRONG_ANSWERS = {
    "HTTP status 425": lambda number: 425,
    "Server returned nothing": lambda number: None,
    "not for this round": lambda number: round_of(number + 1),
    "not the hash": lambda number: round_of(number) | {"randomness": "0" * 64},
    "too long": lambda number: round_of(number) | {"padding": "x" * 70_000},
}


@pytest.fixture
def beacon(scratch_stack):
    with Beacon.running() as beacon:
        scratch_stack.apache.restart(f"SeckillDrawBeacon {beacon.url}/")
        yield beacon


def waiting_draw(stack, buyers):
    sale = LineSale(stack).create_draw(stock=1)
    entries = [entry["entry"] for entry in sale.enter_in_turn(buyers)]
    sale.draw_now()
    published(sale, "round")
    return sale, entries


def beacon_warnings(stack):
    checks = ok(stack.node.admin("GET", "/admin/check"))["checks"]
    return "".join(check["msg"] for check in checks if check["name"] == "beacon")


def test_the_lot_waits_through_wrong_answers_for_its_round(scratch_stack, beacon):
    stack, buyers, began_ms = scratch_stack, crowd(4), now_ms()
    stack.error_log.expect(WAITS)
    sale, entries = waiting_draw(stack, buyers)
    listed = published(sale, "round")
    assert listed.keys() == {"commitment", "chain", "count", "entriesHash", "round", "roundOn"}
    assert listed["chain"] == beacon.url
    assert listed["roundOn"] == 1000 * (GENESIS_S + (listed["round"] - 1) * PERIOD_S)
    assert began_ms + 30_000 <= listed["roundOn"] <= now_ms() + 33_000
    assert beacon.rounds_asked == []

    for words, beacon.answer in WRONG_ANSWERS.items():
        make_round_due(sale, late_s=600)
        wait_until(lambda: words in beacon_warnings(stack), words)
    assert_silent(stack)
    assert beacon.rounds_asked == [listed["round"]] * len(WRONG_ANSWERS)
    assert len(stack.error_log.lines(WAITS)) == 1
    assert {sale.standing(buyer) for buyer in buyers} == {"entered"}

    beacon.answer = round_of
    make_round_due(sale)
    sale.wait_until_drawn()

    draw, heard = published(sale, "seed"), round_of(listed["round"])
    assert (draw["beacon"], draw["signature"]) == (heard["randomness"], heard["signature"])
    assert draw["seed"] == digest(f"{draw['secret']}:{draw['entriesHash']}:{draw['beacon']}")
    assert sale.standing(buyers[entries.index(sale.lot(entries)[0])]) == "granted"
    assert beacon_warnings(stack) == ""


def test_a_beacon_that_hangs_stops_only_its_draws_and_cron_needs_no_setting(scratch_stack, beacon):
    stack = scratch_stack
    stack.error_log.expect(WAITS)
    sale, _ = waiting_draw(stack, [Buyer()])
    beacon.info = ["no", "chain"]
    refused = stack.node.admin("POST", "/setevent", id=sale.id + 1, effectOn=now_ms(), stock=1,
                               duration="1h", mode="draw", drawOn=now_ms() + 60_000)
    assert refused["detail"]["rule"] == "beacon_down"
    ok(sale.set(desc="An existing draw needs no /info."))
    stack.apache.restart()
    plain = LineSale(stack).create_draw(stock=1)

    beacon.answer = lambda number: HANG
    make_round_due(sale, late_s=600)
    wait_until(lambda: beacon.rounds_asked, "the request that hangs")
    plain.draw_now()
    plain.wait_until_drawn()
    wait_until(lambda: "Timeout" in beacon_warnings(stack), "the time-out")

    stack.apache.stop()
    beacon.answer = round_of
    make_round_due(sale)
    assert stack.reconciler().returncode == 0
    assert [row["state"] for row in sale.entry_rows()] == ["granted"]
