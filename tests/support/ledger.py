"""What MySQL holds for one event."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Order:
    id: str
    phone: str
    code: str
    state: str = "won"
    holds_unit: bool = True
    is_live: bool = True  # stops its buyer from claiming again
    has_owner: bool = True  # an order adopted from a platform has none
    price: int = 0


@dataclass(frozen=True)
class Payment:
    id: str
    order: str  # the one that it named
    state: str = "applied"
    applied_to: str | None = None
    is_returned: bool = False


@dataclass(frozen=True)
class Ledger:
    codes: list[str]
    orders: list[Order]
    payments: list[Payment] = field(default_factory=list)
    listed_as_owed: frozenset[str] | None = None  # by /admin/refunds, if that was asked

    @classmethod
    def read(cls, mysql, event_id):
        serials = mysql.query("SELECT code FROM serials WHERE event_id = %s ORDER BY score",
                              event_id)
        rows = mysql.query("SELECT * FROM orders WHERE event_id = %s AND state <> 'refused'",
                           event_id)
        payments = mysql.query("SELECT payments.* FROM payments JOIN orders USING (claim_id)"
                               " WHERE event_id = %s", event_id)
        return cls(codes=[serial["code"].decode() for serial in serials],
                   orders=[Order(id=row["claim_id"], phone=row["phone"],
                                 code=row["code"].decode(), state=row["state"],
                                 holds_unit=row["held_code"] is not None,
                                 is_live=bool(row["live"]),
                                 has_owner=row["owner"] != "",
                                 price=row["price"]) for row in rows],
                   payments=[Payment(row["id"].decode(), row["claim_id"], row["state"],
                                     row["applied_to"], bool(row.get("returned_at_ms")))
                             for row in payments])
