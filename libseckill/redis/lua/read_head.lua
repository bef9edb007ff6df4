#!lua flags=allow-oom
-- Reads the head of a line, to whom a grant is due, or the tail of one that has ended. If its event
-- is extended while it is being cleared, those who are left must be those who came first.
-- ARGV: event id, 'due' or 'lost', the most to read. Claims that are queued count towards the most.
-- Returns: the generation; whether any is due or has lost (1 | 0); { key, owner, phone } of each.
-- include: line

local event = load_checked_event(load_root(), next_text())
local wants_due, most = next_text() == 'due', next_number()
local applies = not event.fault and
    (wants_due and grant_is_due(event) or not wants_due and line_has_ended(event))
local count = wants_due and math.min(event.free, most - event.queued) or most
local buyers = read_end(event, applies and count or 0, not wants_due)
local entries, head = load_entries(event, buyers), {}
for i, buyer in ipairs(buyers) do
    if not entries[buyer] or entries[buyer].state ~= 'waiting' then
        invalidate(event, 'its line has somebody who does not wait')
        return { event.generation, 0, {} }
    end
    head[i] = { buyer, entries[buyer].owner, entries[buyer].phone }
end
return { event.generation, applies and event.waiting > 0 and 1 or 0, head }
