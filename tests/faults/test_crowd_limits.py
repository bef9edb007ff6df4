"""A crowd hurts nobody else: a flood of new buyers in the rate limits and the captchas."""

from support.accounts import log_in, member
from support.buyer import Buyer, crowd
from support.contract import assert_reason, ok
from support.guards import ask_path, captcha_key, solve_captcha, win_by_path
from support.rush import send_together
from support.sale import HOUR_MS, now_ms, tally

BUYERS_MAX, CAPTCHAS_MAX = 200_000, 1_000_000
STEP = 20_000
FILL_INDEX = """
for first = ARGV[1], ARGV[2] - 1, 1000 do
    local members = {}
    for i = first, math.min(first + 1000, ARGV[2]) - 1 do
        members[#members + 1] = ARGV[3]
        members[#members + 1] = 'made-up:' .. i
        if ARGV[4] == 'lists' then redis.call('LPUSH', 'made-up:' .. i, 0) end
    end
    redis.call('ZADD', KEYS[1], unpack(members))
end"""


def fill(redis, index, size, expires_ms, keys="lists"):
    """In steps, as Redis answers nobody during a script."""
    missing = size - redis.zcard(index)
    for first in range(0, missing, STEP):
        redis.eval(FILL_INDEX, 1, index, first, min(first + STEP, missing), expires_ms, keys)


def test_a_flood_refuses_no_newcomer_and_frees_nobody_who_is_at_their_limit(scratch_stack):
    stack, index = scratch_stack, "sk:index:limit:path"
    stack.apache.restart("SeckillRateLimit path 2/1h")
    sale, redis = stack.sale(stock=1, guard="path"), stack.redis.client

    def ask_all(buyers):
        requests = [stack.node.request("POST", "/path", id=sale.id, phone=buyer.phone)
                    for buyer in buyers]
        return tally([reply for _, reply in send_together(requests, 16)])

    # The oldest keys, and so many that a blind choice would hit about ten of them.
    at_limit = crowd(1000)
    assert ask_all(at_limit * 2) == {"ok": 2000}
    fill(redis, index, BUYERS_MAX, now_ms() + HOUR_MS)
    keys_before = redis.dbsize()

    assert ask_all(crowd(2000)) == {"ok": 2000}

    assert (redis.zcard(index), redis.dbsize()) == (BUYERS_MAX, keys_before)
    assert ask_all(at_limit) == {"rate_limited": 1000}
    late = Buyer()
    win_by_path(sale, late)
    ok(ask_path(sale, late))
    assert_reason(ask_path(sale, late), "rate_limited")


def test_captchas_are_capped_and_a_new_one_works(scratch_stack):
    sale, buyer = scratch_stack.sale(stock=1, guard="captcha"), Buyer()
    redis, index = scratch_stack.redis.client, "sk:index:captchas"
    fill(redis, index, CAPTCHAS_MAX, now_ms() + HOUR_MS, keys="none")

    answer = solve_captcha(sale, buyer)

    assert redis.zcard(index) == CAPTCHAS_MAX and redis.zscore(index, captcha_key(sale, buyer))
    win_by_path(sale, buyer, answer)
    redis.unlink(index)


def test_expired_keys_leave_the_index_which_expires_too(scratch_stack):
    sale = scratch_stack.sale(stock=1, guard="path")
    redis, index = scratch_stack.redis.client, "sk:index:limit:path"
    fill(redis, index, 20, now_ms() - 1000, keys="none")

    ok(ask_path(sale, Buyer()))

    assert redis.zrange(index, 0, -1) == redis.keys("sk:limit:path:*")
    assert 0 < redis.pttl(index) <= 60_000


def test_erasure_takes_a_person_out_of_the_limits_and_their_indexes(scratch_stack):
    node, redis = scratch_stack.node, scratch_stack.redis.client
    buyer = member(node)
    ok(log_in(node, buyer))
    assert len(redis.keys("sk:limit:*")) == len(redis.keys("sk:index:*")) == 2

    ok(node.admin("POST", "/admin/erase", phone=buyer.phone))

    assert redis.keys("sk:limit:*") == redis.keys("sk:index:*") == []
