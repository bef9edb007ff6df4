-- An event's private state, and the checks that tell an emptied key from a lost one.
--   epoch, generation, ready  the root and the rebuild that verified it; whether it may be trusted
--   version, sequence         how much of MySQL's event, and of its units, has been copied
--   stock, queued, void       totals; count:<eid> and the free set hold the others
--   buyers, logged            the sizes that the buyers' index and the winners' log should have
--   terms                     all settings as JSON; starts_ms, ends_ms, paused and bill repeat some
--   held_ms, held_by          a pending pause, which MySQL does not have yet
--   rebuild                   of an unfinished rebuild that may be resumed: its generation, its
--                             last sequence, and the sequence that the copy had before
--   reopened_us               when a change last made the nodes' marks wrong
-- include: root

local EVENT_NUMBERS = { 'generation', 'ready', 'version', 'sequence', 'stock', 'queued', 'void',
    'buyers', 'logged', 'starts_ms', 'ends_ms', 'paused', 'held_ms', 'reopened_us' }

local function find_damage(root, event)
    if event.count < 0 or event.free + event.count ~= event.stock then
        return 'its free and counted units do not add up to its stock'
    elseif measure('HLEN', event.keys.buyers) ~= event.buyers then
        return 'its index of buyers is not whole'
    elseif measure('STRLEN', event.keys.log) ~= event.logged then
        return 'its log of winners is not whole'
    elseif event.queued > 0 and root.entries == 0 then
        return 'a queued claim has left the queue without a verdict'
    end
end

local function load_event(root, id)
    local keys = keys_of(id)
    local row = redis.call('HMGET', keys.state, 'epoch', 'fault', 'bill', unpack(EVENT_NUMBERS))
    local event = { id = id, keys = keys, epoch = row[1], bill = row[3] or '' }
    for i, name in ipairs(EVENT_NUMBERS) do
        event[name] = tonumber(row[i + 3]) or 0
    end
    event.free = measure('ZCARD', keys.free)
    event.count = measure('GET', keys.count)
    if event.epoch ~= root.epoch or event.ready == 0 then
        event.fault = row[2] or 'it has not been verified on this Redis'
    end
    return event
end

local function stamp(event)
    if redis.call('HEXISTS', ROOT, 'e:' .. event.id) == 1 then
        redis.call('HSET', ROOT, 'e:' .. event.id, digits(now_us))
    end
end

-- Stops the event until it has been rebuilt from MySQL.
local function invalidate(event, fault)
    event.fault = fault
    redis.call('HSET', event.keys.state, 'ready', 0, 'fault', fault)
    stamp(event)
end

-- The caller may add how much of which generation's log it has seen: a log never shrinks.
local function load_checked_event(root, id, seen_generation, seen_logged)
    local event = load_event(root, id)
    event.fault = root.fault or event.fault
    if not event.fault then
        local damage = find_damage(root, event)
        if event.generation == seen_generation and event.logged < seen_logged then
            damage = 'Redis has gone back in time'
        end
        if damage then
            invalidate(event, damage)
        end
    end
    return event
end

-- Why a new buyer cannot claim now, or nil. sk_terms_refusal is its twin.
local function refusal(event)
    if now_ms >= event.ends_ms then
        return 'ended'
    elseif event.paused ~= 0 or event.held_ms ~= 0 then
        return 'paused'
    elseif now_ms < event.starts_ms or event.stock == 0 then
        return 'not_started'
    elseif event.free == 0 then
        return 'sold_out'
    end
end

-- Call with the event as it was before a change that may let buyers in.
local function note_change(event)
    if event.fault or refusal(event) then
        redis.call('HSET', event.keys.state, 'reopened_us', digits(now_us))
    end
    stamp(event)
end
