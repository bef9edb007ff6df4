"""An order with a price: its settings, its owner, and its ways out of `unpaid`."""

import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest

from support.buyer import Buyer, crowd
from support.contract import assert_reason, ok
from support.helpdesk import find_orders
from support.node import basic_auth
from support.outbox import secret_file, wait_for_delivery
from support.paid_sale import PRICE, PaidSale
from support.receiver import Receiver
from support.reconciler import reconcile
from support.sale import HOUR_MS, Sale, now_ms
from support.wait import wait_until
from support.webhooks import SECRET


@pytest.fixture
def sale(stack):
    return PaidSale(stack).create(stock=1)


def test_bad_terms_are_refused_and_change_nothing(stack, sale):
    before = sale.status()
    for name, values in {"price": [-1, "9.90", "free", 2**63], "currency": ["CN", "YUAN", "1$a"],
                         "payWithin": ["999ms", "31d", "soon", -1], "buyer": ["anybody"]}.items():
        for value in values:
            assert_reason(sale.set(**{name: value}), "bad_request", naming=name)

    assert sale.status() | {"time": 0} == before | {"time": 0}
    assert_reason(Sale(stack).set(effectOn=now_ms(), duration=HOUR_MS, price=PRICE),
                  "bad_request", naming="currency")


def test_the_kind_of_buyer_is_fixed_by_the_first_order(sale):
    sale.place_order(Buyer())

    assert_reason(sale.set(buyer="apache"), "conflict", naming="buyer")


def test_a_buyer_sees_and_cancels_only_their_own_orders(stack):
    sales, (ann, bob) = [PaidSale(stack).create(stock=2) for _ in range(2)], crowd(2)
    anns = [sale.place_order(ann) for sale in sales]
    bobs = sales[0].place_order(bob)
    stranger = ann.in_another_browser()
    stranger.keep_cookies(sales[0].event())

    for buyer, own in ((ann, anns), (bob, [bobs]), (stranger, [])):
        listed = ok(stack.node.get("/orders", headers=buyer.cookie_header()))["orders"]
        assert sorted(each["order"] for each in listed) == sorted(own)
    for other in (bob, stranger):
        assert_reason(sales[0].look_up(other, anns[0]), "no_order")
        assert_reason(sales[0].cancel(other, anns[0]), "no_order")
    assert_reason(stack.node.get("/orders"), "login_required")
    assert_reason(sales[0].cancel(ann, anns[0], headers={"Sec-Fetch-Site": "cross-site"}),
                  "forbidden")
    assert sales[0].states_of(anns[0]) == ["unpaid"]


@pytest.mark.parametrize("by", ["buyer", "operator"])
def test_a_cancelled_unpaid_order_frees_its_unit_and_its_buyer(sale, by):
    buyer = Buyer()
    order = sale.place_order(buyer)

    for _ in range(2):
        reply = sale.cancel(buyer, order) if by == "buyer" else sale.amend(order, "cancel")
        assert ok(reply)["state"] == "cancelled"

    sale.check(sold=0)
    sale.wait_for_state("open")
    assert sale.place_order(buyer) != order
    sale.check(sold=1)


def test_only_the_operator_cancels_a_paid_order_and_its_code_is_void(sale):
    buyer = Buyer()
    order = sale.place_order(buyer)
    ok(sale.pay(order))

    assert_reason(sale.cancel(buyer, order), "conflict", naming="paid")
    assert ok(sale.amend(order, "cancel"))["unit"] == "void"
    assert_reason(sale.amend(order, "paid"), "conflict")
    assert_reason(sale.claim(Buyer()), "sold_out")
    sale.check(sold=0)


def test_the_operator_marks_an_order_paid_and_ships_it(sale):
    buyer = Buyer()
    order = sale.place_order(buyer)
    assert_reason(sale.amend(order, "ship"), "conflict", naming="unpaid")

    assert [ok(sale.mark_paid(order))["state"] for _ in range(2)] == ["paid"] * 2
    assert [ok(sale.amend(order, "ship"))["state"] for _ in range(2)] == ["shipped"] * 2

    assert sale.states_of(order) == ["unpaid", "paid", "shipped"]
    assert sorted(entry["action"] for entry in sale.audit() if order in str(entry)) == [
        "paid", "ship"]
    assert (sale.result(buyer)["state"], [sale.result(buyer)["coupon"]]) == (
        "shipped", sale.ledger().codes)
    sale.check(sold=1)


def test_an_empty_payment_id_means_the_default(stack):
    sale = PaidSale(stack).create(stock=2)

    for order in [sale.place_order(buyer) for buyer in crowd(2)]:
        receipt = ok(stack.node.admin("POST", f"/admin/orders/{order}/paid", payment=""))

        assert receipt == {"order": order, "state": "paid", "refundDue": False,
                           "payment": f"manual:{order}"}


def test_expiry_reopens_the_sale_on_all_nodes(stack):
    sale = PaidSale(stack).create(stock=3)
    paid, *unpaid = [sale.place_order(buyer) for buyer in crowd(3)]
    ok(sale.pay(paid))
    sale.wait_for_state("sold_out")
    for order in (paid, *unpaid):
        sale.pass_deadline(order)

    assert reconcile(sale, "--event", str(sale.id), "--dry-run", status=1)["expired"] == 2
    assert sale.status()["overdue"] == 2
    assert reconcile(sale, "--event", str(sale.id))["expired"] == 2

    sale.wait_for_state("open")
    assert {reply.reason for reply in sale.rush(crowd(2))} <= {"ok", "queued"}
    sale.check(sold=3)


