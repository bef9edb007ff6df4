#!lua flags=allow-oom
-- Completes a new root with the events that MySQL had after it was created.
-- ARGV: the root's epoch, the number of closed events, their ids, the other events' ids.
-- include: root

local root = load_root()
if root.damage or root.epoch ~= next_text() then
    return refuse('busy', 'Redis changed while its events were being listed.')
end
for _ = 1, next_number() do
    redis.call('SADD', CLOSED, next_text())
end
while has_more() do
    redis.call('HSETNX', ROOT, 'e:' .. next_text(), digits(now_us))
end
return redis.call('HSET', ROOT, 'listed', 1, 'closed', redis.call('SCARD', CLOSED))
