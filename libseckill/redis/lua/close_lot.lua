#!lua flags=allow-oom
-- Ends the entries for a draw's lot, if its time has come. Later ones join the line behind it.
-- ARGV: event id, the time of the draw as MySQL has it.
-- Returns: the event's generation.
-- include: event

local event = load_checked_event(load_root(), next_text())
if event.fault or event.draw_on_ms ~= next_number() or now_ms < event.draw_on_ms then
    return refuse('busy', 'The draw of event ' .. event.id .. ' is not due.')
end
redis.call('HSET', event.keys.state, 'closed_draw_ms', digits(event.draw_on_ms))
return event.generation
