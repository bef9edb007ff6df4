"""Nodes behind HAProxy restart one at a time in a rush, around a migration.

One build plays both releases. A node checks the schema's version as it connects, so once the last
migration is struck from the record, a running node acts as an old one and a restarted one as a new.
"""

import secrets
from concurrent.futures import ThreadPoolExecutor

import pytest

from support.buyer import TOKEN_COOKIE, crowd
from support.cluster import Cluster
from support.contract import ok
from support.logs import MYSQL_OUTAGE
from support.reconciler import assert_silent
from support.recovery import UNDECIDED, insist
from support.sale import tally
from support.wait import wait_until

STOCK = 20_000  # more than the rush can take
WAVE = 8


@pytest.fixture
def cluster():
    with Cluster.started("--haproxy") as servers, servers.error_log.watched():
        wait_until(servers.through_haproxy().node.is_healthy)
        yield servers


class Rush:
    def __init__(self, sale):
        self.buyers = []
        self.replies = []
        self._sale = sale

    def during(self, action):
        """New buyers keep coming until action returns."""
        with ThreadPoolExecutor() as background:
            acting = background.submit(action)
            wait_until(lambda: self._send_wave() or acting.done(), action.__name__, timeout_s=120)
            acting.result()

    def wait_for(self, reason):
        seen = len(self.replies)
        wait_until(lambda: reason in tally(self.replies[seen:]), f"a buyer to be told {reason}")

    def _send_wave(self):
        wave = crowd(WAVE)
        for buyer in wave:
            buyer.cookies[TOKEN_COOKIE] = secrets.token_hex(16)  # /event may meet a stopping node
        self.buyers += wave
        self.replies += self._sale.rush(wave)


def test_a_rolling_upgrade_with_a_migration_breaks_no_promise(cluster):
    cluster.error_log.expect(MYSQL_OUTAGE)
    sale = cluster.through_haproxy().sale(stock=STOCK)
    rush = Rush(sale)

    def restart(node):
        cluster.apache_of(node).stop()
        cluster.apache_of(node).start(wait=False)
        wait_until(lambda: node.get("/health").status == 200, "the node to take claims")
        assert ok(node.get("/health"))["mysql"] is False

    def the_upgrade():
        cluster.mysql.query("DELETE FROM schema_migrations ORDER BY version DESC LIMIT 1")
        restart(cluster.nodes[0])
        rush.wait_for("ok")
        restart(cluster.nodes[1])
        rush.wait_for("queued")
        migration = cluster.reconciler("migrate")
        assert migration.returncode == 0 and "Applied" in migration.stdout, migration.stderr
        cluster.wait_until_healthy()
        rush.wait_for("ok")

    rush.during(the_upgrade)

    assert set(tally(rush.replies)) <= {"ok", "http_502", *UNDECIDED}
    assert tally(insist(sale, rush.buyers)) == {"ok": len(rush.buyers)}
    sale.check(sold=len(rush.buyers))
    assert_silent(cluster, "--full")
