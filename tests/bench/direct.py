"""The peer that sells straight from MySQL: one order a transaction, with no HTTP."""

import re

from localstack.system import find_program, run

from .comparison import BenchError, Turn
from .rig import Rig

CONNECTIONS = 16
DATABASE = "direct"
SCHEMA = f"""
CREATE DATABASE IF NOT EXISTS {DATABASE};
USE {DATABASE};
CREATE OR REPLACE TABLE goods (id BIGINT PRIMARY KEY, stock BIGINT NOT NULL) ENGINE = InnoDB;
CREATE OR REPLACE TABLE orders (
    id BIGINT AUTO_INCREMENT PRIMARY KEY,
    goods_id BIGINT NOT NULL,
    buyer BIGINT UNSIGNED NOT NULL,
    UNIQUE KEY (goods_id, buyer)
) ENGINE = InnoDB;
"""
TRANSACTION = (
    "BEGIN",
    "INSERT INTO orders (goods_id, buyer) VALUES (1, UUID_SHORT())",
    "UPDATE goods SET stock = stock - 1 WHERE id = 1 AND stock > 0",
    "COMMIT",
)


class DirectSale:
    def __init__(self, rig: Rig) -> None:
        self._rig = rig
        # mariadb-slap runs for a count, not a time, so each turn is sized from the one before.
        self._orders_per_second = 1000.0

    def take_turn(self) -> Turn:
        mysql = self._rig.stack.mysql
        each = max(1, round(self._orders_per_second * self._rig.load.seconds / CONNECTIONS))
        orders = each * CONNECTIONS
        mysql.execute(f"{SCHEMA} INSERT INTO goods VALUES (1, {orders});")
        self._rig.wait_until_quiet()
        seconds = self._slap(orders)
        sold = mysql.execute(f"USE {DATABASE}; SELECT COUNT(*), MAX(stock) FROM orders, goods")
        if sold != [[str(orders), "0"]]:
            raise BenchError(f"mariadb-slap should sell {orders}; orders and stock are {sold}")
        self._orders_per_second = orders / seconds
        return Turn(self._orders_per_second)

    def _slap(self, orders: int) -> float:
        report = run(
            [
                find_program("mariadb-slap"),
                *self._rig.stack.mysql.client_options(),
                f"--create-schema={DATABASE}",
                f"--concurrency={CONNECTIONS}",
                f"--number-of-queries={orders * len(TRANSACTION)}",
                f"--query={';'.join(TRANSACTION)}",
                "--delimiter=;",
            ]
        )
        seconds = re.search(r"Average number of seconds to run all queries: ([\d.]+)", report)
        if seconds is None:
            raise BenchError(f"mariadb-slap reported no time:\n{report}")
        return float(seconds[1])
