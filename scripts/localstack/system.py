"""Finding and running programs, writing secrets and waiting, with failures that explain."""

import os
import shutil
import subprocess
import time
from collections.abc import Callable, Sequence
from pathlib import Path

POLL_INTERVAL_S = 0.02


class StackError(Exception):
    """A failure whose message is all that the user needs."""


def is_root() -> bool:
    return os.geteuid() == 0


def find_program(name: str) -> str:
    """Also looks in /usr/sbin, which holds the servers and is not on an ordinary user's PATH."""
    path = shutil.which(name) or shutil.which(name, path="/usr/sbin")
    if path is None:
        raise StackError(f"{name} is not installed: run `make setup`")
    return path


def run(command: Sequence[str | Path], stdin: str = "", cwd: Path | None = None) -> str:
    """Runs a program to its end and returns its standard output."""
    result = subprocess.run(command, input=stdin, cwd=cwd, capture_output=True, text=True)
    if result.returncode != 0:
        raise StackError(
            f"{command[0]} failed with status {result.returncode}:\n{result.stdout}{result.stderr}"
        )
    return result.stdout


def write_secret(path: Path, text: str) -> None:
    """Writes a file that only this user can read."""
    path.touch(mode=0o600)
    path.write_text(text)


def wait_until(condition: Callable[[], bool], timeout_s: float) -> bool:
    deadline = time.monotonic() + timeout_s
    while not condition():
        if time.monotonic() > deadline:
            return False
        time.sleep(POLL_INTERVAL_S)
    return True
