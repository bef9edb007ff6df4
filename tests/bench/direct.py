"""The peer that sells straight from MySQL: one order a transaction, with no HTTP."""

import re

from localstack.system import find_program

from .results import RATE, BenchError, Turn
from .rig import Rig
from .rush import run_generator

DIRECT = "direct"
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


def stock_up(rig: Rig, units: int) -> None:
    rig.stack.mysql.execute(f"{SCHEMA} INSERT INTO goods VALUES (1, {units});")


def require_sold_out(rig: Rig, units: int) -> None:
    sold = rig.stores.query(f"SELECT COUNT(*), MAX(stock) FROM {DATABASE}.orders, {DATABASE}.goods")
    if sold != [(units, 0)]:
        raise BenchError(f"{DIRECT} should have sold {units}, but its orders and stock are {sold}")


class DirectSale:
    def __init__(self, rig: Rig) -> None:
        self._rig = rig
        # mariadb-slap runs for a count, not a time, so each turn is sized from the one before.
        self._orders_per_second = 1000.0

    def take_turn(self) -> Turn:
        rig = self._rig
        each = max(1, round(self._orders_per_second * rig.options.seconds / CONNECTIONS))
        orders = each * CONNECTIONS
        stock_up(rig, orders)
        rig.settle()
        cpu = rig.cpu_meter()
        with cpu.running():
            seconds = self._slap(orders)
        require_sold_out(rig, orders)
        self._orders_per_second = orders / seconds
        return Turn({RATE: self._orders_per_second}, cpu.us_per(orders))

    def _slap(self, orders: int) -> float:
        report = run_generator(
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
