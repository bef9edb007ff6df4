"""Judging webhooks with the standard's own library."""

import base64
import json
import subprocess
from pathlib import Path

SECRET = "whsec_" + base64.b64encode(bytes(range(200, 232))).decode()


def verdicts(requests, secret=SECRET):
    """For each, {"payload": ...} or {"error": ...}."""
    given = {"secret": secret, "requests": [{"body": each.body.decode(), "headers": each.headers}
                                            for each in requests]}
    done = subprocess.run(["node", Path(__file__).with_name("verify_webhooks.mjs")], text=True,
                          input=json.dumps(given), capture_output=True, timeout=60)
    assert done.returncode == 0, f"has `make setup` run?\n{done.stderr}"
    return json.loads(done.stdout)


def verified_payloads(requests):
    results = verdicts(requests)
    assert [each["error"] for each in results if "error" in each] == []
    return [each["payload"] for each in results]
