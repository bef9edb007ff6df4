#!lua flags=allow-oom
-- ARGV: event id, the lock's token.
-- include: lock

local event = enter_locked_step()
return event and redis.call('HDEL', event.keys.state, 'lock', 'lock_ends_ms')
