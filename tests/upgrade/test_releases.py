"""What any release has stored opens whole in this build, after `migrate`."""

import re

import pytest

from support.accounts import LOGIN_COOKIE, PASSWORD, log_in, me, register
from support.buyer import Buyer
from support.contract import assert_reason, ok
from support.line_sale import LineSale
from support.logs import RESYNC
from support.outbox import retry_outbox, wait_for_delivery
from support.paid_sale import PaidSale
from support.receiver import Receiver
from support.recovery import UNDECIDED, insist, poll_result
from support.sale import Sale
from support.stack import REPOSITORY
from support.wait import wait_until
from upgrade import configuration
from upgrade.answers import REPAIRS, ask, known_part, person
from upgrade.dataset import DataSet, migration_digests

each_release = pytest.mark.parametrize("release", DataSet.all(), ids=str)


class Shop:
    """A release's data under this build, and what must be true of it."""

    def __init__(self, stack, release, has_redis):
        self.stack = stack
        self.release = release
        self.has_redis = has_redis
        self.facts = release.facts()
        self.people = {name: person(each) for name, each in self.facts["people"].items()}

    def check_queued_claim(self):
        queued = self.facts["queued"]
        sale, buyer = Sale(self.stack, queued["event"]), self.people[queued["person"]]
        wait_until(lambda: sale.result(buyer).reason not in UNDECIDED, "the claim's verdict")
        if self.has_redis:
            won = ok(sale.result(buyer))
            assert (won["order"], won["coupon"]) == (queued["order"], queued["coupon"])
            assert queued["order"] in [order.id for order in sale.ledger().orders]
        else:
            assert_reason(sale.result(buyer), "no_order")

    def check_passwords(self):
        for name, password in self.facts["passwords"].items():
            buyer = self.people[name]
            if self.has_redis and LOGIN_COOKIE in buyer.cookies:
                ok(log_in(self.stack.node, buyer.in_another_browser(), password))
                assert ok(me(self.stack.node, buyer))["phone"] == buyer.phone
            else:
                assert_reason(me(self.stack.node, buyer), "login_required")
                ok(log_in(self.stack.node, buyer, password))

    def check_answers(self):
        for kept in self.release.answers():
            def decided_answer():
                answer = ask(self.stack, kept["route"], self.people.get(kept["person"]))
                return answer["status"] != 503 and answer

            answer = wait_until(decided_answer, kept["route"])
            assert known_part(answer, kept["answer"]) == kept["answer"], kept["route"]
        repairs = self.facts["repairs"]
        assert self.stack.mysql.query(f"{REPAIRS} LIMIT {len(repairs)}") == repairs

    def check_unfinished_work(self, receiver):
        retry_outbox(self.stack)  # so that no back-off is waited for
        wait_for_delivery(self.stack)
        sent = [request.json for request in receiver.accepted()]
        assert [text for text in self.facts["unsent"] if text not in sent] == []

        verifying, unpaid = self.facts["verifying"], self.facts["unpaid"]
        ok(register(self.stack.node, self.people[verifying["person"]], PASSWORD,
                    code=verifying["code"]))

        sale = PaidSale(self.stack, unpaid["event"])
        ok(sale.pay(unpaid["order"]))
        paid = ok(sale.look_up(self.people[unpaid["person"]], unpaid["order"]))
        assert (paid["state"], paid["coupon"]) == ("paid", unpaid["coupon"])

    def check_lines_and_groups(self):
        """Release 1.0.0 has neither."""
        for line in self.facts.get("lines", ()):
            sale = LineSale(self.stack, line["event"])
            people = [self.people[name] for name in line["people"]]
            ok(sale.set(stock=sale.totals()["stock"] + 1))
            sale.wait_for_standings(people, ["granted", *range(1, len(people))])
            ok(poll_result(sale, people[0]))
        for barred in self.facts.get("barred", ()):
            sale = Sale(self.stack, barred["event"])
            sale.wait_for_state("open")
            assert_reason(insist(sale, [self.people[barred["person"]]])[0], "already_won")

    def check_selling_out(self, event_id):
        """Exactly the codes that the release listed as unused are sold."""
        [unused] = [[row["coupon"] for row in kept["answer"]["content"]]
                    for kept in self.release.answers()
                    if kept["route"] == f"/admin/events/{event_id}/unused.jsonl"]
        sale = Sale(self.stack, event_id)
        sale.wait_for_state("open")
        # Buyer() could repeat a phone of the data set.
        *winners, loser = [Buyer(f"+86199000000{99 - index}") for index in range(len(unused) + 1)]

        orders = [ok(reply)["order"] for reply in insist(sale, winners)]

        codes = [order.code for order in sale.ledger().orders if order.id in orders]
        assert sorted(codes) == sorted(unused)
        assert_reason(insist(sale, [loser])[0], "sold_out")


@each_release
@pytest.mark.parametrize("redis", ["running", "restarted", "empty"])
def test_a_releases_data_opens_whole(scratch_stack, release, redis, tmp_path):
    stack, shop = scratch_stack, Shop(scratch_stack, release, has_redis=redis != "empty")
    if redis != "running":
        stack.error_log.expect(RESYNC)
    stack.apache.stop()
    stack.redis.flush()
    release.load_mysql(stack)
    if shop.has_redis:
        release.load_redis(stack, has_restarted=redis == "restarted")

    with Receiver.beside(stack) as receiver:
        receiver.open()
        stack.apache.configure(*configuration.directives(stack, release.folder, receiver, tmp_path))
        stack.apache.start()

        shop.check_queued_claim()
        shop.check_passwords()
        shop.check_answers()
        shop.check_unfinished_work(receiver)
        shop.check_lines_and_groups()
        for event_id in shop.facts["selling"]:
            shop.check_selling_out(event_id)
        done = configuration.reconcile(stack, release.folder, tmp_path, "--full")
        assert (done.returncode, done.stdout, done.stderr) == (0, "", "")


@each_release
def test_no_released_migration_has_changed(release):
    assert migration_digests().items() >= release.migrations().items(), (
        "databases have already run this file, so put the change in a new migration")


def test_the_newest_data_set_has_every_table_and_order_state(scratch_stack):
    stack, advice = scratch_stack, "add them to story.py, and write the coming release's data set"
    stack.apache.stop()
    DataSet.all()[-1].load_mysql(stack)

    tables = [name for row in stack.mysql.query("SHOW TABLES") for name in row.values()]
    empty = [name for name in tables if not stack.mysql.query(f"SELECT 1 FROM {name} LIMIT 1")]
    assert empty == [], advice
    header = (REPOSITORY / "libseckill/model/order.h").read_text()
    states = set(re.findall(r'ROW\(\w+, "(\w+)"', header))
    stored = {row["state"] for row in stack.mysql.query("SELECT state FROM orders")}
    assert states - stored == {"queued"}, advice


def test_a_comparison_passes_over_added_fields_and_nothing_else():
    kept = {"orders": [{"coupon": "k7a"}]}

    assert known_part({"orders": [{"coupon": "k7a", "new": 1}], "new": 2}, kept) == kept
    for orders in ([], [{}], [{"coupon": "K7A"}], [{"coupon": "k7a"}] * 2):
        assert known_part({"orders": orders}, kept) != kept
