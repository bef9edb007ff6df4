"""Measures mod_seckill beside its peers, taking turns, and prints the medians and their ratio."""

import argparse
import os
import sys

from localstack.apache import MPMS
from localstack.signals import interrupt_once
from localstack.system import StackError

from .comparison import BenchError
from .rig import Load, running_rig
from .workloads import WORKLOADS


def positive(text: str) -> int:
    if int(text) < 1:
        raise ValueError(text)
    return int(text)


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="bench", description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter
    )
    parser.add_argument("--only", nargs="+", choices=WORKLOADS, default=list(WORKLOADS))
    parser.add_argument("--mpm", choices=MPMS, default="event", help="Apache's MPM")
    parser.add_argument("--rounds", type=positive, default=5, help="turns for each side")
    parser.add_argument("--seconds", type=positive, default=5, help="the length of a turn")
    parser.add_argument("--connections", type=positive, default=256, help="HTTP connections")
    parser.add_argument(
        "--directive", action="append", default=[], metavar="LINE", help="add to Apache's settings"
    )
    return parser.parse_args()


def main() -> None:
    arguments = parse_arguments()
    load = Load(arguments.seconds, arguments.connections)
    print(
        f"{arguments.mpm} MPM, {os.cpu_count()} cores, {load.connections} connections, "
        f"{arguments.rounds} rounds of {load.seconds} s"
    )
    interrupt_once()
    try:
        with running_rig(load, arguments.mpm, arguments.directive) as rig:
            for name, measure in WORKLOADS.items():
                if name in arguments.only:
                    measure(rig, arguments.rounds)
    except (BenchError, StackError) as error:
        sys.exit(f"bench: {error}")
    except KeyboardInterrupt:
        sys.exit("bench: interrupted")


if __name__ == "__main__":
    main()
