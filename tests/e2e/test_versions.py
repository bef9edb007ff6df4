"""A change to an event or an item is made to what its author saw."""

from concurrent.futures import ThreadPoolExecutor

from support.buyer import Buyer
from support.contract import assert_reason, ok
from support.logs import MYSQL_OUTAGE, REDIS_OUTAGE, RESYNC
from support.node import basic_auth
from support.rush import send_together
from support.sale import Sale, now_ms, tally
from support.wait import wait_until


def import_codes(sale, codes, **params):
    return sale.control("codes", body="\n".join(codes).encode(),
                        headers={"Content-Type": "text/plain"}, **params)


def test_every_change_of_an_event_needs_the_version_that_it_names(stack):
    sale = stack.sale(stock=50)
    stale = sale.status()["version"]
    current = ok(import_codes(sale, [f"GIFT-{n}" for n in range(100)], ifVersion=stale))["version"]
    audit = sale.audit()

    for version in (stale, 0, current + 1):
        for refusal in (sale.set(stock=60, ifVersion=version),
                        import_codes(sale, ["LATE-1"], ifVersion=version),
                        import_codes(sale, ["LATE-1"], ifVersion=version, dryRun=1),
                        *(sale.control(action, ifVersion=version)
                          for action in ("pause", "resume", "close"))):
            assert_reason(refusal, "conflict")
    assert_reason(sale.set(stock=60, ifVersion="latest"), "bad_request", naming="ifVersion")
    ok(sale.claim(Buyer()))
    status = sale.status()
    assert (status["version"], status["stock"], sale.audit()) == (current, 150, audit)
    assert "version" not in sale.event().json

    assert ok(import_codes(sale, ["LATE-1"], dryRun=1))["version"] == current
    current = ok(sale.set(stock=160, ifVersion=current))["version"]
    for action, state in (("pause", "paused"), ("resume", "open")):
        changed = ok(sale.control(action, ifVersion=current))
        assert (changed["state"], changed["version"]) == (state, current + 1)
        current += 1
    sale.check(sold=1)
    assert ok(sale.control("close", ifVersion=current))["closed"]


def test_of_operators_who_name_one_version_at_once_only_one_succeeds(stack):
    def race(route, **params):
        calls = [node.request("POST", route, headers=basic_auth(node.admin_login), id=sale.id,
                              desc=f"Try {index} at {params['ifVersion']}", **params)
                 for index, node in enumerate(stack.nodes * 2)]
        replies = [reply for _, reply in send_together(calls, at_once=4)]
        assert tally(replies) == {"ok": 1, "conflict": 3}
        return next(reply.json for reply in replies if reply.status == 200)

    sale = Sale(stack)
    assert_reason(sale.set(effectOn=now_ms(), duration="1h", ifVersion=1), "conflict")
    for version in (0, 1):
        event = race("/setevent", effectOn=now_ms(), duration="1h", ifVersion=version)
        item = race("/admin/goods", name="Teapot", ifVersion=version)

        assert (event["version"], item["version"]) == (version + 1, version + 1)
        assert sale.status()["desc"] == event["desc"]
        assert item in ok(stack.node.admin("GET", "/admin/goods"))["goods"]


def test_a_pause_checks_its_version_with_either_store_down(scratch_stack):
    stack = scratch_stack
    stack.error_log.expect(MYSQL_OUTAGE, REDIS_OUTAGE, RESYNC)
    first, second = stack.sale(stock=1), stack.sale(stock=1)
    with stack.mysql.killed():
        assert_reason(first.control("pause", ifVersion=2), "conflict")
        assert first.status()["state"] == "open"
        ok(first.control("pause", ifVersion=1))
        assert_reason(first.claim(Buyer()), "paused")
    stack.wait_until_healthy()
    with stack.redis.killed():
        assert_reason(second.control("pause", ifVersion=2), "conflict")
        ok(second.control("pause", ifVersion=1))
    second.wait_for_state("paused")


def test_a_lower_stock_withdraws_generated_codes_first(stack):
    sale = stack.sale(stock=5)
    # Another event's unused codes look generated, but somebody supplied them.
    imported = [f"0000{n:04X}-ABCD" for n in range(100)]
    ok(import_codes(sale, imported))

    ok(sale.set(stock=100))
    assert sorted(sale.ledger().codes) == imported

    ok(sale.set(stock=102))
    ok(sale.set(stock=99))
    assert sorted(sale.ledger().codes) == imported[:99]
    sale.check(sold=0)


def test_generated_codes_that_an_older_release_stored_are_known_by_their_form(stack):
    sale = stack.sale(stock=2)
    ok(import_codes(sale, ["GIFT-1", "GIFT-2"]))
    stack.mysql.query(f"UPDATE serials SET is_generated = NULL WHERE event_id = {sale.id}")

    ok(sale.set(stock=2))

    assert sorted(sale.ledger().codes) == ["GIFT-1", "GIFT-2"]


def test_the_kind_of_buyer_cannot_change_while_a_claim_is_queued(stack):
    sale = stack.sale(stock=1)
    with stack.mysql.connect() as session:
        session.begin()
        session.query(f"SELECT generation FROM fences WHERE event_id = {sale.id} FOR UPDATE")
        with ThreadPoolExecutor() as background:
            background.submit(sale.claim, Buyer())
            wait_until(lambda: sale.totals()["queued"] == 1, "the claim to be queued")
            refusal = sale.set(buyer="account")
            session.query("ROLLBACK")

    assert_reason(refusal, "conflict", naming="buyer")
    assert sale.status()["buyer"] == "phone"
    sale.check(sold=1)
