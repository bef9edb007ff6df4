-- sk:group:<name> has the ids of a group's events, and each of those has the name in its field
-- group. It only spares MySQL work: the key there decides, and also knows the closed events.
-- include: event

local GROUP = 'sk:group:'

local function set_group(event, name)
    if event.group then
        redis.pcall('SREM', GROUP .. event.group, event.id)
        redis.call('HDEL', event.keys.state, 'group')
    end
    if name then
        redis.pcall('SADD', GROUP .. name, event.id)
        redis.call('HSET', event.keys.state, 'group', name)
    end
end

-- The set of those buyers who have an order in another event of the group. A queued claim does not
-- count, as MySQL may yet refuse it.
local function find_group_winners(root, event, buyers)
    local winners = {}
    for _, id in ipairs(redis.pcall('SMEMBERS', GROUP .. event.group)) do
        local sibling = id ~= event.id and load_event(root, id)
        if sibling and not sibling.fault and sibling.group == event.group then
            local keys = sibling.keys
            for i, code in ipairs(redis.pcall('HMGET', keys.buyers, unpack(buyers))) do
                local version = code and tonumber(redis.pcall('HGET', keys.order .. code, 'v'))
                winners[buyers[i]] = winners[buyers[i]] or version and version > 0
            end
        end
    end
    return winners
end
