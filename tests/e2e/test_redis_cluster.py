"""Redis Cluster is not supported: both programs say so, and write nothing to it."""

import re

from support.buyer import Buyer
from support.clustered_redis import clustered_redis
from support.contract import assert_reason, ok
from support.logs import REDIS_OUTAGE
from support.reconciler import run_with_config
from support.recovery import wait_for_line

CAUSE = "Redis Cluster is not supported; use a server with cluster-enabled no"


def test_a_server_in_cluster_mode_is_refused_by_name(scratch_stack, tmp_path):
    stack, winner = scratch_stack, Buyer()
    stack.error_log.expect(f"{REDIS_OUTAGE}.*{CAUSE}")
    sale = stack.sale(stock=2)
    win = ok(sale.claim(winner))

    with clustered_redis(tmp_path) as (address, cluster):
        stack.apache.restart(f"SeckillRedis {address}", wait=False)
        config = tmp_path / "reconciler.conf"
        usual = (stack.folder / "reconciler.conf").read_text()
        config.write_text(re.sub(r"(?m)^redis = .*", f"redis = {address}", usual))

        wait_for_line(stack, f"{address}: {CAUSE}")
        for reply in [stack.node.get("/health"), sale.claim(Buyer()), sale.claim(winner)]:
            assert_reason(reply, "unavailable")
        done = run_with_config(stack, config)
        assert (done.returncode, done.stdout) == (2, "")
        assert f"{address}: {CAUSE}" in done.stderr
        assert cluster.dbsize() == 0
        stack.apache.restart()

    assert ok(sale.claim(winner)) == win
    ok(sale.claim(Buyer()))
    sale.check(sold=2)
