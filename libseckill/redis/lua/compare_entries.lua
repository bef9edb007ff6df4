#!lua flags=no-writes
-- Compares a page of MySQL's entries with Redis's. An entry whose change is on its way agrees.
-- ARGV: event id, generation, whether it is in a group (1 | 0); the entries, as copy_entries takes
--       them.
-- Returns: for each entry, '' if it agrees, and otherwise a text that changes when Redis's does.
-- include: line

local root = load_root()
local event = load_event(root, next_text())
if root.fault or event.fault or event.generation ~= next_number() then
    return refuse('busy', 'The event was published during its check.')
end
-- In these cases MySQL is the first to know that somebody has lost.
local may_have_lost = next_text() == '1' or line_has_ended(event)

local function agrees(buyer, entry, id, state, position, owner, phone)
    if not entry or entry.queued then
        return entry
    elseif entry.id ~= id or entry.owner ~= owner or entry.phone ~= phone then
        return false
    elseif entry.state == 'granting' then
        return event.queued > 0
    end
    local is_in_line = redis.call('ZSCORE', event.keys.line, entry.position .. buyer)
    if (not is_in_line) ~= (not member_of(buyer, entry)) then
        return false
    elseif entry.state ~= state then
        return entry.state == 'waiting' and state == 'lost' and may_have_lost
    end
    return state ~= 'waiting' or entry.position == position or
        entry.position == '' and string.sub(position, 1, 1) == '0' and is_before(event, DRAW_RANKED)
end

local STRIDE, differences = 8, {}
for at = arguments_read + 1, #ARGV, STRIDE do
    local text = redis.call('HGET', event.keys.entries, ARGV[at])
    differences[#differences + 1] = agrees(ARGV[at], parse_entry(text), ARGV[at + 2], ARGV[at + 3],
        unpack(ARGV, at + 5, at + 7)) and '' or text or 'missing'
end
return differences
