"""Questions that change nothing, and the comparison of their answers between releases."""

import csv
import io
import json

from support.buyer import Buyer

# These tell of the moment of asking.
PASSING_FIELDS = {"time", "reconcilerStale"}
# No route shows these.
REPAIRS = ("SELECT event_id, action, CONVERT(code USING utf8mb4) AS code, detail"
           " FROM repairs ORDER BY id")


def person(fields):
    buyer = Buyer(fields["phone"])
    buyer.cookies = dict(fields["cookies"])
    return buyer


def ask(stack, route, buyer=None):
    """The status and the content of a GET by this buyer, or else by the operator."""
    reply = (stack.node.get(route, headers=buyer.cookie_header()) if buyer
             else stack.node.admin("GET", route))
    if reply.status != 200:
        content = {"reason": reply.reason}
    elif route.endswith(".csv"):
        content = list(csv.DictReader(io.StringIO(reply.body.decode("utf-8-sig"), newline="")))
    elif route.endswith(".jsonl"):
        content = [json.loads(line) for line in reply.body.splitlines()]
    else:
        content = {name: value for name, value in reply.json.items() if name not in PASSING_FIELDS}
    return {"status": reply.status, "content": content}


def known_part(actual, expected):
    """actual without the fields that expected lacks, since a later release may add some."""
    if isinstance(actual, dict) and isinstance(expected, dict):
        return {name: known_part(actual[name], expected[name])
                for name in expected if name in actual}
    if isinstance(actual, list) and isinstance(expected, list):
        return [*map(known_part, actual, expected), *actual[len(expected):]]
    return actual
