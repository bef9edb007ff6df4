#!lua flags=allow-oom
-- Ends a publication. If the keys add up, the event has this version and takes claims.
-- ARGV: event id, the lock's token, version, whether this ends a rebuild (1 | 0).
-- include: lock
-- include: public

local event, root = enter_locked_step()
if not event then
    return root
end
local version, rebuilt = next_text(), next_number() == 1
redis.call('HDEL', event.keys.state, 'rebuild')
local damage = find_damage(root, event)
if damage then
    -- The free set may hold codes that are not MySQL's. The next rebuild starts without it.
    redis.call('UNLINK', event.keys.free)
    invalidate(event, damage)
end
if damage or (event.fault and not rebuilt) then
    return refuse('busy', 'Event ' .. event.id .. ' must be rebuilt: ' .. event.fault)
end
redis.call('HSET', event.keys.state, 'ready', 1, 'version', version)
redis.call('HDEL', event.keys.state, 'fault')
redis.call('HSET', ROOT, 'e:' .. event.id, 0)
list_publicly(event.id)
note_change(event)
return 1
