#!lua
-- Gives each buyer of a batch the order they have, or else the lowest free unit, and queues the new
-- claims as one entry. Repeating it takes no second unit.
-- ARGV: event id, generation and log size last seen; for each buyer: key, phone, owner, claim id,
--       fingerprint.
-- Returns: why the others get nothing, or 'ok'; the queue's age; the newest verdict's id; the time;
--          for each buyer: the code of a new claim, or their order, or nil.
-- include: event
-- include: order

local root = load_root()
local event = load_checked_event(root, next_text(), next_number(), next_number())
if event.fault then
    return refuse('unavailable', event.fault)
end
local keys = event.keys

local FIRST, STRIDE = arguments_read + 1, 5
local buyers = {}
for at = FIRST, #ARGV, STRIDE do
    buyers[#buyers + 1] = ARGV[at]
end

local answers, newcomers, first_asks = {}, {}, {}
for i, code in ipairs(redis.call('HMGET', keys.buyers, unpack(buyers))) do
    answers[i] = code and indexed_order(keys, buyers[i], code)
    if code and not answers[i] then
        invalidate(event, 'an order is missing')
        return refuse('unavailable', event.fault)
    elseif not code and not first_asks[buyers[i]] then
        first_asks[buyers[i]] = i
        newcomers[#newcomers + 1] = i
    end
end

-- A node that has not heard of the reopening would tell a new winner that they lost.
local function has_stale_marks()
    return event.reopened_us > root.seen_us and now_us < event.reopened_us + MARK_LIFETIME_US
end

local function take_units(wanted)
    local popped = redis.call('ZPOPMIN', keys.free, wanted)
    local codes, trace_keys = {}, {}
    for i = 1, #popped / 2 do
        codes[i] = popped[2 * i - 1]
        trace_keys[i] = keys.trace .. codes[i]
    end
    return redis.call('EXISTS', unpack(trace_keys)) == 0 and codes, trace_keys
end

local age_ms = queue_age_ms()

local function grant(codes, trace_keys)
    local index, fingerprints, lines, at_ms = {}, {}, {}, digits(now_ms)
    for n, code in ipairs(codes) do
        local i = newcomers[n]
        local buyer, phone, owner, order, fingerprint =
            unpack(ARGV, FIRST + (i - 1) * STRIDE, FIRST + i * STRIDE - 1)
        write_trace(trace_keys[n], order, 'queued', '0', at_ms, buyer, phone, owner, event.bill)
        index[2 * n - 1], index[2 * n] = buyer, code
        fingerprints[n] = fingerprint
        lines[n] = order .. '\t' .. code .. '\t' .. buyer .. '\t' .. phone .. '\t' .. owner
        answers[i] = code
    end
    redis.call('HSET', keys.buyers, unpack(index))
    redis.call('INCRBY', keys.count, #codes)
    redis.call('HSET', keys.state, 'buyers', event.buyers + #codes, 'queued', event.queued + #codes,
        'logged', redis.call('APPEND', keys.log, table.concat(fingerprints)))
    redis.call('XADD', QUEUE, '*', 'event', event.id, 'generation', digits(event.generation),
        'at', at_ms, 'bill', event.bill, 'age', age_ms, 'claims', table.concat(lines, '\n'))
    redis.call('HINCRBY', ROOT, 'entries', 1)
    event.free = event.free - #codes
end

local obstacle = refusal(event) or (has_stale_marks() and 'busy')
if not obstacle and #newcomers > 0 then
    local codes, trace_keys = take_units(#newcomers)
    if not codes then
        invalidate(event, 'a unit on offer has an order')
        return refuse('unavailable', event.fault)
    end
    grant(codes, trace_keys)
    obstacle = refusal(event)
    if obstacle then
        stamp(event)
    end
    -- A double click within the batch gets the first click's claim.
    for i, buyer in ipairs(buyers) do
        if not answers[i] and answers[first_asks[buyer]] then
            answers[i] = indexed_order(keys, buyer, answers[first_asks[buyer]])
        end
    end
end
return { obstacle or 'ok', age_ms, root.verdict, now_ms, answers }
