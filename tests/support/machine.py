"""A throw-away copy of this Debian system, with its own ports, in which root may do anything."""

import os
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

BOOT = Path(__file__).with_name("boot-machine")
ENVIRONMENT = {"PATH": "/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin",
               "HOME": "/root", "LANG": "C.UTF-8", "DEBIAN_FRONTEND": "noninteractive"}
TIMEOUT_S = 600


@contextmanager
def _mount_point():
    with tempfile.TemporaryDirectory(prefix="seckill-machine-") as folder:
        try:
            yield folder
        finally:
            # In a chroot, the machine's first mount can show outside it too.
            if os.path.ismount(folder):
                subprocess.run(["umount", folder], check=True)


class Machine:
    def __init__(self, pid):
        self._pid = pid

    @classmethod
    @contextmanager
    def running(cls, shared):
        """The machine sees the shared folder as /mnt."""
        unshare = ["unshare", "--mount", "--net", "--pid", "--ipc", "--kill-child",
                   "--propagation", "unchanged"]
        with _mount_point() as scratch, subprocess.Popen(
                [*unshare, BOOT, scratch, shared], env=ENVIRONMENT, text=True,
                stdin=subprocess.PIPE, stdout=subprocess.PIPE) as parent:
            assert parent.stdout.readline() == "up\n", "it needs root, namespaces and overlayfs"
            yield cls(subprocess.check_output(["pgrep", "-P", str(parent.pid)], text=True).strip())

    def attempt(self, script):
        """The exit status and the output. Not through a pipe, which a daemon would keep open."""
        enter = ["nsenter", "--target", self._pid, "--mount", "--net", "--pid", "--ipc", "--root",
                 "--wd"]
        with tempfile.TemporaryFile("a+") as output:
            done = subprocess.run([*enter, "bash", "-euo", "pipefail", "-c", f"cd; {script}"],
                                  env=ENVIRONMENT, stdin=subprocess.DEVNULL, stdout=output,
                                  stderr=output, timeout=TIMEOUT_S, start_new_session=True)
            output.seek(0)
            return done.returncode, output.read()

    def run(self, script):
        status, output = self.attempt(script)
        assert status == 0, output[-4000:]
        return output
