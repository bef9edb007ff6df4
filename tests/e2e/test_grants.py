"""The installation guide's MySQL grants are enough, and none of them can go."""

import pytest

from support.install_guide import grants_of
from support.reconciler import run_with_config

DATABASE = "granted"
ACCOUNT = "granted@'127.0.0.1'"
GRANTS_OF_1_0_0 = {"seckill": {"SELECT", "INSERT", "UPDATE", "DELETE"},
                   "seckill_migrate": {"SELECT", "INSERT", "CREATE", "ALTER", "REFERENCES"}}


class Trial:
    """A database of its own beside the stack's, whose Redis it shares."""

    def __init__(self, stack, folder):
        settings = stack.settings
        self.admin = stack.mysql.connect_as_admin()
        self._stack, self._config = stack, folder / "reconciler.conf"
        self._config.write_text(
            f"redis = 127.0.0.1:{settings['redis_port']}\nmysql_host = 127.0.0.1\n"
            f"mysql_port = {settings['mysql_port']}\nmysql_database = {DATABASE}\n"
            "mysql_user = granted\nmysql_password = granted\n")

    def empty(self):
        self.admin.query(f"DROP DATABASE IF EXISTS {DATABASE}")
        self.admin.query(f"CREATE DATABASE {DATABASE}")

    def works(self, grants, *command):
        self.admin.query(f"DROP USER IF EXISTS {ACCOUNT}")
        self.admin.query(f"CREATE USER {ACCOUNT} IDENTIFIED BY 'granted'")
        self.admin.query(f"GRANT {', '.join(grants)} ON {DATABASE}.* TO {ACCOUNT}")
        done = run_with_config(self._stack, self._config, *command)
        assert done.returncode == 0 or "MySQL error 1142" in done.stderr, done.stderr
        return done.returncode == 0


@pytest.fixture
def trial(scratch_stack, tmp_path):
    scratch_stack.apache.stop()
    trial = Trial(scratch_stack, tmp_path)
    with trial.admin:
        yield trial


def test_migrating_needs_exactly_its_grants(trial):
    def migrates(grants):
        trial.empty()
        return trial.works(grants, "migrate")

    grants = set(grants_of("seckill_migrate"))
    is_mariadb = "MariaDB" in trial.admin.get_server_info()

    assert migrates(grants)
    spare = {grant for grant in grants if migrates(grants - {grant})}
    assert spare == ({"REFERENCES"} if is_mariadb else set())


def test_daily_work_needs_exactly_its_grants(trial):
    grants = set(grants_of("seckill"))
    trial.empty()
    assert trial.works(["ALL"], "migrate")
    trial.admin.select_db(DATABASE)
    trial.admin.query("INSERT INTO messages (channel, claim_id, order_state, created_at_ms, state)"
                      " VALUES ('sms', '', '', 1, 'sent')")
    trial.admin.query("INSERT INTO repairs (event_id, at_ms, action, code, detail)"
                      " VALUES (1, 1, 'rebuilt', '', '')")

    assert trial.works(grants)
    assert trial.admin.query("SELECT id FROM messages UNION SELECT id FROM repairs") == 0, "pruned"
    assert [grant for grant in grants if trial.works(grants - {grant})] == []


def test_an_upgrade_needs_no_further_grant():
    for account, granted in GRANTS_OF_1_0_0.items():
        assert set(grants_of(account)) <= granted
