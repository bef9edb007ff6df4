"""The audit trail: who changed what, and when."""

from support.buyer import Buyer
from support.contract import assert_reason, ok
from support.helpdesk import cancel
from support.sale import now_ms


def test_each_change_is_listed_newest_first(stack):
    began = now_ms()
    sale = stack.sale(stock=2)
    order_id = sale.claim(Buyer())["order"]
    ok(sale.control("pause", node=1))
    ok(sale.control("resume"))
    ok(cancel(stack, order_id, reason="A test order"))
    ok(sale.control("close"))

    trail = sale.audit()

    assert [entry["action"] for entry in trail] == [
        "close", "pause", "cancel", "resume", "pause", "setevent"]
    assert {(entry["user"], entry["event"]) for entry in trail} == {("admin", sale.id)}
    assert all(began <= entry["time"] <= now_ms() for entry in trail)
    assert trail[2]["detail"] == {"order": order_id}


def test_a_change_of_settings_has_the_old_and_the_new_values(stack):
    sale = stack.sale(stock=2, desc="Tea")

    ok(sale.set(stock=5, desc="绿茶 'green'", batch=100))

    assert sale.audit()[0]["detail"] == {"stock": {"from": 2, "to": 5},
                                         "desc": {"from": "Tea", "to": "绿茶 'green'"}}


def test_choices_have_the_names_that_setevent_takes(stack):
    sale = stack.sale(stock=1)

    ok(sale.set(buyer="account", guard="captcha"))

    assert sale.audit()[0]["detail"] == {"buyer": {"from": "phone", "to": "account"},
                                         "guard": {"from": "none", "to": "captcha"}}


def test_reads_repeats_and_refusals_leave_no_entry(stack):
    sale = stack.sale(stock=2)
    ok(sale.claim(Buyer()))
    ok(sale.control("pause"))
    trail = sale.audit()

    ok(sale.control("pause"))
    ok(sale.set(stock=2))
    assert_reason(sale.set(stock=0, desc="None left"), "conflict")
    sale.status()

    assert sale.audit() == trail


def test_the_trail_is_read_in_pages(stack):
    sale = stack.sale(stock=1)
    for stock in (2, 3):
        ok(sale.set(stock=stock))

    newest = sale.audit(limit=2)
    oldest = sale.audit(limit=2, before=newest[-1]["id"])

    assert [entry["detail"]["stock"]["to"] for entry in newest + oldest] == [3, 2, 1]
    assert_reason(stack.node.admin("GET", "/admin/audit", limit=1001), "bad_request", "limit")


def test_an_export_is_listed_as_it_hands_out_phone_numbers(stack):
    sale = stack.sale(stock=1)

    stack.node.admin("GET", f"/admin/events/{sale.id}/orders.csv")

    entry = sale.audit()[0]
    assert (entry["action"], entry["detail"]) == ("export", {"file": "orders.csv"})
