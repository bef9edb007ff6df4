"""Where there is an SMS gateway, only who holds a phone can register it."""

import pytest

from support.accounts import log_in, me, register
from support.buyer import Buyer
from support.contract import assert_reason, ok
from support.receiver import Receiver
from support.sale import tally

ATTEMPTS = 5


@pytest.fixture
def gateway(scratch_stack):
    with Receiver.beside(scratch_stack) as receiver:
        receiver.open()
        scratch_stack.apache.restart(
            f"SeckillSmsUrl {receiver.url}",
            """SeckillSmsBody '{"to": "{phone}", "text": "{text}"}'""",
            'SeckillSmsVerifyTemplate "验证码 {code}"', "SeckillRateLimit sms 3/1h")
        yield receiver


def ask_for_code(stack, gateway, buyer):
    count = len(gateway.requests)
    assert ok(register(stack.node, buyer)) == {"sent": True, "verify": True}
    message = gateway.wait_for_requests(count + 1)[-1].json
    assert message["to"] == buyer.phone
    return message["text"].removeprefix("验证码 ")


def other_than(code):
    return f"{(int(code) + 1) % 10**6:06}"


def test_the_code_completes_a_registration_once(scratch_stack, gateway):
    stack, buyer = scratch_stack, Buyer()
    code = ask_for_code(stack, gateway, buyer)
    assert_reason(log_in(stack.node, buyer), "bad_login")
    assert_reason(register(stack.node, Buyer(), code=code), "bad_login", naming="code")
    assert_reason(register(stack.node, buyer, code=other_than(code)), "bad_login", naming="code")

    assert ok(register(stack.node, buyer, code=code)) == ok(me(stack.node, buyer))

    after_a_lost_reply = buyer.in_another_browser()
    assert ok(register(stack.node, after_a_lost_reply, code=code)) == ok(me(stack.node, buyer))
    assert_reason(register(stack.node, buyer, "another password", code=code), "bad_login",
                  naming="code")
    next_code = ask_for_code(stack, gateway, buyer)
    assert_reason(register(stack.node, buyer, code=next_code), "conflict")

    ok(stack.node.admin("POST", "/admin/erase", phone=buyer.phone))
    for table in ("accounts", "verifications", "messages"):
        assert stack.mysql.query(f"SELECT * FROM {table}") == []


def test_a_slow_first_code_works_however_it_is_typed(scratch_stack, gateway):
    for zero, form in (("0", "{} "), ("０", "\u3000{}"), ("٠", "\u200f{}\n")):
        buyer = Buyer()
        code = ask_for_code(scratch_stack, gateway, buyer)
        assert ask_for_code(scratch_stack, gateway, buyer) == code
        typed = form.format("".join(chr(ord(zero) + int(digit)) for digit in code))
        assert_reason(register(scratch_stack.node, buyer, code=code + "0"), "bad_login")
        ok(register(scratch_stack.node, buyer, code=typed))


def test_codes_are_few_short_lived_and_hard_to_guess(scratch_stack, gateway):
    stack, buyer = scratch_stack, Buyer()
    code = ask_for_code(stack, gateway, buyer)
    guesses = [other_than(code)] * ATTEMPTS + [code]
    assert tally(register(stack.node, buyer, code=each) for each in guesses) == {"bad_login": 6}

    code = ask_for_code(stack, gateway, buyer)
    stack.mysql.query("UPDATE verifications SET expires_at_ms = expires_at_ms - 600000")
    assert_reason(register(stack.node, buyer, code=code), "bad_login")

    eager = Buyer()
    assert tally(register(stack.node, eager) for _ in range(4)) == {"ok": 3, "rate_limited": 1}
    assert stack.mysql.query("SELECT phone FROM verifications") == [{"phone": eager.phone}]
