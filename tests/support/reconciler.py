"""Running the reconciler on a sale, and reading what it reports and records."""

import json
import subprocess

from support.buyer import crowd
from support.logs import MYSQL_OUTAGE, RESYNC

ACTIONS = ("adopted", "completed", "refunded", "restored", "conflicts")


def halted_sale(stack, stock=6, sold=3):
    """A sale whose Apache has stopped, so that nothing else repairs it, and its winners by code."""
    stack.error_log.expect(RESYNC)
    sale, buyers = stack.sale(stock=stock), crowd(sold)
    winners = {reply["coupon"]: buyer for buyer, reply in zip(buyers, sale.rush(buyers))}
    stack.apache.stop()
    return sale, winners


def strand_claims(sale, buyers):
    """Kills Apache while these buyers' claims are queued and not yet in MySQL."""
    sale.stack.error_log.expect(MYSQL_OUTAGE, RESYNC)
    with sale.stack.mysql.connect() as holder:
        holder.cursor().execute("LOCK TABLES orders READ")
        assert {reply.reason for reply in sale.rush(buyers)} == {"queued"}
        sale.stack.apache.kill()


def run_with_config(stack, config, *options):
    return subprocess.run([stack.settings["reconciler"][0], "--config", config, *options],
                          text=True, capture_output=True, timeout=120)


def reconcile(sale, *options, status=0):
    """The sale's entry in the JSON report."""
    done = sale.stack.reconciler("--json", *options)
    assert (done.returncode, done.stderr) == (status, ""), done.stdout
    [event] = [each for each in json.loads(done.stdout)["events"] if each["id"] == sale.id]
    return event


def actions(event):
    """The counts of a report that are not zero, and whether it tells of a rebuild."""
    counts = {name: event[name] for name in ACTIONS if event[name]}
    return counts | ({"rebuilt": True} if "rebuilt" in event else {})


def assert_silent(stack, *options):
    done = stack.reconciler(*options)
    assert (done.returncode, done.stdout, done.stderr) == (0, "", "")


def contents_of_stores(stack):
    tables = [name for row in stack.mysql.query("SHOW TABLES") for name in row.values()]
    return (stack.redis.client.execute_command("DEBUG", "DIGEST"),
            stack.mysql.query(f"CHECKSUM TABLE {', '.join(tables)}"))


def rehearse_and_repair(sale, *options):
    """A dry run changes nothing and predicts the real one, after which every unit agrees."""
    before = contents_of_stores(sale.stack)
    predicted = actions(reconcile(sale, "--dry-run", *options, status=1))
    assert contents_of_stores(sale.stack) == before
    assert actions(reconcile(sale, *options)) == predicted
    assert_silent(sale.stack, "--full")
    return predicted


def repairs(sale):
    rows = sale.stack.mysql.query("SELECT * FROM repairs WHERE event_id = %s ORDER BY id", sale.id)
    return [(row["action"], row["code"].decode()) for row in rows]
