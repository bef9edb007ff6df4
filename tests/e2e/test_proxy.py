"""Behind proxies: one that caches all it may, and one that names the real client."""

import http.client
from contextlib import closing
from dataclasses import replace
from urllib.parse import urlsplit

import pytest

from localstack.apache import MODULE_FOLDER
from localstack.ports import LOOPBACK, allocate_port
from localstack.site import STATIC_FILE
from support.buyer import Buyer
from support.contract import assert_reason, ok
from support.sale import now_ms
from support.wait import wait_until

TRUSTED_PROXY, STRANGER = "127.0.0.2", "127.0.0.3"


def load(*modules):
    return [f"LoadModule {name}_module {MODULE_FOLDER}/mod_{name}.so" for name in modules]


@pytest.fixture
def cache(scratch_stack):
    """mod_cache in front of the node. Like a CDN, it keeps whatever does not say otherwise."""
    node, address = scratch_stack.node, f"{LOOPBACK}:{allocate_port()}"
    scratch_stack.apache.restart(
        *load("proxy", "proxy_http", "cache", "cache_socache", "socache_shmcb"),
        "Header setifempty Cache-Control max-age=600",
        f"Listen {address}", f"<VirtualHost {address}>", "SeckillEngine Off",
        f"ProxyPass / {node.url}/ disablereuse=On", "CacheSocache shmcb", "CacheEnable socache /",
        "CacheStoreExpired On", "CacheHeader On", "</VirtualHost>")
    proxy = replace(node, url=f"http://{address}")
    wait_until(lambda: proxy.get_page(f"/{STATIC_FILE}").headers["X-Cache"].startswith("HIT"),
               "the proxy to cache")
    return proxy


def visit(cache, buyer, route, **params):
    reply = cache.get(route, headers=buyer.cookie_header(), **params)
    buyer.keep_cookies(reply)
    return reply


def test_buyers_behind_one_cache_get_their_own_answers(scratch_stack, cache):
    sale, guarded = scratch_stack.sale(stock=2), scratch_stack.sale(stock=1, guard="captcha")
    first = Buyer()
    second = first.in_another_browser()
    same_url = {"id": sale.id, "phone": first.phone, "salt": sale.salt}

    for buyer in (first, second):
        ok(visit(cache, buyer, "/event", id=sale.id))
    win = ok(visit(cache, first, "/seckill", **same_url))

    assert first.token and second.token and first.token != second.token
    assert_reason(visit(cache, second, "/seckill", **same_url), "already_won")
    assert ok(visit(cache, first, "/result", **same_url)) == win
    assert_reason(visit(cache, second, "/result", **same_url), "already_won")
    assert ok(visit(cache, first, "/coupon", **same_url))["coupon"] == win["coupon"]
    assert "coupon" not in ok(visit(cache, second, "/coupon", **same_url))
    assert len({visit(cache, buyer, "/captcha", id=guarded.id, phone=first.phone).body
                for buyer in (first, second)}) == 2


def test_a_poll_through_a_cache_sees_the_start(scratch_stack, cache):
    ok(scratch_stack.node.admin("POST", "/admin/goods", id=1, name="Tea"))
    sale = scratch_stack.sale(stock=1, goods=1, effectOn=now_ms() + 60_000)

    def states():
        return {cache.get("/event", id=sale.id)["state"],
                cache.get("/events")["events"][0]["state"],
                cache.get("/goods/1")["events"][0]["state"]}

    assert states() == {"scheduled"}
    assert cache.get("/goods/1").headers["X-Cache"].startswith("REVALIDATE")

    ok(sale.set(effectOn=now_ms() + 300))
    sale.wait_for_state("open")

    assert states() == {"open"}


def statuses(node, source, *clients):
    """One request from the address source for each client that it claims to forward."""
    def status(client):
        with closing(http.client.HTTPConnection(urlsplit(node.url).netloc, timeout=30,
                                                source_address=(source, 0))) as connection:
            connection.request("GET", "/api/v1/goods", headers={"X-Forwarded-For": client})
            return connection.getresponse().status

    return [status(client) for client in clients]


def test_limits_follow_the_client_that_a_trusted_proxy_names(scratch_stack):
    node = scratch_stack.node
    scratch_stack.apache.restart(*load("remoteip"), "RemoteIPHeader X-Forwarded-For",
                                 f"RemoteIPInternalProxy {TRUSTED_PROXY}",
                                 "SeckillRateLimit address 2/24h")

    assert statuses(node, STRANGER, "192.0.2.1", "192.0.2.2", "192.0.2.3") == [200, 200, 429]
    assert statuses(node, TRUSTED_PROXY, "192.0.2.1", "192.0.2.1", "192.0.2.1",
                    "192.0.2.2") == [200, 200, 429, 200]
    assert statuses(node, TRUSTED_PROXY, "192.0.2.9, 192.0.2.1", "::ffff:192.0.2.1") == [429, 429]
    assert statuses(node, TRUSTED_PROXY, "2001:db8:0:1::1", "2001:db8:0:1::2", "2001:db8:0:1:f::3",
                    "2001:db8:0:2::1") == [200, 200, 429, 200]
