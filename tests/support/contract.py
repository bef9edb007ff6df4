"""What a test expects of a reply."""

from support.openapi import RESPONSE_OF_STATUS, reasons_of

STATUS_OF_REASON = {reason: status for status, response in RESPONSE_OF_STATUS.items()
                    for reason in reasons_of(response)}


def ok(reply):
    """The fields of a reply that must have succeeded."""
    assert reply.status == 200, reply
    return reply.json


def assert_reason(reply, reason, naming=""):
    """The reply has this reason, with its status and shape, and a message that names the cause."""
    assert (reply.status, reply.reason) == (STATUS_OF_REASON[reason], reason), reply
    assert reply["code"] == 1
    assert reply["msg"] and naming in reply["msg"]
    assert "coupon" not in reply.json
