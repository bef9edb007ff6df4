"""The reconciler, configured for the stack's stores."""

from collections.abc import Sequence

from .mysql import DATABASE, USER, MySQL
from .plan import Plan
from .ports import LOOPBACK
from .redis import Redis
from .sentinel import Sentinel, sentinel_setting
from .system import run, write_secret


class Reconciler:
    def __init__(self, plan: Plan) -> None:
        self.config = plan.folder / "reconciler.conf"
        self.command = [str(plan.build / "seckill-reconciler"), "--config", str(self.config)]

    def configure(self, redis: Redis, sentinels: Sequence[Sentinel], mysql: MySQL) -> None:
        way_to_redis = "redis_sentinel" if sentinels else "redis"
        settings = {
            way_to_redis: sentinel_setting(sentinels) if sentinels else redis.address,
            "mysql_host": LOOPBACK,
            "mysql_port": mysql.port,
            "mysql_user": USER,
            "mysql_password": mysql.password,
            "mysql_database": DATABASE,
        }
        write_secret(self.config, "".join(f"{key} = {value}\n" for key, value in settings.items()))

    def migrate(self) -> None:
        run([*self.command, "migrate"])
