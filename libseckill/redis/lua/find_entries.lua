#!lua flags=allow-oom
-- Finds the entries of a batch of buyers and changes none, so it also runs on a full Redis.
-- ARGV: the node's last verdict;
--       event id and how much of it has been seen; each buyer's key.
-- Returns: as enter.lua.
-- include: line

local root = load_root()
local event = load_event_as_seen(root)
if event.fault then
    return refuse('unavailable', event.fault)
end
local buyers, answers = { unpack(ARGV, arguments_read + 1) }, {}
local entries = load_entries(event, buyers)
for i, buyer in ipairs(buyers) do
    answers[i] = entries[buyer] and describe_entry(event, buyer, entries[buyer])
end
return { 'ok', queue_age_ms(ENTRY_QUEUE), root.verdict, now_ms, answers }
