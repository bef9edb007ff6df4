-- A cap on expiring keys that anybody can make, such as with made-up phones, which could otherwise
-- fill the sale's Redis. An index ranks the keys of one kind by when they expire.

local SAMPLE_SIZE = 8
local PRUNED_MAX = 32

local function prune(index)
    local expired = math.min(redis.call('ZCOUNT', index, '-inf', now_ms), PRUNED_MAX)
    if expired > 0 then
        redis.call('ZREMRANGEBYRANK', index, 0, expired - 1)
    end
end

-- The lightest of a random sample goes, or of equals the oldest. If it were simply the oldest of
-- all, a password guesser could push out the count of their guesses with a flood of new phones. If
-- it were the lightest of all, then among heavy keys each newcomer would push out the last.
local function evict(index, newcomer, weigh_command)
    local sample = redis.call('ZRANDMEMBER', index, SAMPLE_SIZE, 'WITHSCORES')
    local victim, least_weight, earliest_ms = nil, math.huge, math.huge
    for i = 1, #sample, 2 do
        local key, expires_ms = sample[i], tonumber(sample[i + 1])
        local weight = key == newcomer and math.huge or redis.call(weigh_command, key)
        if weight < least_weight or (weight == least_weight and expires_ms < earliest_ms) then
            victim, least_weight, earliest_ms = key, weight, expires_ms
        end
    end
    redis.call('DEL', victim)
    redis.call('ZREM', index, victim)
end

-- Starts the lifetime of a key that has just been written. kind has index, the name of its index;
-- keys_max; and weigh_command, whose reply is larger for a key that is more worth keeping.
local function keep_capped(kind, key, lifetime_ms)
    redis.call('PEXPIRE', key, lifetime_ms)
    if redis.call('ZADD', kind.index, now_ms + lifetime_ms, key) == 1 then
        prune(kind.index)
        if redis.call('ZCARD', kind.index) > kind.keys_max then
            evict(kind.index, key, kind.weigh_command)
        end
    end
    redis.call('PEXPIRE', kind.index, lifetime_ms)
end
