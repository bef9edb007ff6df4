"""seckill-reconciler migrate, against the real MySQL."""

from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from support.stack import REPOSITORY
from support.wait import wait_until

MIGRATIONS = sorted(path.name for path in (REPOSITORY / "sql").glob("*.sql"))
APPLIED = [f"Applied {name}." for name in MIGRATIONS]
UP_TO_DATE = "The schema is at version 6. No migration is missing."
LOCK = "CONCAT('seckill migrate ', DATABASE())"


@pytest.fixture
def stores(scratch_stack):
    """A migrated database that no Apache is using."""
    scratch_stack.apache.stop()
    return scratch_stack


def migrate(stores):
    done = stores.reconciler("migrate")
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout.splitlines()


def schema(stores):
    tables = [name for row in stores.mysql.query("SHOW TABLES") for name in row.values()]
    return {name: stores.mysql.query(f"SHOW CREATE TABLE {name}") for name in tables}


def recorded(stores, table="schema_migrations"):
    return [row["name"] for row in stores.mysql.query(f"SELECT name FROM {table} ORDER BY name")]


def waits_for_lock(stores, seconds=0):
    """How many connections have waited this long for the migration lock."""
    return len(stores.mysql.query(
        "SELECT id FROM information_schema.processlist WHERE state = 'User lock' AND time >= %s",
        seconds))


def test_each_migration_is_applied_once_and_in_order(stores):
    stores.mysql.drop_tables()
    assert migrate(stores) == [*APPLIED, UP_TO_DATE]
    assert migrate(stores) == [UP_TO_DATE]
    assert recorded(stores) == MIGRATIONS[:6]
    assert recorded(stores, "schema_additions") == MIGRATIONS[6:]


def test_an_addition_is_applied_although_a_later_one_is_recorded(stores):
    stores.mysql.query("UPDATE schema_additions SET number = 999 WHERE number = 7")
    refused = stores.reconciler()
    assert refused.returncode == 2
    assert f"lacks {MIGRATIONS[6]}" in refused.stderr and "migrate" in refused.stderr

    assert migrate(stores) == [APPLIED[6], UP_TO_DATE]
    assert stores.reconciler().returncode == 0


def test_every_migration_can_be_run_again(stores):
    complete = schema(stores)
    stores.mysql.query("DELETE FROM schema_migrations")
    stores.mysql.query("DELETE FROM schema_additions")
    assert migrate(stores) == [*APPLIED, UP_TO_DATE]
    assert schema(stores) == complete


def test_a_migration_that_stopped_half_way_is_resumed(stores):
    complete = schema(stores)
    stores.mysql.drop_tables()
    stores.mysql.query("CREATE TABLE serials (in_the_way INT)")  # orders cannot refer to it

    failed = stores.reconciler("migrate")
    assert failed.returncode == 2
    assert f"{MIGRATIONS[0]} stopped at statement" in failed.stderr
    assert "events" in schema(stores) and recorded(stores) == []

    stores.mysql.query("DROP TABLE serials")
    assert migrate(stores) == [*APPLIED, UP_TO_DATE]
    assert schema(stores) == complete


def test_migrations_started_together_take_turns(stores):
    stores.mysql.drop_tables()
    with ThreadPoolExecutor(3) as threads, stores.mysql.connect() as holder:
        holder.cursor().execute(f"DO GET_LOCK({LOCK}, 0)")
        runs = [threads.submit(migrate, stores) for _ in range(3)]
        wait_until(lambda: waits_for_lock(stores) == 3, "all three to wait")
    assert sorted(run.result() for run in runs) == [
        [*APPLIED, UP_TO_DATE], [UP_TO_DATE], [UP_TO_DATE]]


def test_a_migration_may_outlast_the_time_out(stores, tmp_path):
    config = tmp_path / "impatient.conf"
    config.write_text(Path(stores.settings["reconciler"][-1]).read_text() + "mysql_timeout = 1s\n")
    with ThreadPoolExecutor(1) as threads, stores.mysql.connect() as holder:
        holder.cursor().execute(f"DO GET_LOCK({LOCK}, 0)")
        run = threads.submit(stores.reconciler, "--config", config, "migrate")
        wait_until(lambda: waits_for_lock(stores, seconds=2), "the time-out to pass")
    assert (run.result().returncode, run.result().stdout) == (0, UP_TO_DATE + "\n")


def test_a_newer_schema_is_refused_with_what_to_do(stores):
    stores.mysql.query("INSERT INTO schema_migrations (version, name) VALUES (999, 'future')")
    refused = stores.reconciler("migrate")
    assert refused.returncode == 2
    assert "version 999, newer" in refused.stderr and "Upgrade" in refused.stderr
