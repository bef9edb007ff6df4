#!lua flags=allow-oom
-- Tells the nodes that an event is closed, and removes its keys, a page of tr: hashes at a time.
-- Its id leaves the list "events" last, as the sign that nothing is left.
-- ARGV: event id, the lock's token; codes, or none for the last step.
-- include: lock

local event, refused = enter_locked_step()
if not event then
    return refused
end
local keys = event.keys
redis.call('SADD', CLOSED, event.id)
redis.call('HSET', ROOT, 'closed', redis.call('SCARD', CLOSED))
redis.call('HDEL', ROOT, 'e:' .. event.id)
redis.call('HSET', keys.state, 'ready', 0)
if has_more() then
    local order_keys = {}
    while has_more() do
        order_keys[#order_keys + 1] = keys.order .. next_text()
    end
    return redis.call('UNLINK', unpack(order_keys))
end
redis.call('UNLINK', keys.state, keys.free, keys.buyers, keys.log, keys.public, keys.codes,
    keys.count)
return redis.pcall('LREM', 'events', 0, event.id)
