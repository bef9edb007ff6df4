"""What an operator does for one buyer."""

from support.contract import ok


def find_orders(stack, **key):
    return ok(stack.node.admin("GET", "/admin/orders", **key))["orders"]


def cancel(stack, order_id, **params):
    return stack.node.admin("POST", f"/admin/orders/{order_id}/cancel", **params)


def resend(stack, order_id, **params):
    return stack.node.admin("POST", f"/admin/orders/{order_id}/resend", **params)


def erase(stack, phone):
    return stack.node.admin("POST", "/admin/erase", phone=phone)
