#!lua flags=allow-oom
-- Puts a unit back on offer if it is still neither free, claimed nor withdrawn. The caller has
-- found no order for it in MySQL. Repeating it changes nothing.
-- ARGV: event id, generation, code.
-- include: release

local event = load_checked_event(load_root(), next_text())
local generation, code, keys = next_number(), next_text(), event.keys
local score = redis.call('ZSCORE', keys.codes, code)
if event.fault or event.generation ~= generation or not score or
    redis.call('EXISTS', keys.order .. code) == 1 or redis.call('ZSCORE', keys.free, code) then
    return 0
end
release_units(event, { score, code }, true)
return 1
