"""The installation guide's own commands, from a fresh clone, give a site that sells."""

import json
import re
import shutil
import subprocess
import time
from collections import Counter
from dataclasses import dataclass

import pytest

from support.install_guide import commands_under
from support.machine import Machine
from support.stack import REPOSITORY
from support.wait import wait_until

SITE, OTHER_SITE = "sale.example.com", "www.example.com"
API = f"https://{SITE}/api/v1"
SETTINGS = commands_under("Before you begin") + "SOURCE=file:///mnt/source\n"
STEPS = ("Redis", "MySQL", "The reconciler", "The virtual host", "Check it")
CRON_PERIOD_S = 60


@dataclass(frozen=True)
class Way:
    heading: str
    prefix: str
    removal: str

    @property
    def installed(self):
        return " ".join([
            "/usr/lib/apache2/modules/mod_seckill.so /etc/apache2/mods-available/seckill.load",
            "/etc/cron.d/seckill-reconciler /etc/seckill/seckill-vhost.conf",
            f"{self.prefix}/bin/seckill-reconciler {self.prefix}/share/seckill",
            f"{self.prefix}/share/man/man1/seckill-reconciler.1*"])


PACKAGE = Way("Install the package", "/usr", "apt-get purge -y libapache2-mod-seckill")
SOURCE = Way("Or install from source", "/usr/local", "make -C /tmp/moved uninstall")


def publish_checkout(target):
    """As a git repository, with the changes that are not committed yet."""
    shutil.copytree(REPOSITORY, target, symlinks=True,
                    ignore=shutil.ignore_patterns(".git", "build", "node_modules"))
    for command in (["init"], ["add", "--all"], ["commit", "--message", "Snapshot"]):
        subprocess.run(["git", "-c", "user.name=test", "-c", "user.email=test@example.com",
                        *command], cwd=target, check=True, capture_output=True)


class Client:
    def __init__(self, machine):
        self._machine = machine
        self.password = machine.run("cat admin-password").strip()

    def get(self, route, options=""):
        output = self._machine.run(f"curl -sS -w '\\n%{{http_version}}' {options} '{API}{route}'")
        body, _, version = output.rpartition("\n")
        assert version == "2"
        return json.loads(body)

    def admin(self, route):
        return self.get(route, f"-u admin:{self.password}")

    def open_sale(self, event, settings):
        """Returns its claim route, but for the phone."""
        self.admin(f"/setevent?id={event}&effectOn={int(time.time())}&duration=1h&{settings}")
        return f"/seckill?id={event}&salt={self.get(f'/event?id={event}')['salt']}&phone="


def check_coupon_sale(machine, client):
    claim = client.open_sale(1, "stock=5")
    win = client.get(f"{claim}19900000001", "-c jar")
    assert machine.run("mysql -Ne 'SELECT code FROM seckill.orders'") == win["coupon"] + "\n"
    assert "TRUE" in machine.run("grep DM_SK_UID jar | cut -f4"), "the cookie is not Secure"
    assert client.get(f"{claim}19900000001", "-b jar") == win

    statuses = machine.run(f"curl -sS --no-progress-meter --parallel -w '%{{http_code}}\\n' "
                           f"-o '/tmp/reply#1' '{API}{claim}199000001[00-39]'")
    assert Counter(statuses.split()) == {"200": 4, "409": 36}


def check_other_site(machine):
    assert machine.run(f"curl -sS https://{OTHER_SITE}/") == "Another site.\n"
    assert machine.run("curl -sSk https://127.0.0.1/") == "Another site.\n"
    assert "404 Not Found" in machine.run(f"curl -sS https://{OTHER_SITE}/api/v1/health")


def check_pages(machine, client):
    fetch = "curl -sS -o /dev/null -w '%{http_code}'"
    for path, status in {"/": "200", "/buyer/main.js": "200", "/admin/": "401"}.items():
        assert machine.run(f"{fetch} https://{SITE}{path}") == status
    start = re.search(r'src="(/buyer/built/.*?)"', machine.run(f"curl -sS https://{SITE}/"))[1]
    headers = machine.run(f"curl -sSI -H 'Accept-Encoding: br' https://{SITE}{start}").splitlines()
    assert {"content-encoding: br", "content-type: text/javascript; charset=utf-8",
            "cache-control: public, max-age=31536000, immutable"} <= set(headers)
    for path in ("/admin/", "/admin/lib/chart.js"):
        assert machine.run(f"{fetch} -u admin:{client.password} https://{SITE}{path}") == "200"
    assert "speaking plain HTTP" in machine.run(f"curl -sS http://{SITE}:443/")


def check_secrets(machine):
    secrets = r"'pass(word)? ?= ?[0-9a-f]{32}|^admin:'"
    for user, readable in {
        "root": "admins.htpasswd migrate.conf reconciler.conf seckill-mysql.conf",
        "www-data": "admins.htpasswd", "seckill": "reconciler.conf", "nobody": "",
    }.items():
        _, found = machine.attempt(f"cd /etc/seckill; runuser -u {user} -- grep -slE {secrets} *")
        assert found.split() == readable.split()
    assert machine.attempt("grep -r 199000 /var/log/apache2") == (1, "")


@pytest.mark.parametrize("way", [PACKAGE, SOURCE], ids=["package", "source"])
def test_the_guide_leads_to_a_sale_and_back(way, tmp_path):
    publish_checkout(tmp_path / "source")
    with Machine.running(shared=tmp_path) as machine:
        machine.run(f"set -a; OTHER_SITE={OTHER_SITE}; {SETTINGS}"
                    "bash /mnt/source/tests/install/before.sh")
        machine.run(SETTINGS + commands_under(way.heading))
        machine.run("mv mod_seckill /tmp/moved; chmod 700 /tmp/moved")
        assert machine.attempt(f"grep -rl /root/mod_seckill {way.installed}") == (1, "")
        check_other_site(machine)

        steps = commands_under(*STEPS)
        machine.run(f'{SETTINGS}{steps}{steps}echo "$ADMIN_PASSWORD" > admin-password')
        client = Client(machine)
        checks = client.admin("/admin/check")["checks"]
        assert [check for check in checks if check["status"] != "ok"] == []
        check_coupon_sale(machine, client)
        check_other_site(machine)
        check_pages(machine, client)

        claim = client.open_sale(2, "stock=1&price=100&currency=EUR&payWithin=1s")
        assert client.get(f"{claim}19900000001")["order"]
        if way is PACKAGE:  # while cron's minute passes
            machine.run("lintian --allow-root --fail-on error /tmp/moved/build/*.deb")
        wait_until(lambda: client.admin("/admin/events/2")["free"] == 1, "cron to refund the unit",
                   timeout_s=2 * CRON_PERIOD_S)
        assert client.get(f"{claim}19900000002")["order"]
        assert machine.run("mysql -Ne \"SELECT state FROM seckill.orders WHERE event_id = 2"
                           " AND phone LIKE '%1'\"") == "expired\n"
        check_secrets(machine)

        # Apache outlives the module's removal even if its site is left enabled.
        machine.run("a2dismod seckill; apache2ctl configtest; a2enmod seckill")
        machine.run(commands_under("Removing") + way.removal)
        assert machine.attempt(f"ls -d {way.installed} 2>/dev/null") == (2, "")
        machine.run("apache2ctl configtest; test -s /etc/seckill/seckill-mysql.conf")
        check_other_site(machine)
