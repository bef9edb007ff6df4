"""The hidden path and the captcha."""

import struct

import pytest

from support.buyer import Buyer, crowd
from support.contract import assert_reason, ok
from support.guards import (ask_captcha, ask_path, captcha_key, claim_by, solve_captcha,
                            win_by_path)
from support.sale import HOUR_MS, MINUTE_MS, now_ms, tally
from support.wait import wait_until


@pytest.mark.both_mpms
def test_a_path_from_one_node_wins_on_another_without_a_salt(stack):
    sale, buyer = stack.sale(stock=2, guard="path"), Buyer()

    given = ok(ask_path(sale, buyer))
    win = ok(claim_by(given["path"], sale, buyer, node=1))

    assert abs(given["expires"] - now_ms() - MINUTE_MS) < 20_000
    assert win["coupon"] and ok(claim_by(given["path"], sale, buyer)) == win
    assert sale.totals()["sold"] == 1


def test_a_path_is_the_only_way_in_and_serves_nobody_else(stack):
    sale, other_sale = (stack.sale(stock=2, guard="path") for _ in range(2))
    buyer = Buyer()
    path = ok(ask_path(sale, buyer))["path"]
    other_phone, other_browser = Buyer(), buyer.in_another_browser()
    other_phone.cookies = buyer.cookies
    ok(ask_path(sale, other_browser))

    for reply in (sale.claim(buyer),
                  claim_by(path, other_sale, buyer),
                  claim_by(path, sale, other_phone),
                  claim_by(path, sale, other_browser),
                  claim_by(path, sale, buyer.in_another_browser()),
                  claim_by("f" + path[1:], sale, buyer),
                  claim_by(path[:-1], sale, buyer)):
        assert_reason(reply, "bad_path")
    assert_reason(stack.node.get(f"/seckill/{path}"), "bad_method")
    assert sale.totals()["free"] == other_sale.totals()["free"] == 2


def test_nothing_is_given_before_the_start(stack):
    sale, buyer = stack.sale(stock=1, guard="captcha", effectOn=now_ms() + HOUR_MS), Buyer()

    assert_reason(ask_captcha(sale, buyer), "not_started")
    assert_reason(ask_path(sale, buyer), "not_started")
    assert buyer.token is None


def test_an_event_gives_only_what_its_guard_needs(stack):
    unguarded = stack.sale(stock=1)

    assert_reason(ask_path(unguarded, Buyer()), "bad_request", "needs no path")
    assert_reason(claim_by("0" * 44, unguarded, Buyer()), "bad_path")
    assert_reason(ask_captcha(stack.sale(stock=1, guard="path"), Buyer()), "bad_request",
                  "needs no captcha")


def test_an_event_for_accounts_gives_nothing_to_a_visitor(stack):
    sale = stack.sale(stock=1, guard="captcha", buyer="account")

    assert_reason(ask_captcha(sale, Buyer()), "login_required")
    assert_reason(ask_path(sale, Buyer()), "login_required")


@pytest.mark.parametrize("state, stop", [
    ("sold_out", lambda sale: ok(sale.set(stock=1))),
    ("paused", lambda sale: ok(sale.control("pause"))),
    ("ended", lambda sale: sale.end()),
], ids=["sold_out", "paused", "ended"])
def test_only_a_winner_gets_a_path_once_nobody_can_claim(stack, state, stop):
    sale, (winner, late) = stack.sale(stock=2, guard="captcha"), crowd(2)
    win = win_by_path(sale, winner, solve_captcha(sale, winner))

    stop(sale)

    wait_until(lambda: ask_captcha(sale, Buyer()).reason == state, f"the sale to be {state}")
    assert_reason(ask_path(sale, late), state)
    assert_reason(ask_path(sale, winner.in_another_browser()), "already_won")
    ok(ask_captcha(sale, winner))
    assert win_by_path(sale, winner) == win


def test_a_late_crowd_costs_no_redis(scratch_stack):
    sale = scratch_stack.sale(stock=1, guard="captcha", effectOn=now_ms() + HOUR_MS)
    late = crowd(30)

    with scratch_stack.redis.monitored() as commands:
        replies = [ask(sale, buyer) for buyer in late for ask in (ask_captcha, ask_path)]

    assert tally(replies) == {"not_started": 60}
    assert [command for command in commands if "sk:captcha" in command or "sk:limit" in command
            or any(buyer.phone in command for buyer in late)] == []


@pytest.mark.both_mpms
def test_a_captcha_is_a_fresh_png_whose_answer_gives_one_path(stack):
    sale, buyer = stack.sale(stock=1, guard="captcha"), Buyer()
    first, second = ask_captcha(sale, buyer), ask_captcha(sale, buyer)
    answer = solve_captcha(sale, buyer)

    path = ok(ask_path(sale, buyer, answer, node=1))["path"]

    assert first.headers["Content-Type"] == "image/png"
    assert first.headers["Cache-Control"] == "no-store"
    assert first.body[:8] == b"\x89PNG\r\n\x1a\n" and first.body != second.body
    assert struct.unpack(">II", first.body[16:24]) == (200, 70)
    assert_reason(ask_path(sale, buyer, answer), "bad_captcha")
    ok(claim_by(path, sale, buyer))


def test_a_wrong_answer_uses_the_captcha_up_but_a_missing_one_does_not(stack):
    sale, (careless, wrong) = stack.sale(stock=1, guard="captcha"), crowd(2)

    answer = solve_captcha(sale, careless)
    assert_reason(ask_path(sale, careless), "bad_captcha", "captcha")
    ok(ask_path(sale, careless, answer))

    answer = solve_captcha(sale, wrong)
    assert_reason(ask_path(sale, wrong, answer + 1), "bad_captcha")
    assert_reason(ask_path(sale, wrong, answer), "bad_captcha")


def test_nobody_else_can_use_or_spoil_a_captcha(stack):
    sale, other_sale = (stack.sale(stock=1, guard="captcha") for _ in range(2))
    buyer, other_phone = crowd(2)
    answer = solve_captcha(sale, buyer)
    other_phone.cookies = buyer.cookies

    assert_reason(ask_path(other_sale, buyer, answer), "bad_captcha")
    assert_reason(ask_path(sale, other_phone, answer), "bad_captcha")
    assert_reason(ask_path(sale, buyer.in_another_browser(), answer), "bad_captcha")
    ok(ask_captcha(sale, buyer.in_another_browser()))
    assert stack.node.call("HEAD", "/captcha", headers=buyer.cookie_header(), id=sale.id,
                           phone=buyer.phone).status == 405
    ok(ask_path(sale, buyer, answer))


def test_paths_and_captchas_expire(scratch_stack):
    stack = scratch_stack
    stack.apache.restart("SeckillPathLifetime 1s", "SeckillCaptchaLifetime 1s")
    by_path, by_captcha = stack.sale(stock=1, guard="path"), stack.sale(stock=1, guard="captcha")
    buyer = Buyer()
    given = ok(ask_path(by_path, buyer))
    answer = solve_captcha(by_captcha, buyer)

    wait_until(lambda: by_path.event()["time"] > given["expires"] + 100, "the path to expire")
    wait_until(lambda: not stack.redis.client.exists(captcha_key(by_captcha, buyer)),
               "the captcha to expire")

    assert_reason(claim_by(given["path"], by_path, buyer), "bad_path")
    assert_reason(ask_path(by_captcha, buyer, answer), "bad_captcha")
