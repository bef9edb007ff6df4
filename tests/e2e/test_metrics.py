"""/admin/metrics, and the alert rules that read it."""

import os
import re
import signal
import subprocess
import time

import pytest

from support.buyer import Buyer, crowd
from support.contract import assert_reason, ok
from support.line_sale import LineSale
from support.logs import MYSQL_OUTAGE, REDIS_OUTAGE, RESYNC
from support.recovery import insist
from support.stack import REPOSITORY
from support.wait import wait_until

RULES = REPOSITORY / "monitoring/alerts.yml"
RULE_TESTS = REPOSITORY / "monitoring/alerts_test.yml"

REDIS_UP, MYSQL_UP = 'store_up{store="redis"}', 'store_up{store="mysql"}'
LAST_SUCCESS = "reconciler_last_success_timestamp_seconds"
NO_EVENT = 'requests_total{route="/event",reason="no_event"}'


def promtool(*arguments, stdin=None):
    done = subprocess.run(["promtool", *arguments], input=stdin, text=True, timeout=120,
                          stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    return "" if done.returncode == 0 else done.stdout


def page_of(node):
    reply = node.admin("GET", "/admin/metrics")
    assert (reply.status, reply.headers.get_content_type()) == (200, "text/plain"), reply
    return reply.body.decode()


def scrape(node):
    """Each series, without its prefix, and its value."""
    samples = re.findall(r"^seckill_(\S+) (\S+)$", page_of(node), re.MULTILINE)
    return {series: float(value) for series, value in samples}


def scrape_showing(node, expected):
    def matching_scrape():
        samples = scrape(node)
        return expected.items() <= samples.items() and samples

    return wait_until(matching_scrape, f"the metrics to show {expected}")


def growth(before, after):
    return {series: value - before.get(series, 0) for series, value in after.items()}


def of_children(samples, family):
    return [value for series, value in samples.items() if series.startswith(family + "{")]


def units(sale, **counts):
    return {f'event_units{{event="{sale.id}",state="{state}"}}': count
            for state, count in counts.items()}


def test_the_page_passes_promtool_and_has_what_the_rules_and_the_docs_name(stack):
    stack.sale(stock=1)

    page = page_of(stack.node)

    assert promtool("check", "metrics", stdin=page) == ""
    families = set(re.findall(r"^# TYPE (\w+)", page, re.MULTILINE))
    assert set(re.findall(r"seckill_\w+", RULES.read_text().replace("_bucket", ""))) <= families
    docs = (REPOSITORY / "docs/operations.md").read_text()
    assert set(re.findall(r"^\| `(seckill_\w+)", docs, re.MULTILINE)) == families


def test_every_alert_fires_when_it_should_and_only_then():
    assert promtool("test", "rules", RULE_TESTS) == ""
    alerts = set(re.findall(r"alert: (\w+)", RULES.read_text()))
    assert set(re.findall(r'alertname="(\w+)"', RULE_TESTS.read_text())) == alerts


def test_a_line_and_a_late_draw_show(stack):
    sale = LineSale(stack).create_draw(stock=1, effectOn=time.time_ns() // 10**6 - 600_000)
    sale.enter_in_turn(crowd(2))
    ok(sale.control("pause"))
    stack.mysql.query("UPDATE events SET draw_on_ms = effect_on_ms + 1, version = version + 1 "
                      "WHERE id = %s", sale.id)

    label = f'{{event="{sale.id}"}}'
    samples = scrape_showing(stack.node, {f"event_entries{label}": 2, f"event_waiting{label}": 2})

    assert samples[f"event_draw_delay_seconds{label}"] > 590
    assert b"draw_overdue" in stack.node.admin("GET", "/admin/check").body
    ok(sale.control("resume"))
    scrape_showing(stack.node, {f"event_draw_delay_seconds{label}": 0})


def test_only_operators_see_the_metrics(stack):
    assert stack.node.get("/admin/metrics").status == 401


@pytest.mark.both_mpms
def test_each_request_is_counted_once_by_route_and_reason(stack):
    sale = stack.sale(stock=10)
    before = [scrape(node) for node in stack.nodes]

    replies = sale.rush(crowd(60), at_once=16) + [sale.claim(Buyer("not a phone"))]
    stack.node.get("/no/such/route")

    grown = [growth(earlier, scrape(node)) for earlier, node in zip(before, stack.nodes)]
    for reason in {reply.reason for reply in replies}:
        series = f'requests_total{{route="/seckill",reason="{reason}"}}'
        assert series in before[0], "rate() would miss this series' first counts"
        assert sum(each[series] for each in grown) == sum(r.reason == reason for r in replies)
    assert sum(each['request_duration_seconds_count{route="/seckill"}'] for each in grown) == 61
    assert grown[0]['requests_total{route="other",reason="not_found"}'] == 1


def test_latency_is_no_more_than_the_client_saw(stack):
    sale, before = stack.sale(stock=1), scrape(stack.node)

    reply = sale.claim(Buyer())

    grown = growth(before, scrape(stack.node))
    took_s = grown['request_duration_seconds_sum{route="/seckill"}']
    assert 0 < took_s <= reply.ended - reply.started
    buckets = {float(found[1]): count for series, count in grown.items()
               if (found := re.search(r'_bucket\{route="/seckill",le="(.+)"', series))}
    assert float("inf") in buckets
    assert buckets == {bound: round(took_s, 6) <= bound for bound in buckets}


def test_stock_and_batches_follow_a_sale(stack):
    sale, before = stack.sale(stock=5), scrape(stack.node)

    wins = insist(sale, crowd(4))
    ok(stack.node.admin("POST", f"/admin/orders/{wins[0]['order']}/cancel", reason="a test"))

    after = scrape_showing(stack.node, units(sale, free=1, queued=0, sold=3, void=1))
    assert after[f'event_stock{{event="{sale.id}"}}'] == 5
    assert after[f'event_state{{event="{sale.id}",state="open"}}'] == 1
    admitted, reported, batches = (
        sum(of_children(growth(before, after), f"child_{what}_total"))
        for what in ("admitted", "reported", "batches"))
    assert admitted >= 2 and reported >= batches >= 1
    assert max(of_children(after, "child_largest_batch")) >= 1


def test_counts_outlive_children_and_a_graceful_restart(scratch_stack):
    node = scratch_stack.node
    scratch_stack.error_log.expect("exit signal Killed")
    assert_reason(node.get("/event", id=1), "no_event")
    old_children = set(node.child_pids())

    os.kill(wait_until(node.crew_pids)[0], signal.SIGKILL)
    scratch_stack.apache.reload()
    wait_until(lambda: old_children.isdisjoint(node.child_pids()) and node.is_healthy(),
               "new children to take over")

    assert_reason(node.get("/event", id=1), "no_event")
    assert scrape(node)[NO_EVENT] == 2


def test_an_outage_leaves_out_only_the_series_of_that_store(scratch_stack):
    stack, node = scratch_stack, scratch_stack.node
    stack.error_log.expect(MYSQL_OUTAGE, REDIS_OUTAGE, RESYNC)
    sale = stack.sale(stock=3)
    scrape_showing(node, {LAST_SUCCESS: 0, "reconciler_conflicts": 0, "queue_age_seconds": 0,
                          'outbox_messages{channel="sms",state="failed"}': 0})
    started_s = int(time.time())
    assert stack.reconciler().returncode == 0
    assert started_s <= scrape(node)[LAST_SUCCESS] <= time.time()

    stack.mysql.kill()
    assert_reason(sale.claim(Buyer()), "queued")

    samples = scrape_showing(node, {MYSQL_UP: 0, REDIS_UP: 1, "taking_claims": 1, "queue_length": 1}
                             | units(sale, free=2, queued=1))
    assert not [series for series in samples if series.startswith(("outbox", "reconciler"))]
    wait_until(lambda: scrape(node).get("queue_age_seconds", 0) > 0, "the queue to age")

    stack.redis.kill()

    scrape_showing(node, {REDIS_UP: 0, "taking_claims": 0,
                          'requests_total{route="/seckill",reason="queued"}': 1})
    assert not [series for series in scrape(node) if series.startswith(("queue", "event"))]
    assert promtool("check", "metrics", stdin=page_of(node)) == ""
