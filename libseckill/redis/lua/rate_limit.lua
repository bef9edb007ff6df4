#!lua
-- A sliding window: the list holds the times of the last uses that were allowed, newest first.
-- A kind takes only so many new lists in a window, or made-up phones could fill the sale's Redis.
-- ARGV: the kind's key, the buyer's key, the uses that a window allows, its length.
-- Returns: 0 if this use is allowed, else the milliseconds until one is.
-- include: base

local NEW_LISTS_MAX = 200000

local kind_key, key, count, window_ms = next_text(), next_text(), next_number(), next_number()
if redis.call('EXISTS', key) == 0 then
    local new_lists = redis.call('INCR', kind_key)
    redis.call('PEXPIRE', kind_key, window_ms, 'NX')
    if new_lists > NEW_LISTS_MAX then
        return math.max(redis.call('PTTL', kind_key), 1)
    end
end
local oldest_ms = tonumber(redis.call('LINDEX', key, count - 1))
if oldest_ms and oldest_ms + window_ms > now_ms then
    return oldest_ms + window_ms - now_ms
end
redis.call('LPUSH', key, now_ms)
redis.call('LTRIM', key, 0, count - 1)
redis.call('PEXPIRE', key, window_ms)
return 0
