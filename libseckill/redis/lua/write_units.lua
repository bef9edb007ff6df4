#!lua
-- Copies the next page of an event's units from MySQL, during a rebuild or a running sale.
-- ARGV: event id, the lock's token, the sequence that the page follows, the one that it ends with;
--       the number of withdrawn codes, those codes; the names of an order's fields; for each unit:
--       score, code, fate (sold | void | free) and, unless it is free, its order's values and its
--       buyer's fingerprint.
-- include: lock
-- include: order
-- include: release

local event, refused = enter_locked_step()
if not event then
    return refused
elseif event.sequence ~= next_number() then
    return refuse('busy', 'The units of event ' .. event.id .. ' changed under its lock.')
end
local keys, last_sequence = event.keys, next_text()
local stock, void = event.stock, event.void

for _ = 1, next_number() do
    local code = next_text()
    redis.call('ZREM', keys.codes, code)
    local was_free = redis.call('ZREM', keys.free, code)
    if event.fault then
        redis.call('UNLINK', keys.order .. code)
    elseif redis.call('EXISTS', keys.order .. code) == 1 then
        invalidate(event, 'a withdrawn unit has been claimed')
    else
        stock = stock - was_free
    end
end

local fields = next_fields()
local write_order = order_writer(fields, {})
local listed, free, taken, index, fingerprints = {}, {}, {}, {}, {}

local function load_order(code, fate)
    local first = skip_arguments(#fields)
    local buyer, fingerprint = ARGV[first + fields.buyer - 1], next_text()
    redis.call('UNLINK', keys.order .. code)
    write_order(keys.order .. code, first)
    taken[#taken + 1] = code
    if fate == 'void' then
        void = void + 1
    else
        index[#index + 1] = buyer
        index[#index + 1] = code
        fingerprints[#fingerprints + 1] = fingerprint
    end
end

while has_more() do
    local score, code, fate = next_text(), next_text(), next_text()
    listed[#listed + 1] = score
    listed[#listed + 1] = code
    if fate == 'free' then
        free[#free + 1] = score
        free[#free + 1] = code
    else
        load_order(code, fate)
    end
end

call_with('ZADD', keys.codes, listed)
release_units(event, free, false)
call_with('ZREM', keys.free, taken)
redis.call('INCRBY', keys.count, #taken)
redis.call('HSET', keys.state, 'sequence', last_sequence, 'stock', stock + #listed / 2,
    'void', void, 'buyers', event.buyers + call_with('HSET', keys.buyers, index),
    'logged', redis.call('APPEND', keys.log, table.concat(fingerprints)))
note_change(event)
return 1
