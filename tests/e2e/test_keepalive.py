"""A buyer's idle connection outlives a moment in which every worker is busy."""

import http.client
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from urllib.parse import urlsplit

import pytest

from support.buyer import crowd
from support.client import TIMEOUT_S
from support.sale import tally
from support.wait import wait_until

WORKERS = 4
IDLE_CONNECTIONS = 12
ONE_SMALL_CHILD = ["ServerLimit 2", "StartServers 1", "MinSpareThreads 1", "SeckillCommitWait 20s",
                   f"ThreadsPerChild {WORKERS}", f"MaxRequestWorkers {WORKERS}"]


def idle_connection(node, target="/api/v1/health"):
    connection = http.client.HTTPConnection(urlsplit(node.url).netloc, timeout=TIMEOUT_S)
    connection.request("GET", target)
    connection.auto_open = False
    connection.getresponse().read()
    return connection


def status_of_next_reply(connection):
    try:
        return connection.getresponse().status
    except ConnectionError:
        return "closed"


@pytest.mark.parametrize("target, hold, failures", [
    ("/api/v1/health", "On", set()), ("/", "On", set()), ("/api/v1/health", "Off", {"closed"})])
def test_requests_on_idle_connections_wait_for_a_worker(scratch_stack, target, hold, failures):
    stack = scratch_stack
    stack.error_log.expect("MaxRequestWorkers")
    stack.apache.restart(*ONE_SMALL_CHILD, f"SeckillHoldConnections {hold}")
    sale = stack.sale(stock=WORKERS)

    with ThreadPoolExecutor() as background, ExitStack() as open_connections:
        idle = [open_connections.enter_context(closing(idle_connection(stack.node, target)))
                for _ in range(IDLE_CONNECTIONS)]
        with stack.mysql.orders_locked():
            rush = background.submit(sale.rush, crowd(WORKERS))
            wait_until(lambda: stack.redis.client.get(f"count:{sale.id}") == str(WORKERS),
                       "every worker to hold a claim")
            for connection in idle:
                connection.request("GET", f"/api/v1/event?id={sale.id}")

        statuses = {status_of_next_reply(connection) for connection in idle}
        assert statuses - {200} == failures
        assert tally(rush.result()) == {"ok": WORKERS}


def test_an_idle_connection_is_closed_after_the_timeout(scratch_stack):
    scratch_stack.apache.restart("Timeout 1")

    with closing(idle_connection(scratch_stack.node)) as connection:
        assert connection.sock.recv(1) == b""


def test_an_old_child_answers_its_idle_connection_once_more_and_ends(scratch_stack):
    node = scratch_stack.node
    old_children = set(node.child_pids())

    with closing(idle_connection(node)) as connection:
        scratch_stack.apache.reload()
        wait_until(lambda: len(old_children & set(node.child_pids())) == 1,
                   "the children without a connection to end")
        connection.request("GET", "/api/v1/health")
        reply = connection.getresponse()

        assert (reply.status, reply.headers["Connection"]) == (200, "close")
    wait_until(lambda: old_children.isdisjoint(node.child_pids()), "the last old child to end")


def test_pipelined_requests_all_get_their_replies(stack):
    address = urlsplit(stack.node.url)
    request = b"GET /api/v1/health HTTP/1.1\r\nHost: shop\r\n\r\n"
    last = request.replace(b"\r\n\r\n", b"\r\nConnection: close\r\n\r\n")

    with socket.create_connection((address.hostname, address.port), TIMEOUT_S) as connection:
        connection.sendall(request * 20 + last)

        assert connection.makefile("rb").read().count(b"HTTP/1.1 200 OK") == 21
