"""However a person writes their number they are one buyer, also to what 1.0.0 has stored."""

import subprocess
from itertools import count
from pathlib import Path

import phonenumbers
from phonenumbers import PhoneNumberFormat, PhoneNumberType

from support.accounts import import_users, legacy_user, log_in, member, register
from support.buyer import Buyer
from support.contract import assert_reason, ok
from support.helpdesk import erase, find_orders

# Arabic, Persian, Devanagari, Bengali, Thai, Burmese and full-width
ZEROS = "٠۰०০๐၀０"

_lines = count(1000)


def run_driver(stack, name, *arguments, lines):
    program = Path(stack.settings["reconciler"][0]).parent / "drivers" / name
    return subprocess.run([program, *arguments], input=lines, capture_output=True,
                          encoding="utf-8", check=True).stdout.split()


def argentine_forms():
    """Three ways to write a new number, the standard one first."""
    line = f"5555{next(_lines)}"
    return f"+54911{line}", f"+5411{line}", f"+541115{line}"


def spellings(number):
    """Pairs of the site's calling code and what is typed there."""
    e164, international, national = (phonenumbers.format_number(number, form) for form in (
        PhoneNumberFormat.E164, PhoneNumberFormat.INTERNATIONAL, PhoneNumberFormat.NATIONAL))
    anywhere = [e164, international, "00" + international[1:], international.replace(" ", "/"),
                *(international.translate({ord("0") + n: ord(zero) + n for n in range(10)})
                  for zero in ZEROS)]
    at_home = [national, phonenumbers.national_significant_number(number), *anywhere]
    return [(86, text) for text in anywhere] + [(number.country_code, text) for text in at_home]


def standard_form(number):
    e164 = phonenumbers.format_number(number, PhoneNumberFormat.E164)
    # Debian 12's data is from before Benin put 01 in front of every number.
    return "+22901" + e164[4:] if number.country_code == 229 and len(e164) == 12 else e164


def test_every_regions_example_mobile_is_read_in_every_form(stack):
    examples = [phonenumbers.example_number_for_type(region, PhoneNumberType.MOBILE)
                for region in sorted(phonenumbers.SUPPORTED_REGIONS)]
    expected = {typed: standard_form(number)
                for number in examples if number for typed in spellings(number)}
    lines = "".join(f"{country}\t{text}\n" for country, text in expected)

    read = run_driver(stack, "phone", lines=lines)

    assert len(set(expected.values())) > 230
    assert dict(zip(expected, read)) == expected


def test_an_argentine_number_is_one_buyer(stack):
    sale, (standard, *others) = stack.sale(stock=3), argentine_forms()
    ok(sale.claim(Buyer(standard)))

    for form in others:
        assert_reason(stack.node.get("/seckill", id=sale.id, phone=form, salt=sale.salt),
                      "already_won")

    sale.check(sold=1)


def test_an_order_stored_under_another_form_is_still_that_buyers(stack):
    sale, forms = stack.sale(stock=2), argentine_forms()
    # The driver takes a phone as it is, as 1.0.0 did, and as the buyer's credential too.
    config = stack.settings["reconciler"][2]
    _, order, _ = run_driver(stack, "grant", config, str(sale.id), lines=forms[2])

    def assert_known(route):
        for form in forms:
            assert_reason(stack.node.get(route, id=sale.id, phone=form, salt=sale.salt),
                          "already_won")

    assert_known("/seckill")
    ok(sale.claim(Buyer()))
    sale.wait_for_state("sold_out")
    assert_known("/seckill")
    ok(sale.control("close"))
    assert_known("/result")
    found = ok(stack.node.admin("GET", "/admin/orders", phone=forms[1]))["orders"]
    assert [each["order"] for each in found] == [order]


def test_accounts_stored_under_other_forms_still_log_in_and_are_erased(stack):
    forms, owners = argentine_forms(), [member(stack.node), Buyer()]
    ok(register(stack.node, owners[1], "the other one"))
    sale = stack.sale(stock=2, buyer="account")
    orders = {ok(sale.claim(owner))["order"] for owner in owners}
    ok(sale.control("close"))
    for owner, form in zip(owners, forms[1:]):
        stack.mysql.query("UPDATE accounts SET phone = %s WHERE phone = %s", form, owner.phone)

    assert ok(log_in(stack.node, Buyer(forms[0])))["phone"] == forms[1]
    assert ok(log_in(stack.node, Buyer(forms[2]), "the other one"))["phone"] == forms[2]
    assert_reason(register(stack.node, Buyer(forms[0])), "conflict")
    assert ok(import_users(stack.node, [legacy_user(Buyer(forms[0]))])) == {"added": 0, "known": 1}
    assert {each["order"] for each in find_orders(stack, phone=forms[2])} == orders

    ok(erase(stack, forms[0]))
    assert not stack.mysql.query("SELECT id FROM accounts WHERE phone IN %s", forms)
