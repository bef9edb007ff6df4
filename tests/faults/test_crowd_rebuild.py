"""One event's rebuild stops only that event, and outlives the process that began it."""

import pytest

from support.buyer import Buyer
from support.contract import assert_reason, ok
from support.logs import RESYNC
from support.paid_sale import PaidSale
from support.recovery import insist, visitors
from support.sale import HOUR_MS, Sale, now_ms
from support.wait import wait_until

ENDLESS = 10**12
PAGE = 250
RELAYED_AT_ONCE = 500


@pytest.fixture
def shop(scratch_stack):
    scratch_stack.error_log.expect(RESYNC)
    return scratch_stack


class LargeSale(Sale):
    """A few units and then empty pages without end, so its rebuild lasts until the test ends it."""

    def create(self, stock=3, **settings):
        super().create(stock=stock, effectOn=now_ms() - HOUR_MS, duration=2 * HOUR_MS, **settings)
        self.stack.mysql.query("UPDATE events SET last_sequence = %s WHERE id = %s",
                               ENDLESS, self.id)
        return self

    def state(self, field):
        return int(self.stack.redis.client.hget(f"sk:event:{self.id}", field) or 0)

    def wait_for_pages(self, beyond=10 * PAGE):
        wait_until(lambda: self.state("sequence") > beyond, "the rebuild to advance")

    def begin_rebuild(self):
        self.stack.redis.client.delete(f"count:{self.id}")
        self.wait_for_pages()

    def skip_to_the_last_page(self):
        self.stack.redis.client.hset(f"sk:event:{self.id}", "sequence", ENDLESS - PAGE)

    def fence(self):
        [row] = self.stack.mysql.query("SELECT generation FROM fences WHERE event_id = %s", self.id)
        return row["generation"]

    def rebuilds_begun(self):
        return len(self.stack.error_log.lines(f"{RESYNC} event {self.id}"))


def listed(reply):
    return [event["id"] for event in ok(reply)["events"]]


def test_after_a_flush_small_sales_do_not_wait_for_large_ones_that_started_first(shop):
    larges = [LargeSale(shop).create() for _ in range(3)]
    small, medium = shop.sale(stock=1), shop.sale(stock=3000)

    shop.redis.flush()

    for sale in (small, medium):
        ok(*insist(sale, [Buyer()]))
    everything = [sale.id for sale in (*larges, small, medium)]
    assert listed(shop.node.get("/events")) == everything
    assert listed(shop.node.admin("GET", "/admin/events")) == everything
    assert shop.node.is_healthy()
    for large in larges:
        assert_reason(large.claim(Buyer()), "unavailable")


def test_a_small_sale_that_is_damaged_meanwhile_is_repaired(shop):
    large, small = LargeSale(shop).create(), shop.sale(stock=2)
    [winner] = visitors(small, 1)
    win = ok(small.claim(winner))
    large.begin_rebuild()

    shop.redis.client.delete(f"sk:buyers:{small.id}")

    assert ok(*insist(small, [winner])) == win
    small.check(sold=1)
    large.wait_for_pages(beyond=large.state("sequence"))
    assert large.rebuilds_begun() == 1


def test_the_catalogue_is_refreshed_meanwhile(shop):
    ok(shop.node.admin("POST", "/admin/goods", id=1, name="Tea", price=100, currency="CNY"))
    large = LargeSale(shop).create(goods=1)
    large.begin_rebuild()
    wait_until(lambda: large.event().reason == "unavailable", "the event to be stopped")

    shop.mysql.query("UPDATE goods SET name = 'Coffee', version = version + 1")

    wait_until(lambda: ok(shop.node.get("/goods"))["goods"][0]["name"] == "Coffee", "the new name")
    assert [event["id"] for event in ok(shop.node.get("/goods/1"))["events"]] == [large.id]


