"""Migrations after 006 only add, so that release 1.0.0 can go on using a migrated database."""

import re
import subprocess
import sys

import pytest

from support.stack import REPOSITORY

LAST_OF_1_0_0 = 6
ADDITIONS = [path for path in sorted((REPOSITORY / "sql").glob("*.sql"))
             if int(path.name[:3]) > LAST_OF_1_0_0]

COMMENT_OR_QUOTED = re.compile(r"--[^\n]*|'(?:\\.|[^'\\])*'|`[^`]*`")
PARENTHESES = re.compile(r"\([^()]*\)")
TAKES_AWAY = re.compile(
    r"\b(DROP|RENAME|MODIFY|CHANGE|CONVERT TO|TRUNCATE|SCHEMA_MIGRATIONS)\b|^(DELETE|REPLACE)\b")
FILLS_ITSELF = re.compile(r"\b(DEFAULT|AUTO_INCREMENT|AS)\b")


def clauses_of(statement):
    while PARENTHESES.search(statement):
        statement = PARENTHESES.sub(" ", statement)
    return statement.split(",")


def breaches(sql):
    """What would break a release that does not know of this migration."""
    for text in COMMENT_OR_QUOTED.sub(" ", sql).upper().split(";"):
        statement = " ".join(text.split())
        if TAKES_AWAY.search(statement):
            yield statement
        elif statement.startswith("ALTER"):
            # The older release's INSERT does not name the new column.
            yield from (clause for clause in clauses_of(re.sub(r"ADD( COLUMN)? ?\((.*)\)", r"\2",
                                                               statement))
                        if "NOT NULL" in clause and not FILLS_ITSELF.search(clause))


@pytest.mark.parametrize("migration", ADDITIONS, ids=lambda path: path.name)
def test_a_new_migration_only_adds(migration):
    assert list(breaches(migration.read_text())) == []


@pytest.mark.parametrize("sql", [
    "DROP TABLE goods",
    "alter table orders add a int, drop column phone",
    "RENAME TABLE goods TO items",
    "ALTER TABLE orders MODIFY phone TEXT",
    "ALTER TABLE orders CHANGE phone mobile TEXT",
    "-- Don't keep them.\nDELETE FROM orders",
    "INSERT INTO schema_migrations (version, name) VALUES (7, 'x')",
    "ALTER TABLE orders ADD a INT DEFAULT 0, ADD b DECIMAL(9, 2) NOT\n NULL COMMENT 'no default'",
    "ALTER TABLE orders ADD COLUMN (a INT DEFAULT 0, b INT NOT NULL)",
])
def test_a_breach_is_noticed(sql):
    assert len(list(breaches(sql))) == 1


def test_additions_are_no_breach():
    assert list(breaches("""
        -- Nothing to drop.
        CREATE TABLE t (a INT NOT NULL, FOREIGN KEY (a) REFERENCES u (a) ON DELETE CASCADE);
        ALTER TABLE orders ADD a DECIMAL(9, 2) NOT NULL DEFAULT 0 COMMENT 'may change; or not',
            ADD b TEXT, ADD CHECK (b IS NOT NULL OR a = 0), ADD KEY by_a (a, id);""")) == []


@pytest.mark.parametrize("names, complaint", [
    (["007_a.sql", "007_b.sql"], "007_a.sql has the same number"),
    (["7_a.sql"], "NNN_name.sql"),
])
def test_the_build_refuses_a_migration_that_could_be_skipped(tmp_path, names, complaint):
    for name in names:
        (tmp_path / name).write_text("DO 1;")
    done = subprocess.run([sys.executable, REPOSITORY / "scripts/embed", "sql", tmp_path, tmp_path],
                          text=True, capture_output=True, timeout=60)
    assert done.returncode == 1 and complaint in done.stderr
