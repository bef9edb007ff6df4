"""A buyer's steps in a guarded event."""

import base64
import hashlib

from support.contract import ok


def _call(sale, buyer, method, route, node, **params):
    reply = sale.stack.nodes[node].call(method, route, headers=buyer.cookie_header(),
                                        id=sale.id, phone=buyer.phone, **params)
    buyer.keep_cookies(reply)
    return reply


def ask_captcha(sale, buyer, node=0):
    return _call(sale, buyer, "GET", "/captcha", node)


def ask_path(sale, buyer, captcha=None, node=0):
    return _call(sale, buyer, "POST", "/path", node, captcha=captcha)


def claim_by(path, sale, buyer, node=0):
    return _call(sale, buyer, "POST", f"/seckill/{path}", node)


def _digest(text):
    return base64.urlsafe_b64encode(
        hashlib.blake2b(text.encode(), digest_size=32).digest()[:12]).decode()


def captcha_key(sale, buyer):
    return f"sk:captcha:{sale.id}:" + _digest(f"{_digest(buyer.token)} {buyer.phone}")


def solve_captcha(sale, buyer):
    """Asks for a captcha, and reads its answer from Redis."""
    ok(ask_captcha(sale, buyer))
    return int(sale.stack.redis.client.get(captcha_key(sale, buyer)))


def win_by_path(sale, buyer, captcha=None):
    return ok(claim_by(ok(ask_path(sale, buyer, captcha))["path"], sale, buyer))
