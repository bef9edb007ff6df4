#!lua flags=allow-oom
-- Pauses an event without MySQL. The pause is pending until a publication has moved it there.
-- ARGV: event id, the version that it must have or -1 for any, who asks.
-- include: event

local event = load_event(load_root(), next_text())
if redis.call('HEXISTS', event.keys.state, 'terms') == 0 then
    return refuse('no_event', 'There is no event with id ' .. event.id .. '.')
end
-- A copy that is being rebuilt has no version to compare. In doubt, the sale stops.
local if_version = next_number()
if if_version >= 0 and event.version > 0 and if_version ~= event.version then
    return refuse('conflict', 'This event has changed: it is at version ' .. event.version .. '.')
end
if event.held_ms == 0 then
    redis.call('HSET', event.keys.state, 'held_ms', now_ms, 'held_by', next_text())
    stamp(event)
end
return 1
