"""The outbox, as the operator sees it."""

from support.contract import ok
from support.wait import wait_until

SMS_OUTAGE = "The SMS gateway is unavailable"
WEBHOOK_OUTAGE = "The shop's webhook is unavailable"


def outbox(stack):
    return ok(stack.node.admin("GET", "/admin/outbox"))


def outbox_check(stack):
    checks = ok(stack.node.admin("GET", "/admin/check"))["checks"]
    return next(check for check in checks if check["name"] == "outbox")


def retry_outbox(stack):
    return ok(stack.node.admin("POST", "/admin/outbox/retry"))["retried"]


def wait_for_delivery(stack):
    """A message is written before its win is shown, so after this none is still to come."""
    def no_pending_message():
        now = outbox(stack)
        return now["sms"]["pending"] == now["webhook"]["pending"] == 0

    wait_until(no_pending_message, timeout_s=60)


def messages_of(stack, order_id):
    [order] = ok(stack.node.admin("GET", "/admin/orders", order=order_id))["orders"]
    return order["messages"]


def secret_file(folder, secret):
    path = folder / "secret"
    path.write_text(secret + "\n")
    path.chmod(0o600)
    return path


def assert_not_logged(stack, *private_texts):
    """In the error log or in the access log."""
    access_log = stack.node.config.with_name("access.log").read_text()
    logs = "\n".join([*stack.error_log.lines(), access_log])
    assert [text for text in private_texts if text in logs] == []
