#!lua flags=allow-oom
-- Removes the private keys of an event that MySQL does not have.
-- ARGV: event id, the lock's token.
-- include: group
-- include: lock

local event, refused = enter_locked_step()
if not event then
    return refused
end
redis.call('HDEL', ROOT, 'e:' .. event.id)
set_group(event, nil)
return redis.call('UNLINK', event.keys.state, event.keys.free, event.keys.buyers, event.keys.log,
    event.keys.entries, event.keys.line)
