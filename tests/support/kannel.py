"""A real Kannel, and its fake SMS centre, which prints what a phone would get."""

import re
import subprocess
from contextlib import ExitStack, contextmanager
from pathlib import Path
from urllib.parse import unquote_to_bytes

from localstack.ports import allocate_port
from support.wait import wait_until

PASSWORD = "kannel&pass+word"

CONFIG = """\
group = core
admin-interface = 127.0.0.1
admin-port = {admin_port}
admin-password = unused
smsbox-interface = 127.0.0.1
smsbox-port = {box_port}

group = smsc
smsc = fake
our-host = 127.0.0.1
port = {centre_port}
connect-allow-ip = 127.0.0.1

group = smsbox
bearerbox-host = 127.0.0.1
sendsms-interface = 127.0.0.1
sendsms-port = {send_port}

group = sendsms-user
username = seckill
password = "{password}"
max-messages = 5
concatenation = true
"""
LISTENING = "0A"


class Kannel:
    def __init__(self, folder):
        self._folder = folder
        self._ports = {f"{name}_port": allocate_port()
                       for name in ("admin", "box", "centre", "send")}
        self.url = f"http://127.0.0.1:{self._ports['send_port']}"

    @classmethod
    @contextmanager
    def running(cls, folder):
        kannel = cls(folder)
        with ExitStack() as cleanup:
            kannel._start(cleanup)
            yield kannel

    def messages(self):
        """(phone, text) of each message in UCS-2 that has reached the centre."""
        printed = (self._folder / "fakesmsc.log").read_text(errors="replace")
        return [(phone, unquote_to_bytes(text.replace("+", " ")).decode("utf-16-be"))
                for phone, text in re.findall(r"Got message \d+: <\S+ (\S+) ucs-2 (.*)>", printed)]

    def _start(self, cleanup):
        config = self._folder / "kannel.conf"
        config.write_text(CONFIG.format(password=PASSWORD, **self._ports))

        def spawn(program, *arguments):
            with (self._folder / f"{Path(program).name}.log").open("w") as log:
                process = subprocess.Popen([program, *arguments], stdout=log, stderr=log)
            cleanup.enter_context(process)
            cleanup.callback(process.kill)

        spawn("/usr/sbin/bearerbox", config)
        self._wait_for("admin_port", "box_port", "centre_port")
        spawn("/usr/sbin/smsbox", config)
        spawn("/usr/lib/kannel/test/fakesmsc", "-H", "127.0.0.1",
              "-r", str(self._ports["centre_port"]), "-m", "0", "1 2 text unused")
        self._wait_for("send_port")
        # A message that comes before the centre would wait for Kannel's next round of retries.
        wait_until(lambda: b"client connected" in (self._folder / "bearerbox.log").read_bytes(),
                   "the fake centre")

    def _wait_for(self, *names):
        """By the kernel's table, as the centre would take a probe for its one client."""
        for name in names:
            entry = f"0100007F:{self._ports[name]:04X} 00000000:0000 {LISTENING}"
            wait_until(lambda: entry in Path("/proc/net/tcp").read_text(),
                       f"Kannel's {name} on loopback")
