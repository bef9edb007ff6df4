"""Hands out loopback ports that are still free when a stopped server comes back for them."""

import fcntl
import os
import random
import socket

from .system import StackError

LOOPBACK = "127.0.0.1"
# Below Linux's ephemeral range, where any outgoing connection could take a stopped server's port.
PORTS = range(12000, 32768)


def allocate_port() -> int:
    """This user's stacks share one counter, so a port is not offered again until it wraps."""
    path = f"/tmp/seckill-stack-{os.geteuid()}.port"
    with open(os.open(path, os.O_RDWR | os.O_CREAT | os.O_NOFOLLOW, 0o600), "r+") as counter:
        fcntl.flock(counter, fcntl.LOCK_EX)
        port = _next_free(after=int(counter.read() or random.choice(PORTS)))
        counter.seek(0)
        counter.write(str(port))
    return port


def _next_free(after: int) -> int:
    for step in range(1, len(PORTS) + 1):
        port = PORTS[(after - PORTS.start + step) % len(PORTS)]
        if _is_free(port):
            return port
    raise StackError(f"no port from {PORTS[0]} to {PORTS[-1]} is free")


def _is_free(port: int) -> bool:
    with socket.socket() as probe:
        try:
            probe.bind((LOOPBACK, port))
        except OSError:
            return False
    return True
