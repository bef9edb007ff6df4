#!lua flags=allow-oom
-- Completes a new root with the events that MySQL had after it was founded.
-- ARGV: the root's epoch, event ids.
-- include: root

local root = load_root()
if root.damage or root.epoch ~= next_text() then
    return refuse('busy', 'Redis changed while its events were being listed.')
end
while has_more() do
    redis.call('HSETNX', ROOT, 'e:' .. next_text(), digits(now_us))
end
return redis.call('HSET', ROOT, 'listed', 1)
