-- Runs in Redis. Gives a phone the next code, once, while the event is open.
-- KEYS: the event, its free codes, its buyers, the new order. ARGV: salt, phone, owner, order id,
-- the time in ms.
-- Returns: { 'won', code } or { reason }.

local salt, phone, owner, order, now_ms = unpack(ARGV)
local event = redis.call("HMGET", KEYS[1], "salt", "effectOn", "duration")
if not event[1] then
    return { "no_event" }
end
local elapsed_ms = tonumber(now_ms) - tonumber(event[2])
if elapsed_ms < 0 then
    return { "not_started" }
elseif elapsed_ms >= tonumber(event[3]) then
    return { "ended" }
elseif salt ~= event[1] then
    return { "bad_salt" }
elseif redis.call("HEXISTS", KEYS[3], phone) == 1 then
    return { "already_won" }
end

local code = redis.call("LPOP", KEYS[2])
if not code then
    return { "sold_out" }
end
redis.call("HSET", KEYS[3], phone, order)
redis.call("HSET", KEYS[4], "code", code, "phone", phone, "owner", owner, "at", now_ms)
return { "won", code }
