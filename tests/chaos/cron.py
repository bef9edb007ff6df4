"""Runs the reconciler again and again, far more often than cron would."""

import signal
import subprocess
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from threading import Event

PAUSE_S = 0.7
RUN_TIMEOUT_S = 180
FULL_EVERY = 4
# 2 means that it could not run, which an outage explains. SIGKILL is one of the faults.
EXPECTED_STATUSES = {0, 2, -signal.SIGKILL}
# With this, 1 means that it saw a difference in an event that another run was checking.
LEFT_TO_ANOTHER_RUN = "left to another run"


class Cron:
    def __init__(self, cluster):
        self._command = cluster.settings["reconciler"]
        self._closing = Event()
        self.statuses = Counter()
        self.surprises = []

    @contextmanager
    def running(self):
        with ThreadPoolExecutor(1) as thread:
            schedule = thread.submit(self._keep_schedule)
            try:
                yield
            finally:
                self._closing.set()
        schedule.result()

    @contextmanager
    def extra_run(self, *options):
        """Gives the process, and waits for its end after the block."""
        with subprocess.Popen([*self._command, *options], text=True, stdout=subprocess.PIPE,
                              stderr=subprocess.STDOUT) as process:
            try:
                yield process
                output, _ = process.communicate(timeout=RUN_TIMEOUT_S)
            finally:
                process.kill()
        self.statuses[process.returncode] += 1
        gave_way = process.returncode == 1 and LEFT_TO_ANOTHER_RUN in output
        if "A conflict" in output or not (process.returncode in EXPECTED_STATUSES or gave_way):
            self.surprises.append(f"status {process.returncode}: {output}")

    def _keep_schedule(self):
        while not self._closing.wait(PAUSE_S):
            with self.extra_run(*([] if self.statuses.total() % FULL_EVERY else ["--full"])):
                pass
