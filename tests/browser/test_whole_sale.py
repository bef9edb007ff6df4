"""A sale from the operator's first click to the buyer's result, through the pages alone."""

from support.buyer import Buyer
from support.console import (
    choose, drop_file, fill_in, open_console, search_orders, see_stock, set_start)
from support.helpdesk import find_orders
from support.sale import Sale


def create_running_event(console, sale, texts_by_label):
    fill_in(console, {"Number": sale.id, "Length": 36500, **texts_by_label})
    choose(console, "Unit of “Length”", "days")
    set_start(console, "2020-01-01T10:00")
    console.click("Create the event")
    console.see(f"Event {sale.id}", ".subtitle")


def open_sale(open_browser, sale, buyer):
    phone = open_browser()
    phone.open(f"{sale.stack.node.url}/#/sale/{sale.id}")
    phone.fill("Mobile number", buyer.phone)
    return phone


def test_a_coupon_drop(open_browser, stack, tmp_path):
    sale, buyer, codes = Sale(stack), Buyer(), tmp_path / "codes.txt"
    codes.write_text("code\nSPRING-7Q4X\n")
    console = open_console(open_browser, stack, "events/new")
    create_running_event(console, sale, {"Description": "Spring tea"})
    console.click("Import codes")
    drop_file(console, codes)
    console.click("Import these codes")
    see_stock(console, free=1)

    phone = open_sale(open_browser, sale, buyer)
    phone.see("Spring tea")
    phone.click("Claim mine")
    phone.see("SPRING-7Q4X")

    see_stock(console, free=0, sold=1)
    console.see("Sold out", ".subtitle")
    console.click("Orders")
    search_orders(console, "Phone", buyer.phone)
    console.see("SPRING-7Q4X", ".order")


def test_a_paid_sale(open_browser, stack):
    sale, buyer = Sale(stack), Buyer()
    name = f"Teapot no. {sale.id}"
    console = open_console(open_browser, stack, "goods/new")
    fill_in(console, {"Number": sale.id, "Name": name, "Price": "299"})
    console.click("Create the item")
    console.see("¥299.00", ".rows")
    console.click("Events")
    console.click("New event")
    choose(console, "Item", name)
    create_running_event(console, sale, {"Total units": 2, "Price": "99.5"})

    phone = open_sale(open_browser, sale, buyer)
    phone.see(name)
    phone.see("99.50")
    phone.click("Buy now")
    phone.see("Reserved for you")
    console.see("awaiting payment: 1")

    console.click("Orders")
    search_orders(console, "Phone", buyer.phone)
    console.click("Mark paid")
    console.see("¥99.50", "dialog")
    console.click("Mark paid")
    console.see("Paid", ".order .badge")
    phone.reload()  # sooner than the page would ask by itself
    phone.see("Paid. It’s yours!")
    [order] = find_orders(stack, phone=buyer.phone)
    phone.see(order["coupon"])

    console.click("Mark shipped")
    console.fill("Tracking number (optional)", "SF1234")
    console.click("Mark shipped")
    console.see("SF1234", ".facts")
    phone.reload()
    phone.see("On its way")
    phone.see("SF1234")
