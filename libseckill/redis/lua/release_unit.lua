#!lua flags=allow-oom
-- Puts a unit back on offer if it is still neither free, claimed nor withdrawn. The caller has
-- found no order for it in MySQL. Repeating it changes nothing.
-- ARGV: event id, generation, code.
-- include: event

local event = load_checked_event(load_root(), next_text())
local generation, code, keys = next_number(), next_text(), event.keys
local score = redis.call('ZSCORE', keys.codes, code)
if event.fault or event.generation ~= generation or not score or
    redis.call('EXISTS', keys.trace .. code) == 1 or
    redis.call('ZADD', keys.free, 'NX', score, code) == 0 then
    return 0
end
redis.call('DECR', keys.count)
note_change(event)
return 1
