"""The life of one server process and its children, across separate runs of scripts/stack.

A server inherits a lock on a file that holds its pid. The kernel keeps that lock until the last of
its processes is gone, so a stale pid is never signalled and an orphaned child is never missed.
"""

import fcntl
import os
import resource
import signal
import subprocess
import sys
from abc import ABC, abstractmethod
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from .system import StackError, wait_until

START_TIMEOUT_S = 60
STOP_TIMEOUT_S = 20
LOG_LINES_SHOWN = 25


class Server(ABC):
    def __init__(self, name: str, folder: Path) -> None:
        self.name = name
        self.folder = folder
        self.log = folder / "error.log"
        self.pid_file = folder / "server.pid"
        self._lock_file = folder / "running.lock"

    @abstractmethod
    def command(self) -> list[str]:
        """Runs the server in the foreground."""

    @abstractmethod
    def answers(self) -> bool:
        """Whether it is ready for clients. May raise OSError instead of saying no."""

    def environment(self) -> dict[str, str]:
        """What the command needs on top of the caller's environment."""
        return {}

    def is_running(self) -> bool:
        try:
            with self._lock_file.open() as lock:
                fcntl.flock(lock, fcntl.LOCK_SH | fcntl.LOCK_NB)
        except BlockingIOError:
            return True
        except FileNotFoundError:
            pass
        return False

    def pid(self) -> int:
        return int(self._lock_file.read_text())

    def start(self) -> None:
        if not self.is_running():
            self._launch()
        self.wait_for(self.answers, "start")

    def stop(self) -> None:
        if not self.is_running():
            return
        pid = self.pid()
        # A frozen server would never see the request.
        self._signal_group(signal.SIGCONT)
        try:
            os.kill(pid, signal.SIGTERM)
        except ProcessLookupError:
            self._signal_group(signal.SIGTERM)
        if not self._wait_for_exit():
            print(f"{self.name} ignored SIGTERM for {STOP_TIMEOUT_S} s", file=sys.stderr)
            self.kill()

    def kill(self) -> None:
        if self.is_running():
            self._signal_group(signal.SIGKILL)
        if not self._wait_for_exit():
            raise StackError(f"{self.name} outlived SIGKILL")
        self.pid_file.unlink(missing_ok=True)

    def wait_for(
        self, condition: Callable[[], bool], goal: str, timeout_s: float = START_TIMEOUT_S
    ) -> None:
        """Fails with the end of the log if the server exits or the time runs out first."""

        def is_met() -> bool:
            if not self.is_running():
                raise self._failure(f"exited before it could {goal}")
            with suppress(OSError):
                return condition()
            return False

        if not wait_until(is_met, timeout_s):
            raise self._failure(f"did not {goal} within {timeout_s} s")

    def _launch(self) -> None:
        _allow_many_open_files()
        self.folder.mkdir(exist_ok=True)
        self.pid_file.unlink(missing_ok=True)
        with self._lock_file.open("w") as lock, self.log.open("a") as log:
            fcntl.flock(lock, fcntl.LOCK_EX)
            process = subprocess.Popen(
                self.command(),
                env=os.environ | self.environment(),
                cwd=self.folder,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                pass_fds=[lock.fileno()],
                # Apache signals its whole process group when it stops.
                start_new_session=True,
            )
            lock.write(str(process.pid))

    def _signal_group(self, signal_number: int) -> None:
        with suppress(ProcessLookupError):
            os.killpg(self.pid(), signal_number)

    def _wait_for_exit(self) -> bool:
        return wait_until(lambda: not self.is_running(), STOP_TIMEOUT_S)

    def _failure(self, what: str) -> StackError:
        last_lines = self.log.read_text(errors="replace").splitlines()[-LOG_LINES_SHOWN:]
        return StackError("\n".join([f"{self.name} {what}. The end of {self.log}:", *last_lines]))


def _allow_many_open_files() -> None:
    """The usual soft limit of 1,024 is less than one Apache child holds in a rush."""
    _, hard_limit = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (hard_limit, hard_limit))
