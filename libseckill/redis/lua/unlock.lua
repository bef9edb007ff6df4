#!lua flags=allow-oom
-- Gives up an event's lock, unless it has passed to another process.
-- ARGV: event id, the lock's token.
-- include: lock

local event = enter_locked_step()
return event and redis.call('HDEL', event.keys.state, 'lock', 'lock_ends_ms')
