"""The operations page's commands for backup and restore, run as they are printed."""

import re
import shlex
import shutil
import subprocess

import pytest

from support.accounts import log_in, me, member
from support.buyer import Buyer, crowd
from support.contract import assert_reason, ok
from support.logs import RESYNC
from support.paid_sale import PaidSale
from support.recovery import insist
from support.stack import REPOSITORY

PAGE = REPOSITORY / "docs/operations.md"


class Operator:
    def __init__(self, stack, folder):
        section = PAGE.read_text().split("## Backup and restore\n")[1].split("\n## ")[0]
        self._backup, self._restore = re.findall(r"```sh\n(.*?)```", section, re.DOTALL)
        self._stack = stack
        self._folder = folder

    def back_up(self):
        self._run(self._backup)

    def restore(self, with_redis):
        self._stack.error_log.expect(RESYNC)
        self._stack.apache.stop()
        if not with_redis:
            self._stack.redis.flush()
        self._run(self._restore)
        self._stack.apache.start()

    def _run(self, commands):
        """The PATH has only these programs, so that no command reaches a server but the stack's."""
        stack = self._stack
        programs = {name: [shutil.which(name), *stack.mysql.admin_options()]
                    for name in ("mysql", "mysqldump")}
        programs["date"] = [shutil.which("date")]
        programs["seckill-reconciler"] = stack.settings["reconciler"]
        for name, command in programs.items():
            (self._folder / name).write_text(f'#!/bin/sh\nexec {shlex.join(command)} "$@"\n')
            (self._folder / name).chmod(0o755)
        script = re.sub(r"--config /etc/seckill/\w+\.conf", "", commands)
        done = subprocess.run(["/bin/sh", "-ec", script], cwd=self._folder, text=True, timeout=120,
                              env={"PATH": str(self._folder)}, capture_output=True)
        assert done.returncode == 0, done.stdout + done.stderr


@pytest.fixture
def operator(scratch_stack, tmp_path):
    return Operator(scratch_stack, tmp_path)


def win(sale, buyer):
    return ok(insist(sale, [buyer])[0])


def test_a_surviving_redis_brings_back_the_orders_of_open_events(scratch_stack, operator):
    stack, (early, late) = scratch_stack, crowd(2)
    sale, closed = stack.sale(stock=3), stack.sale(stock=1)
    early_win = win(sale, early)
    operator.back_up()
    late_win = win(sale, late)
    paid_sale = PaidSale(stack).create(stock=1)
    order = paid_sale.place_order(late)
    ok(paid_sale.pay(order))
    win(closed, late)
    ok(closed.control("close"))
    lost_member, members_sale = member(stack.node), stack.sale(stock=2, buyer="account")
    members_win = win(members_sale, lost_member)

    operator.restore(with_redis=True)

    assert (win(sale, early), win(sale, late)) == (early_win, late_win)
    win(sale, Buyer())
    sale.check(sold=3)
    assert ok(paid_sale.look_up(late, order))["state"] == "paid"
    assert closed.status().items() >= {"state": "open", "sold": 0}.items()
    assert_reason(log_in(stack.node, lost_member.in_another_browser()), "bad_login")
    assert win(members_sale, lost_member) == members_win
    assert win(members_sale, member(stack.node))["coupon"] != members_win["coupon"]


def test_without_redis_the_sale_is_as_it_was_at_the_dump(scratch_stack, operator):
    stack, late = scratch_stack, Buyer()
    sale, early = stack.sale(desc="茶 🍵"), member(stack.node)
    ok(stack.node.admin("POST", f"/admin/events/{sale.id}/codes",
                        body="code\n茶-🍵\nk7a\nK7A".encode()))
    early_win = win(sale, early)
    exports = {name: sale.export(name).body for name in ("orders.jsonl", "unused.jsonl")}
    operator.back_up()
    win(sale, late)

    operator.restore(with_redis=False)

    assert_reason(me(stack.node, early), "login_required")
    assert_reason(insist(sale, [early])[0], "already_won")  # the order is the account's
    ok(log_in(stack.node, early))
    assert win(sale, early) == early_win
    assert {name: sale.export(name).body for name in exports} == exports
    assert sale.status()["desc"] == "茶 🍵"
    assert_reason(sale.result(late), "no_order")
    ok(sale.control("pause"))
    assert_reason(sale.claim(Buyer()), "paused")
