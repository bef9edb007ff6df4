"""Buyers with accounts, and the users of an old shop."""

import hashlib
import json
from urllib.parse import urlencode

from support.buyer import Buyer
from support.client import FORM, send
from support.contract import ok

LOGIN_COOKIE = "token"
LOGIN_LIFETIME_MS = 48 * 3600 * 1000
PASSWORD = "correct horse 电池"
FIXED_SALT = "1a2b3c4d"


def form_request(node, buyer, route, headers=None, **fields):
    headers = buyer.cookie_header() | {"Content-Type": FORM} | (headers or {})
    return node.request("POST", route, headers=headers, body=urlencode(fields).encode())


def post(node, buyer, route, **options):
    reply = send(form_request(node, buyer, route, **options))
    buyer.keep_cookies(reply)
    return reply


def register(node, buyer, password=PASSWORD, **options):
    return post(node, buyer, "/register", phone=buyer.phone, password=password, **options)


def log_in(node, buyer, password=PASSWORD, **options):
    return post(node, buyer, "/login", phone=buyer.phone, password=password, **options)


def me(node, buyer):
    return node.get("/me", headers=buyer.cookie_header())


def member(node):
    """A new buyer, registered and logged in."""
    buyer = Buyer()
    ok(register(node, buyer))
    return buyer


def with_stolen_cookies(buyer):
    thief = Buyer()
    thief.cookies = dict(buyer.cookies)
    return thief


def salted_md5(text, salt, salting="picked"):
    joined = {"picked": salt[0] + salt[2] + text + salt[5] + salt[4],
              "prefix": salt + text, "suffix": text + salt}[salting]
    return hashlib.md5(joined.encode()).hexdigest()


def legacy_user(buyer, password=PASSWORD, fixed_salt=FIXED_SALT, salting="picked"):
    salt = "s'" + buyer.phone[:-7:-1]
    inner = salted_md5(password, fixed_salt, salting)
    return {"phone": buyer.phone, "hash": salted_md5(inner, salt, salting), "salt": salt}


def import_users(node, users, **params):
    body = "\n".join(json.dumps(user) for user in users)
    return node.admin("POST", "/admin/accounts", body=body.encode(), **params)


def login_lookups(stack, ask):
    """The commands of the script that takes a token's digest and the login's lifetime."""
    with stack.redis.monitored() as commands:
        ask()
    return [command for command in commands if command.rstrip().endswith(f'"{LOGIN_LIFETIME_MS}"')]
