#!lua flags=allow-oom
-- Copies entries from MySQL unless Redis has newer versions, deletes their items of the queue, and
-- tells the waiting nodes. Repeating it changes nothing.
-- ARGV: event id, generation, the verdicts' announcement, the number of items, their ids; the
--       entries, as copy_entries takes them.
-- include: line

local event = load_event(load_root(), next_text())
local generation, announcement, items = next_number(), next_text(), {}
for i = 1, next_number() do
    items[i] = next_text()
end
-- A rebuild that has begun since reads these entries from MySQL.
if generation == event.generation and has_more() then
    copy_entries(event)
end
if #items > 0 then
    redis.call('XACK', ENTRY_QUEUE, 'recorders', unpack(items))
    redis.call('XDEL', ENTRY_QUEUE, unpack(items))
end
announce(announcement)
return 1
