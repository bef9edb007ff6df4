"""Watching and running a sale in the console, and helping its buyers."""

from support.buyer import Buyer, crowd
from support.console import go, open_console, search_orders, see_stock
from support.contract import assert_reason
from support.helpdesk import find_orders
from support.logs import MYSQL_OUTAGE, REDIS_OUTAGE, RESYNC
from support.outbox import SMS_OUTAGE, WEBHOOK_OUTAGE, outbox, secret_file, wait_for_delivery
from support.receiver import Receiver
from support.recovery import insist
from support.wait import wait_until
from support.webhooks import SECRET

DOWNLOAD = "return fetch(document.querySelector('a[download]').href).then((file) => file.text())"
CHART_PEAKS = """return Chart.getChart(document.querySelector("canvas")).data.datasets
    .map(({ data }) => Math.max(...data.map(({ y }) => y || 0)))"""


def test_a_sale_is_watched_paused_topped_up_and_closed(open_browser, stack):
    sale = stack.sale(stock=3)
    console = open_console(open_browser, stack, f"events/{sale.id}")
    console.see("Oldest claim has waited")  # the metrics have had their first reading

    for buyer in crowd(5):
        sale.claim(buyer)
    see_stock(console, free=0, queued=0, sold=3, void=0)
    console.see("Wins: 3. Refusals: 2.")
    assert all(peak > 0 for peak in console.run(CHART_PEAKS))
    stack.reconciler("--event", str(sale.id))
    console.see("3 / 3")

    console.click("Pause")
    console.see("Paused", ".subtitle")
    console.click("Top up")
    console.fill("Units to add", "4")
    console.click("Add units")
    see_stock(console, free=4)
    assert_reason(sale.claim(Buyer()), "paused")
    console.click("Resume")
    console.see("Open", ".subtitle")

    console.click("Close")
    console.click("Go back")
    assert not sale.status()["closed"]
    console.click("Close")
    console.click("Close for good")
    console.see("Closed", ".subtitle")
    assert console.run(DOWNLOAD).count('"won"') == 3
    console.click("This event's audit trail")
    console.see("Total units 3 → 7")


def test_an_order_is_found_and_cancelled_with_a_reason(open_browser, stack):
    sale, buyer = stack.sale(stock=2), Buyer()
    [won] = insist(sale, [buyer])
    console = open_console(open_browser, stack, "orders")
    search_orders(console, "Phone", Buyer().phone)
    console.see("No order matches")
    search_orders(console, "Code", won["coupon"])
    console.see(buyer.phone)

    console.click("Resend the SMS")
    console.see("Nothing was sent")
    console.click("Cancel the order")
    console.see("never sold again", "dialog")
    console.fill("Reason", "Staff may not take part")
    console.click("Cancel the order")

    console.see("Staff may not take part", ".timeline")
    [order] = find_orders(stack, order=won["order"])
    assert (order["state"], order["unit"]) == ("cancelled", "void")
    console.click(f"Event {sale.id}")
    see_stock(console, free=1, sold=0, void=1)


def test_a_message_is_resent_and_a_failed_one_retried(open_browser, scratch_stack, tmp_path):
    stack = scratch_stack
    stack.error_log.expect(SMS_OUTAGE, WEBHOOK_OUTAGE)
    with Receiver.beside(stack) as gateway:
        gateway.status = 503
        gateway.open()
        stack.apache.restart(f"SeckillSmsUrl {gateway.url}", "SeckillDeliveryAttempts 1",
                             "SeckillSmsBody to={phone}&text={text}",
                             f"SeckillWebhookUrl {gateway.url}",
                             f"SeckillWebhookSecretFile {secret_file(tmp_path, SECRET)}")
        [won] = insist(stack.sale(stock=1), [Buyer()])
        console = open_console(open_browser, stack, f"orders/{won['order']}")
        console.click("Resend the SMS")
        wait_until(lambda: len(outbox(stack)["messages"]) == 2, "the text and the webhook to fail")
        console.click("System")
        console.see("Failed · HTTP status 503")

        gateway.status = 200
        console.click("Retry failed messages now")
        console.see("0 pending, 0 failed")
        [text] = wait_until(lambda: [each for each in gateway.accepted()
                                     if each.body.startswith(b"to=")], "the text")
        assert won["coupon"].encode() in text.body

        wait_for_delivery(stack)
        gateway.status = 410
        insist(stack.sale(stock=1), [Buyer()])
        console.see("Stopped, as the shop answered 410. 1 waiting")
        gateway.status = 200
        console.click("Resume webhooks and retry")
        wait_for_delivery(stack)


def test_a_sale_is_watched_and_paused_while_a_store_is_down(open_browser, scratch_stack):
    stack = scratch_stack
    stack.error_log.expect(MYSQL_OUTAGE, REDIS_OUTAGE, RESYNC)
    sale = stack.sale(stock=5)
    with stack.mysql.killed():
        assert_reason(sale.claim(Buyer()), "queued")
        console = open_console(open_browser, stack, "audit")
        console.see("MySQL is down", "#outage")
        console.see("It is safe to try again.", "#view")
        go(console, f"events/{sale.id}")
        see_stock(console, free=4, queued=1)
        console.see("This needs MySQL")
        console.see("Not ready")
        console.click("Pause")
        console.see("MySQL follows as soon as it can.", "#toast")
    see_stock(console, queued=0, sold=1)
    console.wait(lambda: "MySQL is down" not in console.text(), "the outage to end")
    console.click("Resume")
    console.see("Open", ".subtitle")

    with stack.redis.killed():
        console.see("This node cannot take claims", "#outage")
        go(console, "events")
        console.see("from MySQL alone")
        console.see("1 of 5 sold")
        console.click(f"Event {sale.id}")
        console.see("This event cannot be read just now.")
        console.click("Pause")
        console.see("Redis follows as soon as it can.", "#toast")
    console.see("Paused", ".subtitle")