def test_order_changes_are_relayed_past_those_of_the_stopped_event(shop):
    large, small = LargeSale(shop).create(stock=RELAYED_AT_ONCE), PaidSale(shop).create(stock=1)
    order = small.place_order(Buyer())
    large.begin_rebuild()
    # Their ids sort before any other, so they come first in each reading.
    shop.mysql.query(
        "INSERT INTO orders (claim_id, event_id, code, buyer, phone, owner, state, version,"
        " claimed_at_ms) SELECT LPAD(sequence, 32, '0'), event_id, code, code, '', '', 'expired',"
        " 2, 1 FROM serials WHERE event_id = %s", large.id)
    shop.mysql.query("UPDATE orders SET state = 'expired', held_code = NULL, live = NULL,"
                     " version = 2 WHERE claim_id = %s", order)

    shop.mysql.query(
        "INSERT INTO order_changes (claim_id, version, at_ms, state, actor, reason, uncopied)"
        " SELECT claim_id, 2, 1, 'expired', 'test', '', TRUE FROM orders ORDER BY claim_id")

    wait_until(lambda: small.totals()["free"] == 1, "the unit to be released")


def test_an_event_that_cannot_be_published_holds_up_no_change_of_another(shop):
    broken, other = shop.sale(stock=1), PaidSale(shop).create(stock=1)
    order = other.place_order(Buyer())
    ok(shop.node.admin("POST", "/admin/goods", id=1, name="Tea"))
    shop.error_log.expect("MySQL error 1644")
    shop.mysql.query_as_admin(
        "CREATE TRIGGER reject_one_event BEFORE INSERT ON fences FOR EACH ROW"
        f" IF NEW.event_id = {broken.id} THEN SIGNAL SQLSTATE '45000'; END IF")
    shop.redis.client.delete(f"count:{broken.id}")
    wait_until(lambda: shop.error_log.lines("MySQL error 1644"), "the publication to fail")

    shop.mysql.query("UPDATE goods SET name = 'Coffee', version = version + 1")
    shop.mysql.query("UPDATE orders SET state = 'expired', held_code = NULL, live = NULL,"
                     " version = 2 WHERE claim_id = %s", order)
    shop.mysql.query(
        "INSERT INTO order_changes (claim_id, version, at_ms, state, actor, reason, uncopied)"
        " VALUES (%s, 2, 1, 'expired', 'test', '', TRUE)", order)

    wait_until(lambda: other.totals()["free"] == 1, "the unit to be released")
    wait_until(lambda: ok(shop.node.get("/goods"))["goods"][0]["name"] == "Coffee", "the new name")
    assert broken.event().reason == "unavailable"
    shop.mysql.query_as_admin("DROP TRIGGER reject_one_event")
    broken.wait_for_state("open")


def test_a_node_that_starts_meanwhile_lists_the_event(shop):
    large = LargeSale(shop).create()
    large.begin_rebuild()

    shop.apache.restart()

    assert [(event["id"], event["state"]) for event in ok(shop.node.get("/events"))["events"]] == [
        (large.id, "open")]


def test_a_graceful_restart_resumes_the_rebuild(shop):
    large = LargeSale(shop).create()
    [winner] = visitors(large, 1)
    win = ok(large.claim(winner))
    large.begin_rebuild()
    [crew] = shop.node.crew_pids()

    shop.apache.reload()

    wait_until(lambda: crew not in shop.node.child_pids(), "the crew's child to end")
    large.wait_for_pages(beyond=large.state("sequence"))
    large.skip_to_the_last_page()
    assert ok(*insist(large, [winner])) == win
    assert large.rebuilds_begun() == 1
    large.check(sold=1)


def test_a_stalled_rebuild_is_fenced_out_by_the_one_that_resumes_it(shop):
    large = LargeSale(shop).create()
    large.begin_rebuild()
    shop.apache.stop()
    stalled_generation = large.fence()
    large.skip_to_the_last_page()

    with shop.mysql.connect() as obstacle:
        obstacle.query("LOCK TABLES withdrawn_serials WRITE")
        shop.apache.start(wait=False)
        wait_until(lambda: large.fence() != stalled_generation, "a new fence before any page")
        resumable_generation = large.fence()

    ok(*insist(large, [Buyer()]))
    # Or a dump from before the last page could later be resumed, though units have been sold.
    assert large.fence() not in (stalled_generation, resumable_generation)
    assert large.rebuilds_begun() == 1


@pytest.mark.parametrize("change", ["UPDATE fences SET generation = 1",
                                    "UPDATE events SET last_sequence = last_sequence + 1"])
def test_a_rebuild_begins_again_if_its_pages_may_be_wrong(shop, change):
    large = LargeSale(shop).create()
    large.begin_rebuild()

    shop.mysql.query(change)

    wait_until(lambda: large.rebuilds_begun() == 2, "the rebuild to begin again")
