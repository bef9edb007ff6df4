#!lua
-- Puts an unfinished rebuild under a generation, keeps its pages, and notes how to resume it.
-- ARGV: event id, the lock's token, the generation, the last sequence to copy or 0 if the rebuild
--       may not be resumed any more, the sequence that the copy had before it.
-- include: lock

local event, refused = enter_locked_step()
if not event then
    return refused
end
local generation, last_sequence, known_sequence = next_text(), next_text(), next_text()
return redis.call('HSET', event.keys.state, 'generation', generation,
    'rebuild', table.concat({ generation, last_sequence, known_sequence }, ' '))
