"""Kills the reconciler at an exact point of its conversation with Redis."""

import select
import socket
import subprocess
from pathlib import Path

TIMEOUT_S = 30


def run_until_request(stack, folder, last_request):
    """Relays this many requests, and sends SIGKILL before the last is answered.

    Returns whether it came to that, which it does not once a whole run needs fewer.
    """
    program, _, config = stack.settings["reconciler"]
    with socket.create_server(("127.0.0.1", 0)) as listener:
        relayed = folder / "relayed.conf"
        relayed.write_text(Path(config).read_text().replace(
            f"127.0.0.1:{stack.redis.port}", f"127.0.0.1:{listener.getsockname()[1]}"))
        with subprocess.Popen([program, "--config", relayed, "--full"],
                              stdout=subprocess.PIPE) as process:
            try:
                return _relay(listener, stack.redis.port, process.stdout, last_request)
            finally:
                process.kill()


def _relay(listener, redis_port, output, requests_left):
    """The output becomes readable when the run is over."""
    while output not in select.select([listener, output], [], [], TIMEOUT_S)[0]:
        listener.settimeout(TIMEOUT_S)
        with (listener.accept()[0] as client,
              socket.create_connection(("127.0.0.1", redis_port)) as server):
            requests_left = _relay_connection(client, server, requests_left)
        if requests_left == 0:
            return True
    return False


def _relay_connection(client, server, requests_left):
    while True:
        source, *_ = select.select([client, server], [], [], TIMEOUT_S)[0]
        data = source.recv(1 << 20)
        if not data or (source is server and requests_left == 0):
            return requests_left
        (server if source is client else client).sendall(data)
        if source is client:
            requests_left = max(requests_left - 1, 0)
