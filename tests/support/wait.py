"""Waiting for a condition, never for a time."""

import time

POLL_INTERVAL_S = 0.02


def wait_until(condition, what=None, timeout_s=20):
    """Returns the first truthy result of condition(), or fails the test."""
    deadline = time.monotonic() + timeout_s
    while not (result := condition()):
        if time.monotonic() > deadline:
            raise AssertionError(f"waited {timeout_s} s for {what or condition.__name__}")
        time.sleep(POLL_INTERVAL_S)
    return result
