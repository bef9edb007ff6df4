"""The console imports what its dry run showed, and tells what became of it."""

from support.buyer import Buyer
from support.console import choose, drop_file, open_console, see_stock
from support.contract import ok
from support.logs import REDIS_OUTAGE, RESYNC

# The import's request goes through, but the page is told nothing of it.
LOSE_NEXT_REPLY = """
    const real = Object.getOwnPropertyDescriptor(XMLHttpRequest.prototype, "response");
    Object.defineProperty(XMLHttpRequest.prototype, "response", { configurable: true, get() {
        Object.defineProperty(XMLHttpRequest.prototype, "response", real);
        return null;
    } });
"""


def test_whatever_outdates_a_dry_run_brings_another(open_browser, stack, tmp_path):
    sale, file = stack.sale(), tmp_path / "codes.csv"
    file.write_text(f"code,other\n서울-1,부산-{sale.id}\n", encoding="cp949")
    console = open_console(open_browser, stack, f"events/{sale.id}/codes")
    drop_file(console, file)
    console.see("GB18030", ".facts")
    choose(console, "Encoding", "Korean (CP949)")
    console.see("서울-1", ".facts")

    console.fill("Column", "other")
    console.click("Import these codes")
    console.see("You changed how the file is read.")
    console.see("부산", ".facts")

    ok(sale.set(desc="Changed by a colleague"))
    console.click("Import these codes")
    console.see("The event has changed meanwhile")
    console.see("부산", ".facts")
    assert sale.ledger().codes == []

    console.run(LOSE_NEXT_REPLY)
    console.click("Import these codes")
    console.see("may have been stored")
    console.see("The event has all of these codes already.")
    assert sale.ledger().codes == [f"부산-{sale.id}"]


def test_codes_that_another_event_has_sold_are_asked_about(open_browser, stack, tmp_path):
    earlier, sale, file = stack.sale(stock=1), stack.sale(), tmp_path / "codes.csv"
    file.write_text(f"code\n{earlier.claim(Buyer())['coupon']}\n")
    console = open_console(open_browser, stack, f"events/{sale.id}/codes")
    drop_file(console, file)
    console.see(f"event {earlier.id} has sold 1", ".notice.bad")

    console.click("Import these codes")
    console.see("Two buyers could get the same code", "dialog")
    assert sale.ledger().codes == []
    console.click("Import anyway")

    see_stock(console, free=1)


def test_an_import_without_redis_says_what_was_stored(open_browser, scratch_stack, tmp_path):
    scratch_stack.error_log.expect(REDIS_OUTAGE, RESYNC)
    sale, file = scratch_stack.sale(), tmp_path / "codes.csv"
    file.write_text("code\nR-1\nR-2\n")
    console = open_console(open_browser, scratch_stack, f"events/{sale.id}/codes")

    with scratch_stack.redis.killed():
        drop_file(console, file)
        console.click("Import these codes")
        console.see("Codes stored: 2. The stock is now 2. They go on sale as soon as Redis")

    sale.wait_for_state("open")
    sale.check(sold=0)
