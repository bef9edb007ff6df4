"""Looking into a process of the stack, and freezing it."""

import os
import signal
from contextlib import contextmanager, suppress
from pathlib import Path

from support.wait import wait_until


def thread_names(pid):
    return [name.strip() for name in _read_of_each_thread(pid, "comm")]


@contextmanager
def frozen_process(pid):
    def every_thread_to_stop():
        return all(stat.rpartition(")")[2].split()[0] == "T"
                   for stat in _read_of_each_thread(pid, "stat"))

    os.kill(pid, signal.SIGSTOP)
    try:
        # Until it is scheduled to take the signal, it can still accept one more connection.
        wait_until(every_thread_to_stop)
        yield
    finally:
        os.kill(pid, signal.SIGCONT)


def _read_of_each_thread(pid, file_name):
    texts = []
    with suppress(OSError):  # The process has just ended.
        for thread in Path(f"/proc/{pid}/task").iterdir():
            with suppress(OSError):  # So has this thread.
                texts.append((thread / file_name).read_text())
    return texts
