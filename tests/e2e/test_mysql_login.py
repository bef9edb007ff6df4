"""Logging in to a MySQL that has just started.

MySQL 8.4's caching_sha2_password then has an empty cache, and wants the password itself: by RSA
over TCP, and as it is over a socket. Any login fills the cache, so each program must come first.
"""

import pytest

from support.buyer import Buyer
from support.contract import assert_reason, ok
from support.logs import MYSQL_OUTAGE
from support.reconciler import run_with_config
from support.recovery import poll_result


@pytest.mark.parametrize("way", ["host=127.0.0.1 port={mysql_port}", "sock={mysql_socket}"],
                         ids=["tcp", "socket"])
def test_the_module_is_the_first_to_log_in(scratch_stack, way):
    stack, buyer = scratch_stack, Buyer()
    stack.error_log.expect(MYSQL_OUTAGE)
    directive = f'DBDParams "{way} dbname={{database}} user={{mysql_user}} pass={{mysql_password}}"'
    stack.apache.restart(directive.format(**stack.settings))
    sale = stack.sale(stock=1)
    stack.mysql.stop()
    assert_reason(sale.claim(buyer), "queued")

    stack.mysql.start()

    ok(poll_result(sale, buyer))
    sale.check(sold=1)


@pytest.mark.parametrize("way", ["mysql_host = 127.0.0.1\nmysql_port = {mysql_port}",
                                 "mysql_socket = {mysql_socket}"], ids=["tcp", "socket"])
def test_the_reconciler_is_the_first_to_log_in(scratch_stack, tmp_path, way):
    stack, config = scratch_stack, tmp_path / "reconciler.conf"
    lines = [way, "mysql_user = {mysql_user}", "mysql_password = {mysql_password}",
             "redis = 127.0.0.1:{redis_port}"]
    config.write_text("\n".join(lines).format(**stack.settings))
    stack.apache.stop()
    stack.mysql.stop()
    stack.mysql.start()

    done = run_with_config(stack, config)

    assert (done.returncode, done.stderr) == (0, "")
