#!lua flags=allow-oom
-- Pauses an event without MySQL. The pause is pending until a publication has moved it there.
-- ARGV: event id, who asks.
-- include: event

local event = load_event(load_root(), next_text())
if redis.call('HEXISTS', event.keys.state, 'terms') == 0 then
    return refuse('no_event', 'There is no event with id ' .. event.id .. '.')
end
if event.held_ms == 0 then
    redis.call('HSET', event.keys.state, 'held_ms', now_ms, 'held_by', next_text())
    stamp(event)
end
return 1