def test_two_cancellations_during_expiry_return_one_unit(stack):
    sale, buyers = PaidSale(stack).create(stock=9), crowd(9)
    _, *orders = [sale.place_order(buyer) for buyer in buyers]
    for order in orders:
        sale.pass_deadline(order)

    with ThreadPoolExecutor(3) as threads:
        expiry = threads.submit(stack.reconciler, "--event", str(sale.id))
        clicks = [threads.submit(sale.cancel, buyer, order, node)
                  for buyer, order in zip(buyers[1:], orders) for node in (0, 1)]

    assert expiry.result().returncode == 0
    assert {click.result().reason for click in clicks} <= {"ok", "conflict"}
    assert {tuple(sale.states_of(order)) for order in orders} <= {
        ("unpaid", "cancelled"), ("unpaid", "expired")}
    sale.check(sold=1)


def test_deadlines_hold_while_cron_has_stopped(stack):
    sale, buyer = PaidSale(stack).create(stock=1, payWithin="1s"), Buyer()
    order = sale.place_order(buyer)

    wait_until(lambda: sale.look_up(buyer, order)["state"] == "expired", "the deadline")

    ok(sale.control("pause"))  # or the claim would be a new one
    for reply in (sale.result(buyer), sale.claim(buyer)):
        assert reply["state"] == "expired" and "payUrl" not in reply.json
    status = sale.status()
    assert (status["unpaid"], status["overdue"], status["reconcilerStale"]) == (1, 1, True)
    reconcile(sale, "--event", str(sale.id))
    status = sale.status()
    assert (status["unpaid"], status["overdue"], status["reconcilerStale"]) == (0, 0, False)
    sale.check(sold=0)


def test_a_sale_does_not_close_while_an_order_is_unpaid(sale):
    buyer = Buyer()
    order = sale.place_order(buyer)

    assert_reason(sale.control("close"), "conflict", naming="await payment")
    assert sale.status()["state"] == "sold_out"

    ok(sale.pay(order))
    ok(sale.control("close"))
    assert [sale.look_up(buyer, order)["coupon"]] == sale.ledger().codes
    assert ok(sale.amend(order, "ship"))["state"] == "shipped"


def test_the_same_notice_five_times_at_once_is_one_change_and_one_message(scratch_stack, tmp_path):
    with Receiver.beside(scratch_stack) as shop:
        shop.open()
        scratch_stack.apache.restart(f"SeckillWebhookUrl {shop.url}/hooks",
                                     f"SeckillWebhookSecretFile {secret_file(tmp_path, SECRET)}")
        sale = PaidSale(scratch_stack).create(stock=1)
        order = sale.place_order(Buyer())
        wait_for_delivery(scratch_stack)

        assert [ok(reply)["state"] for reply in sale.pay_at_once(order, 5)] == ["paid"] * 5

        wait_for_delivery(scratch_stack)
        news = [(each.json["type"], "coupon" in each.json["data"]) for each in shop.accepted()]
        assert news == [("order.unpaid", False), ("order.paid", True)]
        assert sale.states_of(order) == ["unpaid", "paid"]
        sale.check(sold=1)


def test_apache_names_the_buyer(scratch_stack):
    node, users = scratch_stack.node, scratch_stack.folder / "buyers.htpasswd"
    users.write_text("".join(
        subprocess.check_output(["htpasswd", "-nbB", name, "secret"], text=True)
        for name in ("ann", "bob")))
    users.chmod(0o644)
    scratch_stack.apache.restart(
        "SeckillCommitWait 20s", '<LocationMatch "^/api/v1/(seckill|orders)">', "AuthType Basic",
        "AuthName buyers", f"AuthUserFile {users}", "Require valid-user", "</LocationMatch>")
    sale = PaidSale(scratch_stack).create(stock=1, buyer="apache")
    ann, bob = basic_auth("ann:secret"), basic_auth("bob:secret")

    def claim(login):
        return node.call("POST", "/seckill", headers=login, id=sale.id, salt=sale.salt)

    scratch_stack.error_log.expect("Password Mismatch")
    assert_reason(claim(basic_auth("ann:wrong")), "login_required")
    order = ok(claim(ann))["order"]
    assert_reason(claim(bob), "sold_out")
    ok(sale.pay(order))

    assert [claim(ann)["coupon"]] == sale.ledger().codes
    assert [each["order"] for each in node.get("/orders", headers=ann)["orders"]] == [order]
    assert sale.record_of(order)["buyer"] == "user:ann"
    assert node.get("/orders", headers=bob)["orders"] == []
    # Apache names nobody on a route that its <Location> leaves out.
    assert_reason(node.get("/result", headers=ann, id=sale.id), "login_required")

    assert [each["order"] for each in find_orders(scratch_stack, buyer="ann")] == [order]
    ok(sale.control("close"))
    assert ok(node.admin("POST", "/admin/erase", buyer="user:ann")) == {"erased": 1}
    assert "buyer" not in sale.record_of(order)
    assert node.get("/orders", headers=ann)["orders"] == []
