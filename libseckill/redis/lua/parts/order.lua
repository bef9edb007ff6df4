-- A tr: hash holds the order of one code. To save memory, buyer is left out where it is the phone.
-- include: base

-- Places among read_trace's fields, which are in the order that sk_redis_read_order expects.
local ORDER, PHONE, BUYER = 1, 4, 6

local function read_trace(keys, code)
    local trace = redis.pcall('HMGET', keys.trace .. code, 'order', 'state', 'v', 'phone', 'uid',
        'buyer', 'at', 'bill')
    if trace.err then
        return { false, false, false, false, false, false, false, false }
    end
    trace[BUYER] = trace[BUYER] or trace[PHONE]
    return trace
end

local function write_trace(key, order, state, version, claimed_at_ms, buyer, phone, owner, bill)
    redis.call('HSET', key, 'phone', phone, 'state', state, 'uid', owner, 'order', order,
        'v', version, 'at', claimed_at_ms)
    if buyer ~= phone then
        redis.call('HSET', key, 'buyer', buyer)
    end
    if bill ~= '' then
        redis.call('HSET', key, 'bill', bill)
    end
end

-- The order that the index of buyers promises, with its code in front; nil if it is not there.
local function indexed_order(keys, buyer, code)
    local trace = read_trace(keys, code)
    return trace[ORDER] and trace[BUYER] == buyer and { code, unpack(trace) } or nil
end
