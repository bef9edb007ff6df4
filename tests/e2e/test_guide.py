"""The commands of docs/running-a-sale.md work, in their order, and answer as the page shows."""

import csv
import json
import os
import re
import subprocess
from datetime import datetime, timedelta, timezone

from support.stack import REPOSITORY

GUIDE = REPOSITORY / "docs/running-a-sale.md"
STEP = re.compile(r"```sh\n(.*?)```\n(?:```json\n(.*?)```)?", re.DOTALL)
ANY_VALUE = "..."
SHANGHAI = timezone(timedelta(hours=8))
CODES = [f"CAFE-{number:05}" for number in range(5000)]


def shortened(actual, shown):
    """The reply as the page would print it: with only the fields that it shows."""
    if shown == ANY_VALUE:
        return ANY_VALUE
    if isinstance(shown, dict) and isinstance(actual, dict):
        return {name: shortened(actual[name], shown[name]) for name in shown if name in actual}
    if isinstance(shown, list) and isinstance(actual, list) and len(shown) == len(actual):
        return list(map(shortened, actual, shown))
    return actual


def run(commands, variables, folder):
    done = subprocess.run(["bash", "-euo", "pipefail", "-c", commands], cwd=folder, timeout=120,
                          env={"PATH": os.environ["PATH"], **variables}, capture_output=True)
    assert done.returncode == 0, (commands, done.stderr)
    return done.stdout


def follow(steps, variables, folder):
    """As a reader does, who copies the salt and the order's id from the replies."""
    for commands, shown in steps:
        output = run(commands, variables, folder)
        if shown:
            reply, shown = json.loads(output), json.loads(shown)
            assert shortened(reply, shown) == shown, (commands, reply)
            variables |= {name.upper(): reply[name] for name in ("salt", "order") if name in reply}


def coupons_in(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return [row["coupon"] for row in csv.DictReader(file)]


def test_the_friday_sale_goes_as_the_guide_says(scratch_stack, tmp_path):
    scratch_stack.apache.restart("SeckillCommitWait 20s")  # or a slow disk makes the win a 202
    (settings, _), *steps = STEP.findall(GUIDE.read_text())
    variables = {"URL": scratch_stack.node.url, "ADMIN": scratch_stack.node.admin_login,
                 "START": datetime.now(SHANGHAI).isoformat(timespec="seconds")}
    assert re.findall(r"^(\w+)=", settings, re.MULTILINE) == list(variables)
    rows = [f"{number},{code}" for number, code in enumerate(CODES, 1)]
    (tmp_path / "codes.csv").write_text("\r\n".join(["序号,券码", *rows]), encoding="gb18030")

    follow(steps, variables, tmp_path)

    exported = coupons_in(tmp_path / "orders.csv") + coupons_in(tmp_path / "unused.csv")
    assert sorted(exported) == CODES
