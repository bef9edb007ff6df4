"""Ways in which one sale's two stores come to disagree."""


class Damage:
    def __init__(self, sale):
        self._id = sale.id
        self._redis = sale.stack.redis.client
        self._mysql = sale.stack.mysql

    def leak_unit(self):
        """Counts a free unit as handed out, to nobody. Returns its code."""
        [(code, _)] = self._redis.zpopmin(f"sk:free:{self._id}")
        self._redis.incr(f"count:{self._id}")
        return code

    def lose_order_in_mysql(self, code):
        self._mysql.query("DELETE FROM orders WHERE event_id = %s AND code = %s", self._id, code)

    def lose_order_in_redis(self, code):
        assert self._redis.delete(f"tr:{self._id}:{code}")

    def release_order_in_mysql(self, code):
        self._change_order(code, "state = 'refused', held_code = NULL, live = NULL,"
                                 " version = version + 1")

    def void_order_in_mysql(self, code):
        self._change_order(code, "state = 'cancelled', live = NULL, version = version + 1")

    def replace_order_in_mysql(self, code, phone):
        self._change_order(code, "claim_id = MD5(claim_id), buyer = %s, phone = %s", phone, phone)

    def _change_order(self, code, assignments, *values):
        self._mysql.query(f"UPDATE orders SET {assignments} WHERE event_id = %s AND code = %s",
                          *values, self._id, code)
