"""A Redis in cluster mode that owns every slot, so that it redirects no command."""

import subprocess
from contextlib import contextmanager

import redis

from localstack.ports import LOOPBACK, allocate_port
from localstack.programs import find_redis_server
from support.wait import wait_until

LAST_SLOT = 16383


@contextmanager
def clustered_redis(folder):
    """Gives the server's address and a client."""
    port = allocate_port()
    client = redis.Redis(LOOPBACK, port, decode_responses=True)

    def takes_the_slots():
        try:
            return client.execute_command("CLUSTER", "ADDSLOTSRANGE", 0, LAST_SLOT)
        except redis.ConnectionError:
            return False

    def is_formed():
        return "cluster_state:ok" in client.execute_command("CLUSTER", "INFO")

    command = [find_redis_server(), "--bind", LOOPBACK, "--port", str(port), "--save", "",
               "--dir", folder, "--cluster-enabled", "yes", "--cluster-port", str(allocate_port())]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
        try:
            wait_until(takes_the_slots)
            wait_until(is_formed)
            yield f"{LOOPBACK}:{port}", client
        finally:
            process.terminate()
