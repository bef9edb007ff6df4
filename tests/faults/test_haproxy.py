"""Two nodes behind the HAProxy configuration that users are given."""

from pathlib import Path

import pytest

from support.buyer import Buyer, crowd
from support.contract import assert_reason, ok
from support.logs import REDIS_OUTAGE, RESYNC
from support.recovery import insist, visitors
from support.sale import tally
from support.wait import wait_until

pytestmark = pytest.mark.xdist_group("haproxy")

CLUSTER_OPTIONS = ["--haproxy"]


@pytest.fixture
def cluster(cluster_servers):
    cluster_servers.redis.start()
    cluster_servers.apache.start()
    wait_until(cluster_servers.through_haproxy().node.is_healthy)
    with cluster_servers.error_log.watched():
        yield cluster_servers


def haproxy_log(cluster):
    return Path(cluster.settings["haproxy_log"]).read_text()


def test_the_log_has_paths_but_no_query_strings(cluster):
    sale, buyer = cluster.through_haproxy().sale(stock=1), Buyer()

    ok(insist(sale, [buyer])[0])

    wait_until(lambda: '"GET /api/v1/seckill"' in haproxy_log(cluster), "the claim to be logged")
    assert buyer.phone[3:] not in haproxy_log(cluster)
    assert sale.salt not in haproxy_log(cluster)
    sale.check(sold=1)


def test_a_sale_survives_the_death_of_a_node(cluster):
    sale = cluster.through_haproxy().sale(stock=250)
    buyers = visitors(sale, 200)

    sale.rush(buyers, midway=cluster.apache_of(cluster.nodes[1]).kill)

    assert tally(insist(sale, buyers)) == {"ok": 200}
    assert set(tally(sale.rush(crowd(30)))) <= {"ok", "queued"}, "a claim met the dead node"
    wait_until(lambda: "nodes/node1 is DOWN" in haproxy_log(cluster), "the check to fail")
    assert tally(insist(sale, crowd(30))) == {"ok": 20, "sold_out": 10}
    sale.check(sold=250)


def test_with_no_healthy_node_haproxy_answers_as_a_node_would(cluster):
    cluster.error_log.expect(REDIS_OUTAGE, RESYNC)
    sale, buyer = cluster.through_haproxy().sale(stock=1), Buyer()
    cluster.redis.kill()
    wait_until(lambda: "no server available" in haproxy_log(cluster), "both checks to fail")

    assert_reason(sale.claim(buyer), "unavailable")

    cluster.redis.start()
    ok(insist(sale, [buyer])[0])
    sale.check(sold=1)
