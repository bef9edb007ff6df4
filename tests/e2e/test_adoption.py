"""What a management platform wrote into the public Redis keys becomes a sale."""

import pytest

from support.buyer import Buyer, crowd
from support.contract import assert_reason, ok
from support.platform import Platform
from support.sale import HOUR_MS, tally


@pytest.fixture
def platform(stack):
    return Platform(stack)


def test_a_platforms_codes_are_sold_by_their_index(platform):
    platform.write_event("ZED", "ABE", "MID")

    platform.announce()

    sale = platform.sale
    assert [sale.claim(buyer)["coupon"] for buyer in crowd(3)] == ["ZED", "ABE", "MID"]
    assert_reason(sale.claim(Buyer()), "sold_out")
    sale.check(sold=3)


def test_the_settings_come_from_the_platforms_hash(stack, platform):
    platform.write_event("A")

    ok(platform.sale.set())

    assert platform.sale.status(node=1).items() >= {
        "effectOn": platform.effect_on_s * 1000, "duration": HOUR_MS, "desc": "From the platform",
        "stock": 1}.items()
    assert stack.redis.client.lrange("events", 0, -1).count(str(platform.sale.id)) == 1


def test_codes_are_kept_byte_for_byte(platform):
    codes = ["k7a", "K7A", "004417", "4417", "茶-1", "a:b c", "it's \"%s\" \\", "9" * 64]
    platform.write_event(*codes)

    platform.announce()

    assert [platform.sale.claim(Buyer())["coupon"] for _ in codes] == codes
    platform.sale.check(sold=len(codes))


def test_an_unusable_code_is_left_out_with_a_warning(platform):
    platform.write_event("9" * 65, "two\nlines", "A")

    [warning] = platform.announce()["warnings"]

    assert "64 characters" in warning
    assert platform.sale.claim(Buyer())["coupon"] == "A"
    platform.sale.check(sold=1)


def test_adopting_again_adds_nothing(platform):
    platform.write_event("A", "B", "C")
    platform.announce()
    ok(platform.sale.claim(Buyer()))

    platform.announce()

    assert platform.sale.ledger().codes == ["A", "B", "C"]
    platform.sale.check(sold=1)


def test_a_platform_may_announce_before_it_has_written_any_code(platform):
    sale, buyer = platform.sale, Buyer()
    platform.list_event()
    platform.describe_event()
    assert platform.announce()["warnings"]
    assert_reason(sale.claim(buyer), "not_started")

    platform.add_codes("A")
    platform.announce()

    assert sale.claim(buyer)["coupon"] == "A"
    sale.check(sold=1)


def test_codes_that_a_platform_adds_in_a_sale_are_adopted_too(platform):
    sale = platform.sale
    platform.write_event("A", "B")
    platform.announce()
    ok(sale.claim(Buyer()))

    platform.add_codes("C", "D", first_index=3)
    ok(sale.claim(Buyer()))
    platform.announce()

    assert tally(sale.rush(crowd(5))) == {"ok": 2, "sold_out": 3}
    sale.check(sold=4)


def test_a_half_written_event_holds_up_no_other(stack, platform):
    platform.list_event()
    platform.add_codes("A")

    other = stack.sale(stock=1)

    ok(other.claim(Buyer()))
    assert_reason(platform.sale.event(), "no_event")
    platform.describe_event()
    platform.announce()
    assert platform.sale.claim(Buyer())["coupon"] == "A"


def test_withdrawn_codes_stay_withdrawn(stack, platform):
    sale = platform.sale
    platform.write_event("A", "B", "C", "D")
    platform.announce()
    ok(sale.set(stock=2))
    kept = sale.ledger().codes

    platform.add_codes("A", "B", "C", "D")
    platform.announce()

    assert sale.ledger().codes == kept
    assert tally(sale.rush(crowd(4))) == {"ok": 2, "sold_out": 2}
    sale.check(sold=2)


def test_an_order_of_the_older_service_stays_sold_and_is_shown_to_nobody(platform):
    sale, old_winner = platform.sale, Buyer()
    platform.write_event("A", "B")
    platform.write_old_order("A", old_winner.phone)

    platform.announce()

    assert_reason(sale.claim(old_winner), "already_won")
    assert_reason(sale.result(old_winner), "already_won")
    assert ok(sale.coupon(old_winner)) == {"sent": False}
    assert sale.claim(Buyer())["coupon"] == "B"
    sale.check(sold=2)


def test_a_second_old_order_of_one_phone_is_void(platform):
    sale, old_winner = platform.sale, Buyer()
    platform.write_event("A", "B", "C")
    platform.write_old_order("A", old_winner.phone)
    platform.write_old_order("B", old_winner.phone)

    platform.announce()

    assert sale.totals() == {"stock": 3, "free": 1, "queued": 0, "sold": 1, "void": 1}
    assert sale.claim(Buyer())["coupon"] == "C"
    assert_reason(sale.claim(Buyer()), "sold_out")
    sale.check(sold=2)


def test_a_starting_apache_adopts_without_setevent(scratch_stack):
    scratch_stack.apache.stop()
    platform, unfinished = Platform(scratch_stack), Platform(scratch_stack)
    unfinished.list_event()
    platform.write_event("A")

    scratch_stack.apache.start()

    platform.sale.wait_for_state("open")
    assert platform.sale.claim(Buyer())["coupon"] == "A"
    platform.sale.check(sold=1)
