#!lua flags=allow-oom
-- Finds the orders of a batch of buyers and claims nothing, so it also runs on a full Redis.
-- ARGV: the node's last verdict;
--       event id and how much of it has been seen; the names of an order's fields; each buyer's
--       key.
-- Returns: as claim.lua.
-- include: event
-- include: order

local root = load_root()
local event = load_event_as_seen(root)
local fields, answers = next_fields(), {}
while not event.fault and has_more() do
    local buyer = next_text()
    local code = redis.call('HGET', event.keys.buyers, buyer)
    local order = code and indexed_order(event.keys, fields, buyer, code)
    if code and not order then
        invalidate(event, 'an order is missing')
    end
    answers[#answers + 1] = order
end
if event.fault then
    return refuse('unavailable', event.fault)
end
return { refusal(event) or 'ok', queue_age_ms(QUEUE), root.verdict, now_ms, answers }
