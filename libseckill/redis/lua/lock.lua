#!lua flags=allow-oom
-- Takes an event's lock, unless another process has renewed it lately.
-- ARGV: event id, a random token.
-- include: lock

local id, token = next_text(), next_text()
local root, keys = load_root(), keys_of(id)
if root.fault then
    return refuse('busy', root.fault)
end
if is_locked(keys, root) then
    return refuse('busy', 'Event ' .. id .. ' is being published by another process.')
end
write_lock(keys, root, token)
return 1
