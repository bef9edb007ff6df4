#!lua flags=allow-oom
-- Notes that a draw has reached a stage, unless a rebuild has begun since its caller looked.
-- ARGV: event id, generation, the stage.
-- include: event

local event = load_event(load_root(), next_text())
local generation, stage = next_number(), next_number()
if event.generation == generation and event.stage < stage then
    redis.call('HSET', event.keys.state, 'stage', stage)
    note_change(event)
end
return 1
