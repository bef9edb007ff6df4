"""An event with a draw or a waiting list. It is free unless it is given a price."""

from dataclasses import replace

from support.checker import check_promises
from support.client import send
from support.contract import ok
from support.history import Restock, Result, Visit
from support.ledger import Draw
from support.line_rules import digest
from support.paid_sale import PaidSale
from support.rush import send_together
from support.sale import HOUR_MS, now_ms
from support.wait import wait_until

ACTIONS = {("POST", "entries"): "enter", ("GET", "entries"): "look",
           ("POST", "entries/leave"): "leave"}


class LineSale(PaidSale):
    def create(self, **settings):
        return super().create(**{"price": 0, "waitlist": 1, **settings})

    def create_draw(self, closes_in_ms=HOUR_MS // 2, **settings):
        self.draw_on = now_ms() + closes_in_ms
        self.create(mode="draw", drawOn=self.draw_on, **settings)
        self.note_commitment()
        return self

    def note_commitment(self):
        reply = self.stack.node.get(f"/draws/{self.id}")
        if reply.status == 200:
            self.history.commitments.add(reply["commitment"])

    def draw_now(self):
        """The API keeps drawOn once there are entries, and a test cannot wait for a safe one."""
        self.stack.mysql.query("UPDATE events SET draw_on_ms = %s, version = version + 1 "
                               "WHERE id = %s", now_ms(), self.id)
        ok(self.set(batch=self.status()["batch"]))

    def import_codes(self, text):
        reply = self.control("codes", body=text)
        self.history.restocks.append(
            Restock(self.status()["stock"], Result.of(reply.status), reply.started, reply.ended))
        return reply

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
        tokens = [buyer.token for buyer in buyers]
        replies = dict(send_together(requests, at_once))
        return [self._note("enter", buyer, tokens[index], replies[index])
                for index, buyer in enumerate(buyers)]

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

    # The verdict

    def published_draw(self):
        """None unless a lot has been drawn."""
        if not self.stack.mysql.query("SELECT 1 FROM draws WHERE event_id = %s AND stage >= 3",
                                      self.id):
            return None

        def the_draw_to_be_published():
            shown = self.stack.node.get(f"/draws/{self.id}")
            entries = self.stack.node.get(f"/draws/{self.id}/entries.txt")
            return "seed" in shown.json and entries.status == 200 and (shown, entries)

        shown, entries = wait_until(the_draw_to_be_published)
        return Draw(shown["commitment"], shown["count"], shown["entriesHash"], shown["secret"],
                    shown["beacon"], shown["seed"], entries.body.decode())

    def ledger_to_judge(self):
        ledger = super().ledger_to_judge()
        return replace(ledger, line=replace(ledger.line, draw=self.published_draw()))

    def judge(self):
        """The history keeps every promise. Unlike check, this allows offers still to come."""
        def the_tables_to_stand_still():
            ledger = self.ledger_to_judge()
            return ledger == self.ledger_to_judge() and ledger

        check_promises(self.history, wait_until(the_tables_to_stand_still))

    def _call(self, method, route, buyer, node, **params):
        request = self._request(route, buyer, node, method, **params)
        return self._note(ACTIONS[method, route], buyer, buyer.token, send(request))

    def _note(self, action, buyer, token_sent, reply):
        buyer.keep_cookies(reply)
        token = buyer.token if "Set-Cookie" in reply.headers else token_sent
        self.history.visits.append(Visit(
            action, buyer.phone, token, Result.of(reply.status), reply.reason, reply.started,
            reply.ended, reply.json.get("entry"), reply.json.get("state")))
        return reply
