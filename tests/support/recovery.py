"""What buyers do, and what the log says, between a fault and the recovery from it."""

from support.buyer import crowd
from support.sale import tally
from support.wait import wait_until

UNDECIDED = {"queued", "busy", "unavailable", "no_reply"}
AT_ONCE = 24  # fewer than prefork's first children, so that no test waits for Apache to grow


def visitors(sale, count):
    """Buyers who have seen the event's page, and so own a token even if a reply is lost."""
    buyers = crowd(count)
    for buyer in buyers:
        buyer.keep_cookies(sale.event())
    return buyers


def poll_result(sale, buyer):
    def verdict():
        reply = sale.result(buyer)
        return reply.reason != "queued" and reply

    return wait_until(verdict)


def insist(sale, buyers):
    """Each buyer claims until told of a win or a loss. Returns those replies, in their order."""
    verdicts = {}

    def every_verdict():
        waiting = [buyer for buyer in buyers if buyer not in verdicts]
        for buyer, reply in zip(waiting, sale.rush(waiting, AT_ONCE)):
            if reply.reason not in UNDECIDED:
                verdicts[buyer] = reply
        return len(verdicts) == len(buyers)

    wait_until(every_verdict, timeout_s=60)
    return [verdicts[buyer] for buyer in buyers]


def rush_through(stack, fault, stock=150, losers=50):
    """Calls fault(sale) in the middle of a rush, and checks that exactly the stock is sold.

    Returns the reasons of the buyers' first replies.
    """
    sale = stack.sale(stock=stock)
    buyers = visitors(sale, stock + losers)
    first_replies = sale.rush(buyers, AT_ONCE, midway=lambda: fault(sale))
    assert tally(insist(sale, buyers)) == {"ok": stock, "sold_out": losers}
    sale.check(sold=stock)
    return set(tally(first_replies))


def wait_for_line(stack, pattern):
    return wait_until(lambda: stack.error_log.lines(pattern), f"'{pattern}' in the log")


def assert_logged_once(stack, store):
    wait_for_line(stack, f"{store} is back")
    assert len(stack.error_log.lines(f"{store} is unavailable")) == 1
    assert len(stack.error_log.lines(f"{store} is back")) == 1
