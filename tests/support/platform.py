"""A management platform that knows only the public Redis keys."""

import time

from support.contract import ok
from support.sale import Sale


class Platform:
    """Each method is one of the platform's steps, so that a test can stop between any two."""

    def __init__(self, stack):
        self.sale = Sale(stack)
        self.effect_on_s = int(time.time()) - 1
        self.duration_s = 3600
        self._redis = stack.redis.client

    def list_event(self):
        self._redis.rpush("events", self.sale.id)

    def describe_event(self):
        self._redis.hset(f"event:{self.sale.id}", mapping={
            "id": self.sale.id, "effectOn": self.effect_on_s, "duration": self.duration_s,
            "desc": "From the platform"})

    def add_codes(self, *codes, first_index=1):
        self._redis.zadd(f"sn:{self.sale.id}",
                         {code: index for index, code in enumerate(codes, first_index)})

    def write_event(self, *codes):
        self.list_event()
        self.describe_event()
        self.add_codes(*codes)

    def write_old_order(self, code, phone):
        """As the nginx service left it: a national number, and no token that we issued."""
        self._redis.hset(f"tr:{self.sale.id}:{code}", "phone", phone.removeprefix("+86"))

    def announce(self):
        """Calls /setevent as such platforms do: by GET, and in seconds."""
        reply = self.sale.stack.node.admin("GET", "/setevent", id=self.sale.id,
                                           effectOn=self.effect_on_s, duration=self.duration_s)
        ok(reply)
        self.sale.salt = self.sale.event()["salt"]
        return reply
