"""Runs the workloads that the command line names, then prints, saves and draws their results."""

import os
import sys
from dataclasses import asdict

from localstack.plan import find_build
from localstack.signals import interrupt_once
from localstack.system import StackError

from .options import Options, parse_options
from .report import print_result
from .results import FAILED, QUEUED, BenchError, Record
from .rig import running_rig
from .workloads import WORKLOADS


def run(options: Options) -> None:
    folder = options.results or find_build() / "bench"
    for name in options.only:
        print(f"\n{name}: {options.mpm} MPM, {os.cpu_count()} cores", flush=True)
        # New servers, so that no figure depends on which workloads ran before.
        with running_rig(options) as rig:
            result = WORKLOADS[name](rig)
            result.add_none_allowed(FAILED)
            result.add_none_allowed(QUEUED)
            print_result(result)
        Record(name, options.label or options.mpm, asdict(options), result).save(folder)
    if options.plot:
        from .plot import draw  # Only this needs matplotlib.

        draw([Record.load(path) for path in sorted(folder.glob("*.json"))], options.plot)


def main() -> None:
    options = parse_options(WORKLOADS)
    interrupt_once()
    try:
        run(options)
    except (BenchError, StackError) as error:
        sys.exit(f"bench: {error}")
    except KeyboardInterrupt:
        sys.exit("bench: interrupted")


if __name__ == "__main__":
    main()
