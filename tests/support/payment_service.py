"""A payment service's notices, signed as Standard Webhooks says."""

import base64
import hmac
import json
import secrets
import time

from support.client import JSON


def signed_headers(secret, body, age_s=0):
    notice_id, timestamp = f"msg_{secrets.token_hex(8)}", str(int(time.time()) - age_s)
    mac = hmac.digest(base64.b64decode(secret.removeprefix("whsec_")),
                      f"{notice_id}.{timestamp}.".encode() + body, "sha256")
    return {"Content-Type": JSON, "webhook-id": notice_id, "webhook-timestamp": timestamp,
            "webhook-signature": "v1," + base64.b64encode(mac).decode()}


def notice_request(stack, fields, node=0, age_s=0):
    body = json.dumps(fields).encode()
    headers = signed_headers(stack.settings["payment_secret"], body, age_s)
    return stack.nodes[node].request("POST", "/payments", headers=headers, body=body)
