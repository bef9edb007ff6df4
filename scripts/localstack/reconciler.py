"""The reconciler, configured for the stack's stores."""

from .mysql import DATABASE, USER, MySQL
from .plan import Plan
from .ports import LOOPBACK
from .redis import Redis
from .system import run, write_secret


class Reconciler:
    def __init__(self, plan: Plan) -> None:
        self.config = plan.folder / "reconciler.conf"
        self.command = [str(plan.build / "seckill-reconciler"), "--config", str(self.config)]

    def configure(self, redis: Redis, mysql: MySQL) -> None:
        settings = {
            "redis": redis.address,
            "mysql_host": LOOPBACK,
            "mysql_port": mysql.port,
            "mysql_user": USER,
            "mysql_password": mysql.password,
            "mysql_database": DATABASE,
        }
        write_secret(self.config, "".join(f"{key} = {value}\n" for key, value in settings.items()))

    def migrate(self) -> None:
        run([*self.command, "migrate"])
