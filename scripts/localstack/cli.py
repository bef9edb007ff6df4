"""The command line of scripts/stack."""

import argparse
import signal
import sys
from pathlib import Path

from .apache import MPMS
from .plan import Plan
from .server import Server
from .stack import Stack
from .system import StackError

DESCRIPTION = """Runs private copies of Apache, Redis and MariaDB on free loopback ports, with their
state under DIR. It uses the build in $SECKILL_BUILD (default: build/)."""

SERVER_COMMANDS = {
    "stop": (Server.stop, "stop a server cleanly"),
    "kill": (Server.kill, "end a server with SIGKILL; its data stays"),
    "start": (Server.start, "start a server again, on the same port"),
}


def _node_count(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"{text!r} is not a positive integer")
    return int(text)


def _parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=DESCRIPTION)
    commands = parser.add_subparsers(dest="command", required=True)

    def add_command(name: str, summary: str) -> argparse.ArgumentParser:
        command = commands.add_parser(name, help=summary, description=summary)
        command.add_argument("folder", metavar="DIR", type=lambda text: Path(text).resolve())
        return command

    up = add_command("up", "start everything and describe it in DIR/stack.json")
    up.add_argument("--mpm", choices=MPMS, default="event")
    up.add_argument("--nodes", type=_node_count, default=1, metavar="N", help="Apache servers")
    up.add_argument(
        "--directive",
        action="append",
        default=[],
        metavar="LINE",
        help="append a line to Apache's configuration; may be repeated",
    )
    up.add_argument(
        "--no-wait", action="store_true", help="return once Apache answers, whatever its health"
    )
    for name, (_, summary) in SERVER_COMMANDS.items():
        add_command(name, summary).add_argument(
            "server", help="redis, mysql, apache (every node) or apache:N (one node, from 0)"
        )
    add_command("down", "stop everything; data and logs stay")
    return parser.parse_args()


def _run(arguments: argparse.Namespace) -> None:
    folder: Path = arguments.folder
    if arguments.command == "up":
        Stack.up(folder, arguments.mpm, arguments.nodes, arguments.directive, not arguments.no_wait)
    elif arguments.command == "down":
        if Plan.exists(folder):
            Stack.load(folder).down()
    else:
        action, _ = SERVER_COMMANDS[arguments.command]
        for server in Stack.load(folder).select(arguments.server):
            action(server)


def main() -> None:
    # An `up` that is terminated stops what it has started, as one that is interrupted does.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        _run(_parse_arguments())
    except (StackError, OSError) as error:
        sys.exit(f"stack: {error}")
    except KeyboardInterrupt:
        sys.exit("stack: interrupted")
