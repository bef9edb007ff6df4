#!lua flags=no-writes
-- Reports how far events have been copied from MySQL, and their totals.
-- ARGV: event ids, or none for all that the root names.
-- Returns: for each event: { id, its fault or '', generation, version, sequence, stock, free,
--          queued, void, count, size of sn:<eid>, whether it is locked,
--          a pending pause's time and author }.
-- include: lock

local root = load_root()
local ids = { unpack(ARGV, 2) }
if #ids == 0 and not root.fault then
    for i, entry in ipairs(registered_stamps(redis.call('HGETALL', ROOT))) do
        ids[i] = entry[1]
    end
end

local reports = {}
for i, id in ipairs(ids) do
    local event = load_event(root, id)
    event.fault = root.fault or event.fault or find_damage(root, event)
    reports[i] = { id, event.fault or '', event.generation, event.version, event.sequence,
        event.stock, event.free, event.queued, event.void, math.max(event.count, 0),
        math.max(measure('ZCARD', event.keys.codes), 0), is_locked(event.keys, root) and 1 or 0,
        event.held_ms, event.held_ms ~= 0 and redis.call('HGET', event.keys.state, 'held_by') }
end
return reports
