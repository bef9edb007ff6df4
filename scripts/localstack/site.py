"""What all Apache nodes share: the logins, the way to MySQL, and a static site beside the sale."""

import grp
import os

from .mysql import DATABASE, USER, MySQL
from .plan import Plan
from .ports import LOOPBACK
from .system import find_program, is_root, run, write_secret

STATIC_FILE = "other-site.txt"
# The user and the group of Apache's children when root starts it. Every Debian system has them.
CHILD_ACCOUNT = "www-data"


class Site:
    def __init__(self, plan: Plan) -> None:
        self.admin_login = plan.admin_login
        self.admins_file = plan.public_folder / "admins.htpasswd"
        self.document_root = plan.public_folder / "www"
        self.mysql_config = plan.folder / "seckill-mysql.conf"

    def configure(self, mysql: MySQL) -> None:
        self._write_admins()
        self._write_documents()
        write_secret(
            self.mysql_config,
            f'DBDParams "host={LOOPBACK} port={mysql.port} dbname={DATABASE} '
            f'user={USER} pass={mysql.password}"\n',
        )

    def _write_admins(self) -> None:
        name, password = self.admin_login.split(":")
        run([find_program("htpasswd"), "-ciB", self.admins_file, name], stdin=password)
        if is_root():
            os.chown(self.admins_file, -1, grp.getgrnam(CHILD_ACCOUNT).gr_gid)
        self.admins_file.chmod(0o640 if is_root() else 0o600)

    def _write_documents(self) -> None:
        self.document_root.mkdir()
        self.document_root.chmod(0o755)
        page = self.document_root / STATIC_FILE
        page.write_text("Another site on the same Apache.\n")
        page.chmod(0o644)
