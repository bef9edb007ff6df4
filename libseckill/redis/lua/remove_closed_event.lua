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
    local traces = {}
    while has_more() do
        traces[#traces + 1] = keys.trace .. next_text()
    end
    return redis.call('UNLINK', unpack(traces))
end
redis.call('UNLINK', keys.state, keys.free, keys.buyers, keys.log, keys.public, keys.codes,
    keys.count)
return redis.pcall('LREM', 'events', 0, event.id)
