"""Connections to the stack's Redis and MariaDB, and letting both finish their background work."""

from collections.abc import Callable
from typing import Any

import pymysql
import redis

from localstack.stack import Stack
from localstack.system import wait_until

from .processes import MIB
from .results import BenchError

TIMEOUT_S = 300
# Redis rewrites its log once that has doubled, and is at least this large.
REWRITTEN_FROM_BYTES = 64 * MIB
# A log that has gone more of the way there is rewritten before the turn.
MOST_LOG_GROWTH = 0.1
# Neither reaches zero while Apache's threads keep in touch.
MOST_DIRTY_PAGES = 100
MOST_UNPURGED_TRANSACTIONS = 500
# At the usual 200 pages a second, InnoDB takes minutes to write out a million rows.
FLUSH_AT_ONCE = {
    "innodb_io_capacity_max": 20_000,
    "innodb_io_capacity": 20_000,
    "innodb_max_dirty_pages_pct": 0,
}
LOGGED_FROM_US = 1000
MOST_LOGGED_COMMANDS = 1_000_000


def connect_redis(stack: Stack, database: int = 0) -> Any:
    return redis.Redis(
        unix_socket_path=str(stack.redis.socket),
        db=database,
        socket_timeout=TIMEOUT_S,
        decode_responses=True,
        encoding_errors="replace",  # SLOWLOG quotes the winners' fingerprints.
    )


def connect_mysql(stack: Stack) -> Any:
    return pymysql.connect(
        unix_socket=str(stack.mysql.socket),
        user=stack.mysql.admin_user,
        autocommit=True,
        read_timeout=TIMEOUT_S,
        write_timeout=TIMEOUT_S,
    )


def wait_for(condition: Callable[[], bool], goal: str) -> None:
    if not wait_until(condition, TIMEOUT_S):
        raise BenchError(f"waited {TIMEOUT_S} s for {goal}")


class Stores:
    def __init__(self, stack: Stack) -> None:
        self.redis = connect_redis(stack)
        self._mysql = connect_mysql(stack)

    def query(self, statement: str) -> list[Any]:
        with self._mysql.cursor() as cursor:
            cursor.execute(statement)
            return list(cursor.fetchall())

    def statements_served(self) -> int:
        [(_, count)] = self.query("SHOW GLOBAL STATUS LIKE 'Questions'")
        return int(count)

    def watch_redis_commands(self) -> None:
        self.redis.config_set("slowlog-log-slower-than", LOGGED_FROM_US)
        self.redis.config_set("slowlog-max-len", MOST_LOGGED_COMMANDS)
        self.redis.slowlog_reset()

    def longest_redis_command_ms(self) -> float:
        """Since watch_redis_commands. Ends the watch, as the log takes Redis's memory."""
        entries = self.redis.slowlog_get(-1)
        self.redis.config_set("slowlog-log-slower-than", -1)
        self.redis.slowlog_reset()
        return float(max((entry["duration"] for entry in entries), default=0) / 1000)

    def settle(self) -> None:
        """So that a turn pays neither for its set-up nor for the turn before."""
        self._settle_redis()
        self._settle_innodb()

    def _settle_redis(self) -> None:
        def is_quiet() -> bool:
            log = self.redis.info("persistence")
            return not (log["aof_rewrite_in_progress"] or log["aof_rewrite_scheduled"])

        wait_for(is_quiet, "Redis to rewrite its log")
        log = self.redis.info("persistence")
        room = max(log["aof_base_size"], REWRITTEN_FROM_BYTES - log["aof_base_size"])
        if log["aof_current_size"] - log["aof_base_size"] > room * MOST_LOG_GROWTH:
            self.redis.bgrewriteaof()
            wait_for(is_quiet, "Redis to rewrite its log")

    def _settle_innodb(self) -> None:
        def is_quiet() -> bool:
            status = dict(self.query("SHOW GLOBAL STATUS LIKE 'Innodb%'"))
            return (
                int(status["Innodb_buffer_pool_pages_dirty"]) <= MOST_DIRTY_PAGES
                and int(status["Innodb_history_list_length"]) <= MOST_UNPURGED_TRANSACTIONS
            )

        usual = {name: self.query(f"SELECT @@{name}")[0][0] for name in FLUSH_AT_ONCE}
        for name, value in FLUSH_AT_ONCE.items():
            self.query(f"SET GLOBAL {name} = {value}")
        wait_for(is_quiet, "InnoDB to purge and flush")
        for name, value in reversed(usual.items()):
            self.query(f"SET GLOBAL {name} = {value}")
