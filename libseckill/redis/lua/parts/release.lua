-- The only way onto the free set: for a new unit, for one whose order has ended, and in a repair.
-- include: event

-- scored has a score and a code for each unit. were_counted says that count:<eid> includes them.
local function release_units(event, scored, were_counted)
    if #scored == 0 then
        return
    end
    local order_keys = {}
    for i = 1, #scored / 2 do
        order_keys[i] = event.keys.order .. scored[2 * i]
    end
    redis.call('UNLINK', unpack(order_keys))
    redis.call('ZADD', event.keys.free, unpack(scored))
    if were_counted then
        redis.call('DECRBY', event.keys.count, #order_keys)
    end
    note_change(event)
end
