"""Which Redis and MySQL servers a stack runs: Debian's, unless the environment names others."""

import os
import shutil

from .system import StackError, find_program, run

REDIS_VARIABLE = "SECKILL_REDIS_SERVER"
MYSQL_VARIABLE = "SECKILL_MYSQL_SERVER"


def find_redis_server() -> str:
    return _find_server(REDIS_VARIABLE, "redis-server")


def find_mysql_server() -> str:
    return _find_server(MYSQL_VARIABLE, "mariadbd")


def is_mariadb(server: str) -> bool:
    """The name does not tell: MariaDB installs itself as mysqld too."""
    return "MariaDB" in run([server, "--no-defaults", "--version"])


def _find_server(variable: str, default: str) -> str:
    name = os.environ.get(variable)
    if not name:
        return find_program(default)
    path = shutil.which(name)
    if path is None:
        raise StackError(f"{variable} names {name}, which is not a program")
    return os.path.abspath(path)
