#!lua flags=allow-oom
-- Tells the nodes that an event is closed, and removes its keys, a page of tr: hashes at a time.
-- Its id leaves the list "events" last, as the sign that nothing is left.
-- ARGV: event id, the lock's token, the version that closed the event; codes, or none for the
--       last step.
-- include: group
-- include: lock

local event, root = enter_locked_step()
if not event then
    return root
end
local keys, closing_version = event.keys, next_number()

-- The closing compared this paused copy with MySQL, and no claim can have come since. A copy of any
-- other version, as from an old dump, may lack winners, so its log is not sealed.
if not event.fault and not find_damage(root, event) and event.paused ~= 0 and
    event.version == closing_version - 1 then
    redis.call('HSET', ROOT, 'c:' .. event.id,
        table.concat({ digits(now_us), digits(event.generation), digits(event.logged) }, ' '))
end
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
set_group(event, nil)
redis.call('UNLINK', keys.state, keys.free, keys.buyers, keys.log, keys.public, keys.codes,
    keys.count, keys.entries, keys.line)
return redis.pcall('LREM', 'events', 0, event.id)
