"""Logins with a password, which are bound by its hash."""

from localstack.client import API

from ..comparison import compare
from ..pages import BROWSER, FORM
from ..results import Result, Turn
from ..rig import Rig
from ..rush import replay, request
from ..shops import OURS

ACCOUNTS = 40
# Enough to keep the node hashing, and too few for it to refuse any.
CONNECTIONS = 4


def measure(rig: Rig) -> Result:
    def ask_for_each_account(route: str) -> Turn:
        text = request(API + route, BROWSER | FORM, "phone={phone}&password=correct+horse")
        rig.settle()
        crowd = replay(rig, rig.node.port, [text], connections=CONNECTIONS, requests=ACCOUNTS)
        crowd.require_statuses(200)
        return crowd.as_turn(200)

    ask_for_each_account("/register")
    sides = {OURS: lambda: ask_for_each_account("/login")}
    return compare("Logins", sides, rig.options.rounds, warm_up=False)
