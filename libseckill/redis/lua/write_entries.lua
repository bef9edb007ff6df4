#!lua
-- Copies the next page of an event's entries from MySQL, for a rebuild or to rank them by the lot.
-- ARGV: event id, the lock's token, the page's last row, whether it is ranked (1 | 0), its latest
--       arrival; the entries, as copy_entries takes them.
-- include: lock
-- include: line

local event, refused = enter_locked_step()
if not event then
    return refused
end
local last_row, is_ranked, arrival = next_text(), next_text(), next_number()
copy_entries(event)
arrival = math.max(arrival, tonumber(redis.call('HGET', event.keys.state, 'arrival')) or 0)
redis.call('HSET', event.keys.state, 'line_row', last_row, 'line_ranked', is_ranked,
    'arrival', digits(arrival))
return 1
