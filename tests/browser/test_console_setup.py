"""Setting a sale up in the console: events, goods and files of codes."""

from datetime import datetime

from support.console import (
    choose, control, drop_file, fill_in, go, open_console, see_stock, set_start)
from support.sale import MINUTE_MS, Sale


def test_an_event_is_created_in_the_zone_shown_and_priced_in_major_units(open_browser, stack):
    sale, taken = Sale(stack), stack.sale(stock=1, desc="Taken")
    console = open_console(open_browser, stack, "events/new")
    set_start(console, "2099-03-01T20:00")
    console.see("Asia/Shanghai, UTC+08:00. That is Mar 1, 2099, 12:00")
    fill_in(console, {"Number": taken.id, "Length": 90, "Total units": 7, "Price": "19.999"})
    choose(console, "Unit of “Length”", "minutes")

    console.click("Create the event")
    console.see("Type an amount such as 19.90.")
    console.fill("Price", "19.99")
    console.click("Create the event")
    console.see("This number is taken.")
    console.fill("Number", str(sale.id))
    console.click("Create the event")

    see_stock(console, free=7)
    status = sale.status()
    assert status["effectOn"] == datetime.fromisoformat("2099-03-01T12:00Z").timestamp() * 1000
    assert (status["duration"], status["price"]) == (90 * MINUTE_MS, 1999)
    assert taken.status()["desc"] == "Taken"


def test_an_edit_changes_only_what_was_edited(open_browser, stack):
    sale = stack.sale(stock=5, desc="Tea", price=1200, currency="JPY")
    console = open_console(open_browser, stack, f"events/{sale.id}/edit")
    assert control(console, "Price").get_attribute("value") == "1200"

    fill_in(console, {"Description": "Green tea", "Campaign": "x" * 65})
    console.click("Save changes")
    console.see("“Campaign” is too long.", ".field:has([aria-invalid=true])")
    console.fill("Campaign", "")
    console.click("Save changes")

    see_stock(console, free=5)
    assert sale.audit()[0]["detail"] == {"desc": {"from": "Tea", "to": "Green tea"}}


def test_a_time_that_summer_time_skips_is_refused(open_browser, stack):
    sale = stack.sale(stock=1)
    console = open_console(open_browser, stack, f"events/{sale.id}/edit")
    console.devtools("Emulation.setTimezoneOverride", timezoneId="Europe/Berlin")
    set_start(console, "2030-03-31T02:30")
    console.click("Save changes")
    console.see("This time does not exist in your time zone.")


def test_codes_are_imported_only_after_their_dry_run(open_browser, stack, tmp_path):
    sale, file = stack.sale(), tmp_path / "cards.csv"
    file.write_text("卡号,卡密\nN-1,PIN-A1\nN-2,PIN-B2\n", encoding="gb18030")
    console = open_console(open_browser, stack, f"events/{sale.id}")
    console.see("This event has no units")
    console.click("Import codes")

    drop_file(console, file)
    console.see("卡密", ".notice.bad")
    console.fill("Column", "B")
    console.click("Check again")
    console.see("PIN-B2", ".facts")
    assert sale.totals()["stock"] == 0

    with stack.mysql.connect() as session:
        session.begin()
        session.query(f"SELECT id FROM events WHERE id = {sale.id} FOR UPDATE")
        console.click("Import these codes")
        console.see("Storing the codes…", ".progress")
    see_stock(console, free=2)
    assert sorted(sale.ledger().codes) == ["PIN-A1", "PIN-B2"]

    go(console, f"events/{sale.id}/codes")
    file.write_text("code\nPIN-A1\n")
    drop_file(console, file)
    console.see("The event has all of these codes already.")
