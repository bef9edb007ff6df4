#!lua flags=allow-oom
-- Copies orders from MySQL unless Redis has newer versions, deletes their queue entries, and tells
-- the waiting nodes. Repeating it changes nothing.
-- ARGV: event id, generation, why MySQL shows Redis to be behind or '', the verdicts' announcement,
--       the number of entries, their ids; then, for the announcement's orders in turn, either
--       'wins' and each code, or 'orders' and each code, state, version, unit's fate
--       (sold | void | free) and bill.
-- Returns: the number of units refunded, or nil where the copy is left to a rebuild.
-- include: event
-- include: order

local ORDER_ID_SIZE = 32

local root = load_root()
local event = load_checked_event(root, next_text())
local generation, behind, announcement = next_number(), next_text(), next_text()
local keys = event.keys

local entries = {}
for i = 1, next_number() do
    entries[i] = next_text()
end

local refunded = 0

local function forget_buyer(buyer, code)
    if redis.call('HGET', keys.buyers, buyer) == code then
        event.buyers = event.buyers - redis.call('HDEL', keys.buyers, buyer)
    end
end

local function copy_order(order, code, state, version, fate, bill)
    local key = keys.trace .. code
    local known = redis.pcall('HMGET', key, 'order', 'v')
    local known_version = tonumber(known[2]) or 0
    if known[1] ~= order then
        return fate == 'free' or invalidate(event, 'it lacks an order that MySQL has')
    elseif known_version >= tonumber(version) then
        return
    end
    if known_version == 0 then
        event.queued = event.queued - 1
    end
    if fate ~= 'sold' then
        forget_buyer(read_trace(keys, code)[BUYER], code)
    end
    if fate == 'free' then
        redis.call('UNLINK', key)
        redis.call('ZADD', keys.free, redis.call('ZSCORE', keys.codes, code) or 0, code)
        refunded = refunded + 1
    else
        redis.call('HSET', key, 'state', state, 'v', version)
        if bill ~= '' then
            redis.call('HSET', key, 'bill', bill)
        end
        event.void = event.void + (fate == 'void' and 1 or 0)
    end
end

-- A rebuild in another generation reads these orders from MySQL itself.
local function is_current()
    return not event.fault and event.generation == generation
end

if is_current() and behind ~= '' then
    invalidate(event, behind)
end
local are_wins = next_text() == 'wins'
for at = 1, #announcement, ORDER_ID_SIZE + 1 do
    local order = string.sub(announcement, at, at + ORDER_ID_SIZE - 1)
    if not is_current() then
        break
    elseif are_wins then
        copy_order(order, next_text(), 'won', '1', 'sold', '')
    else
        copy_order(order, next_text(), next_text(), next_text(), next_text(), next_text())
    end
end
if is_current() then
    redis.call('HSET', keys.state, 'queued', event.queued, 'void', event.void,
        'buyers', event.buyers)
    if refunded > 0 then
        redis.call('DECRBY', keys.count, refunded)
        note_change(event)
    end
end

if #entries > 0 then
    redis.call('XACK', QUEUE, 'recorders', unpack(entries))
    redis.call('HINCRBY', ROOT, 'entries', 0 - redis.call('XDEL', QUEUE, unpack(entries)))
end
if announcement ~= '' then
    redis.call('HSET', ROOT, 'verdict',
        redis.call('XADD', VERDICTS, 'MAXLEN', 64, '*', 'orders', announcement))
end
return is_current() and refunded
