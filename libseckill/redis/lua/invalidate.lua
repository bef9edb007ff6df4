#!lua flags=allow-oom
-- Stops an event until it has been rebuilt, unless a rebuild has begun since the fault was seen.
-- ARGV: event id, generation, the fault.
-- include: event

local event = load_event(load_root(), next_text())
if event.generation == next_number() then
    invalidate(event, next_text())
end
return 1
