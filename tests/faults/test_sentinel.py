"""Redis fails over under real sentinels: the sale follows, with the same winners."""

import json
from contextlib import contextmanager

import pytest

from support.buyer import crowd
from support.contract import ok
from support.logs import REDIS_OUTAGE, RESYNC
from support.recovery import insist, visitors
from support.sale import tally
from support.wait import wait_until

pytestmark = pytest.mark.xdist_group("sentinel")

CLUSTER_OPTIONS = ["--sentinel"]


@pytest.fixture
def cluster(cluster_servers):
    cluster_servers.restore_replication()
    cluster_servers.wait_until_healthy()
    with cluster_servers.error_log.watched():
        cluster_servers.error_log.expect(REDIS_OUTAGE, RESYNC)
        yield cluster_servers


def wait_for_replica(cluster):
    offset = cluster.redis.client.info("replication")["master_repl_offset"]
    wait_until(lambda: cluster.replica.client.info("replication")["slave_repl_offset"] >= offset,
               "the replica to have everything")


def assert_reconciler_agrees(cluster, sale):
    run = cluster.reconciler("--event", str(sale.id), "--full", "--dry-run")
    assert (run.returncode, run.stdout, run.stderr) == (0, "", "")


@contextmanager
def misinformed_first_sentinel(cluster):
    """It names a dead server and hears no better, as if it had been cut off in a failover."""
    sentinel, config = cluster.sentinels[0], cluster.folder / "sentinel0" / "sentinel.conf"
    sentinel.stop()
    truth = config.read_text()
    config.write_text(f"bind 127.0.0.1\nport {sentinel.port}\nsentinel monitor "
                      f"{sentinel.primary_name} 127.0.0.1 {cluster.replica.port} 2\n"
                      "user default on nopass ~* &* +@all -publish\n")
    cluster.replica.kill()
    sentinel.start()
    try:
        yield
    finally:
        sentinel.stop()
        config.write_text(truth)
        sentinel.start()


def test_a_sale_survives_the_death_of_the_primary(cluster):
    sale = cluster.sale(stock=150)
    buyers = visitors(sale, 200)

    sale.rush(buyers, midway=cluster.redis.kill)
    cluster.wait_for_promotion()

    assert tally(insist(sale, buyers)) == {"ok": 150, "sold_out": 50}
    sale.check(sold=150)
    assert_reconciler_agrees(cluster, sale)


def test_a_sale_follows_a_planned_failover(cluster):
    sale = cluster.sale(stock=300)
    early, late = visitors(sale, 200), visitors(sale, 150)

    sale.rush(early, midway=lambda: wait_until(cluster.sentinels[0].begin_failover))
    # The old primary still takes claims, which its successor never hears of.
    sale.rush(late[:50], at_once=1)
    cluster.wait_for_promotion()

    assert tally(insist(sale, early + late)) == {"ok": 300, "sold_out": 50}
    sale.check(sold=300)
    assert_reconciler_agrees(cluster, sale)


def test_a_promoted_replica_that_lacks_claims_reissues_no_code(cluster):
    sale, winners = cluster.sale(stock=10), crowd(6)
    wins = [ok(reply) for reply in insist(sale, winners[:3])]
    wait_for_replica(cluster)
    # A password that the primary does not know keeps the replica from reconnecting.
    cluster.replica.client.config_set("masterauth", "wrong")
    cluster.replica.client.config_set("masteruser", "nobody")
    cluster.redis.client.execute_command("CLIENT", "KILL", "TYPE", "replica")
    wins += [ok(reply) for reply in insist(sale, winners[3:])]
    assert cluster.replica.client.get(f"count:{sale.id}") == "3"

    cluster.redis.kill()
    cluster.replica.client.config_set("masteruser", "")
    cluster.replica.client.config_set("masterauth", "")
    cluster.wait_for_promotion()

    assert tally(insist(sale, crowd(10))) == {"ok": 4, "sold_out": 6}
    assert [ok(reply) for reply in insist(sale, winners)] == wins
    sale.check(sold=10)


def test_a_dead_first_sentinel_is_passed_over(cluster):
    sale = cluster.sale(stock=5)
    cluster.sentinels[0].kill()
    try:
        cluster.apache.restart()

        assert tally(insist(sale, crowd(8))) == {"ok": 5, "sold_out": 3}
        sale.check(sold=5)
        assert_reconciler_agrees(cluster, sale)
    finally:
        cluster.sentinels[0].start()


def test_the_reconciler_rebuilds_a_new_primary_without_apache(cluster):
    sale = cluster.sale(stock=10)
    insist(sale, crowd(6))
    cluster.apache.stop()
    try:
        cluster.fail_over()
        cluster.redis.flush()

        run = cluster.reconciler("--event", str(sale.id), "--json")

        assert run.returncode == 0, run.stderr
        assert json.loads(run.stdout)["events"][0]["rebuilt"]
        assert cluster.redis.client.get(f"count:{sale.id}") == "6"
    finally:
        cluster.apache.start()
    assert tally(insist(sale, crowd(6))) == {"ok": 4, "sold_out": 2}
    sale.check(sold=10)


def test_a_sentinel_that_names_the_wrong_server_is_passed_over(cluster):
    sale = cluster.sale(stock=5)

    with misinformed_first_sentinel(cluster):
        assert_reconciler_agrees(cluster, sale)
        cluster.apache.restart()

        assert tally(insist(sale, crowd(8))) == {"ok": 5, "sold_out": 3}
        sale.check(sold=5)
