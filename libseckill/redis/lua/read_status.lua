#!lua flags=no-writes
-- Reports how far events have been copied from MySQL, and their totals.
-- ARGV: event ids, or none for all that the root names.
-- Returns: for each event: { id, its fault or '', generation, version, sequence, totals, count,
--          size of sn:<eid>, whether it is locked, a pending pause's time and author, the last row
--          of entries that was copied and whether it was ranked, a resumable rebuild's last and
--          former sequence }.
-- include: lock

local root = load_root()
local ids = { unpack(ARGV, 2) }
if #ids == 0 and not root.fault then
    for i, entry in ipairs(registered_stamps(redis.call('HGETALL', ROOT))) do
        ids[i] = entry[1]
    end
end

-- Release 1.0.0 leaves the field as it is when it begins a rebuild, but changes the generation.
local function read_rebuild(event)
    local generation, last_sequence, known_sequence =
        string.match(redis.call('HGET', event.keys.state, 'rebuild') or '', '(%d+) (%d+) (%d+)')
    if root.fault or event.epoch ~= root.epoch or tonumber(generation) ~= event.generation then
        return 0, 0
    end
    return last_sequence, known_sequence
end

local reports = {}
for i, id in ipairs(ids) do
    local event = load_event(root, id)
    event.fault = root.fault or event.fault or find_damage(root, event)
    local line_row, line_ranked = unpack(redis.call('HMGET', event.keys.state, 'line_row',
        'line_ranked'))
    reports[i] = { id, event.fault or '', event.generation, event.version, event.sequence,
        totals_of(event), math.max(event.count, 0),
        math.max(measure('ZCARD', event.keys.codes), 0), is_locked(event.keys, root) and 1 or 0,
        event.held_ms, event.held_ms ~= 0 and redis.call('HGET', event.keys.state, 'held_by'),
        line_row, line_ranked, read_rebuild(event) }
end
return reports
