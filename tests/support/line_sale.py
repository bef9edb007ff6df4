"""An event with a draw or a waiting list. It is free unless it is given a price."""

from hashlib import sha256

from support.client import send
from support.contract import ok
from support.paid_sale import PaidSale
from support.rush import send_together
from support.sale import HOUR_MS, now_ms
from support.wait import wait_until


def digest(text):
    return sha256(text.encode()).hexdigest()


class LineSale(PaidSale):
    def create(self, **settings):
        return super().create(**{"price": 0, "waitlist": 1, **settings})

    def create_draw(self, closes_in_ms=HOUR_MS // 2, **settings):
        self.draw_on = now_ms() + closes_in_ms
        return self.create(mode="draw", drawOn=self.draw_on, **settings)

    def draw_now(self):
        """The API keeps drawOn once there are entries, and a test cannot wait for a safe one."""
        self.stack.mysql.query("UPDATE events SET draw_on_ms = %s, version = version + 1 "
                               "WHERE id = %s", now_ms(), self.id)
        ok(self.set(batch=self.status()["batch"]))

    def wait_until_drawn(self):
        wait_until(lambda: self.draw_row()["stage"] == 4, "the lot's winners to be served")

    # The buyers

    def enter(self, buyer, node=0, **params):
        return self._call("POST", "entries", buyer, node, **{"salt": self.salt, **params})

    def entry(self, buyer, node=0):
        return self._call("GET", "entries", buyer, node)

    def leave(self, buyer, node=0):
        return self._call("POST", "entries/leave", buyer, node)

    def enter_in_turn(self, buyers):
        return [ok(self.enter(buyer, index % len(self.stack.nodes)))
                for index, buyer in enumerate(buyers)]

    def enter_together(self, buyers, at_once=64):
        requests = [self._request("entries", buyer, index % len(self.stack.nodes), "POST",
                                  salt=self.salt) for index, buyer in enumerate(buyers)]
        replies = dict(send_together(requests, at_once))
        return [self._note("entries", buyer, replies[index]) for index, buyer in enumerate(buyers)]

    def standing(self, buyer):
        """The buyer's place, or else the state of their entry."""
        entry = self.entry(buyer).json
        return entry.get("place", entry.get("state", entry.get("reason")))

    def wait_for_standings(self, buyers, standings):
        wait_until(lambda: [self.standing(buyer) for buyer in buyers] == standings,
                   f"the standings {standings}")

    # MySQL

    def entry_rows(self):
        return self.stack.mysql.query("SELECT * FROM entries WHERE event_id = %s ORDER BY id",
                                      self.id)

    def draw_row(self):
        return self.stack.mysql.query("SELECT * FROM draws WHERE event_id = %s", self.id)[0]

    def lot(self, entry_ids):
        """These ids in the order that the published formula gives."""
        draw = self.draw_row()
        entries_hash = digest("".join(f"{entry}\n" for entry in sorted(entry_ids)))
        seed = digest(f"{draw['secret']}:{entries_hash}:{draw['beacon']}")
        return sorted(entry_ids, key=lambda entry: digest(f"{seed}:{entry}"))

    def _call(self, method, route, buyer, node, **params):
        return self._note(route, buyer, send(self._request(route, buyer, node, method, **params)))

    def _note(self, _route, buyer, reply):
        buyer.keep_cookies(reply)
        return reply
