"""An old shop's users keep their passwords, on its old pages and on new ones."""

import pytest

from support.accounts import (FIXED_SALT, PASSWORD, import_users, legacy_user, log_in, member, post,
                              salted_md5)
from support.buyer import Buyer, crowd
from support.contract import assert_reason, ok

INNER = salted_md5(PASSWORD, FIXED_SALT)


def stored_hashes(stack, buyer):
    rows = stack.mysql.query("SELECT password_hash FROM accounts WHERE phone = %s", buyer.phone)
    return [row["password_hash"] for row in rows]


@pytest.mark.parametrize("first", [PASSWORD, INNER], ids=["plain", "inner"])
def test_both_forms_log_in_before_and_after_the_upgrade(stack, first):
    buyer = Buyer()
    user = legacy_user(buyer)
    ok(import_users(stack.node, [user]))
    assert_reason(log_in(stack.node, buyer, user["hash"]), "bad_login")
    assert stored_hashes(stack, buyer) == [user["hash"]]

    ok(log_in(stack.node, buyer, first))

    assert stored_hashes(stack, buyer)[0].startswith("$argon2id$")
    ok(log_in(stack.nodes[1], buyer, PASSWORD))
    ok(log_in(stack.nodes[1], buyer, INNER))


def test_old_pages_still_work_after_a_password_change(stack):
    buyer = Buyer()
    ok(import_users(stack.node, [legacy_user(buyer)]))
    ok(log_in(stack.node, buyer))

    ok(post(stack.node, buyer, "/password", old=INNER, new="another good one"))

    ok(log_in(stack.node, buyer, salted_md5("another good one", FIXED_SALT)))


@pytest.mark.parametrize("salting, password", [
    ("picked", "0123456789abcdef" * 2), ("prefix", "123456"), ("suffix", "123456")])
def test_other_salts_and_ways_of_salting(stack, salting, password):
    buyer = Buyer()
    user = legacy_user(buyer, password, "our own salt", salting)

    ok(import_users(stack.node, [user], salting=salting, fixedSalt="our own salt"))

    ok(log_in(stack.node, buyer, password))


COMPOSED, DECOMPOSED = "cr\u00e8me br\u00fbl\u00e9e", "cre\u0300me bru\u0302le\u0301e"
MIXED = "cr\u00e8me bru\u0302le\u0301e"


@pytest.mark.parametrize("stored, typed", [
    (COMPOSED, DECOMPOSED), (DECOMPOSED, COMPOSED), (MIXED, MIXED)])
def test_a_password_hashed_as_it_was_typed_matches_on_any_keyboard(stack, stored, typed):
    buyer = Buyer()
    ok(import_users(stack.node, [legacy_user(buyer, stored)]))

    ok(log_in(stack.node, buyer, typed))

    ok(log_in(stack.node, buyer, stored))


def test_a_password_is_stored_composed(stack):
    buyer = Buyer()
    ok(post(stack.node, buyer, "/register", phone=buyer.phone, password=MIXED))

    ok(log_in(stack.node, buyer, COMPOSED))
    ok(log_in(stack.node, buyer, DECOMPOSED))
    assert_reason(log_in(stack.node, buyer, "creme brulee"), "bad_login")


def test_a_spreadsheets_csv(stack):
    buyer = Buyer()
    user = legacy_user(buyer)
    text = ("\ufeffSalt,nickname,phone,hash\r\n"
            f'{user["salt"]},"Li, ""Wei""",{buyer.phone[3:]},{user["hash"].upper()}\r\n\r\n')

    assert stack.node.admin("POST", "/admin/accounts", body=text.encode())["added"] == 1

    ok(log_in(stack.node, buyer))


def test_a_table_is_read_as_a_file_of_codes_is_but_salts_stay_exact(stack):
    above, below = crowd(2)
    digest = "7a" * 16
    text = (f"Our members\n'{above.phone}; {digest};'123456\n\n Phone ;HASH;Salt\n"
            f'="{below.phone}";{digest};" a;b c "\n;;\n')

    assert stack.node.admin("POST", "/admin/accounts", body=text.encode("utf-16"))["added"] == 2

    assert stack.mysql.query("SELECT user_salt FROM accounts WHERE phone IN %s ORDER BY phone",
                             (above.phone, below.phone)) == [
        {"user_salt": "'123456"}, {"user_salt": " a;b c "}]


@pytest.mark.parametrize("encoding, label, params", [
    ("cp949", "utf-8", {"charset": "CP949"}), ("cp949", "utf-8", {}),
    ("utf-8-sig", "CP949", {}), ("utf-16", "utf-8", {"charset": "UTF-16"}),
    ("utf-16-be", "utf-8", {"charset": "UTF-16BE"}), ("utf-16-le", "UTF-16LE", {})])
def test_a_csv_in_another_charset(stack, encoding, label, params):
    buyer = Buyer()
    user = legacy_user(buyer)
    text = f'nickname,phone,hash,salt\n똠방,{buyer.phone},{user["hash"]},{user["salt"]}\n'

    ok(stack.node.admin("POST", "/admin/accounts", body=text.encode(encoding),
                        headers={"Content-Type": f"text/csv; charset={label}"}, **params))

    assert stored_hashes(stack, buyer) == [user["hash"]]


@pytest.mark.parametrize("charset, naming", [
    ("klingon", "charset klingon is unknown"), ("CP949", "Line 2 is not valid CP949")])
def test_a_charset_that_does_not_fit_is_refused(stack, charset, naming):
    reply = stack.node.admin("POST", "/admin/accounts", body=b"phone,hash,salt\n\xff\xff\n",
                             charset=charset)

    assert_reason(reply, "bad_request", naming)


def test_an_import_is_audited_and_replaces_no_account(stack):
    registered = member(stack.node)
    users = [legacy_user(buyer, "an old password") for buyer in [registered, *crowd(2500)]]

    assert ok(import_users(stack.node, users)) == {"added": 2500, "known": 1}
    assert ok(import_users(stack.node, users)) == {"added": 0, "known": 2501}

    ok(log_in(stack.node, registered))
    audit = stack.mysql.query("SELECT detail FROM audit WHERE action = 'import_accounts'")
    assert {"detail": '{"added":2500,"known":1}'} in audit


@pytest.mark.parametrize("field, value", [
    ("phone", "12"), ("hash", "abc"), ("hash", "z" * 32), ("salt", "short"), ("salt", None)])
def test_a_bad_row_is_named_and_nothing_is_imported(stack, field, value):
    good, bad = crowd(2)

    reply = import_users(stack.node, [legacy_user(good), legacy_user(bad) | {field: value}])

    assert_reason(reply, "bad_request", naming=f"Row 2: {field}")
    assert stored_hashes(stack, good) == []


@pytest.mark.parametrize("body, params, naming", [
    (b"", {}, "no user"),
    (b"phone,password,salt\n", {}, "column hash"),
    (b'phone,hash,salt\n"138', {}, "quote"),
    ("phone,hash,salt".encode("utf-16-le"), {}, "UTF-8"),
    (b"", {"salting": "none"}, "salting"),
    (b"", {"fixedSalt": "abc"}, "fixedSalt")])
def test_an_unusable_import_says_why(stack, body, params, naming):
    reply = stack.node.admin("POST", "/admin/accounts", body=body, **params)

    assert_reason(reply, "bad_request", naming=naming)
