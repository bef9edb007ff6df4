-- An event's entries, and the line in which the open ones stand.
--   sk:entries:<eid>  a buyer's key to id, state, version, queued, position, owner, phone
--   sk:line:<eid>     position .. key of each waiting entry that has a position, all with score 0
-- A position is '0' and the start of a lot number, or '1' and an arrival, so the lot's order comes
-- first. It is '' until the lot is drawn. sk_entry_position is the twin. The state granting is
-- known only here: the entry has left the line, and its claim is queued.
-- include: event

local POSITION_SIZE = 25

local function parse_entry(text)
    local id, state, version, queued, position, owner, phone =
        string.match(text or '', '^(%x+)\t(%l+)\t(%d+)\t(%d)\t(%x*)\t([^\t]*)\t(.*)$')
    return id and { id = id, state = state, version = tonumber(version), queued = queued == '1',
        position = position, owner = owner, phone = phone } or false
end

local function format_entry(entry)
    return entry.id .. '\t' .. entry.state .. '\t' .. entry.version ..
        (entry.queued and '\t1\t' or '\t0\t') .. entry.position .. '\t' .. entry.owner .. '\t' ..
        entry.phone
end

local function with_state(entry, state, version)
    return { id = entry.id, state = state, version = version, queued = false,
        position = entry.position, owner = entry.owner, phone = entry.phone }
end

local function member_of(buyer, entry)
    return entry and entry.state == 'waiting' and entry.position ~= '' and entry.position .. buyer
end

local function read_end(event, count, is_tail)
    local first, last = is_tail and -count or 0, is_tail and -1 or count - 1
    local buyers = count > 0 and redis.call('ZRANGE', event.keys.line, first, last) or {}
    for i, member in ipairs(buyers) do
        buyers[i] = string.sub(member, POSITION_SIZE + 1)
    end
    return buyers
end

-- Returns a table from each buyer to their entry or false, and a function that stores what has been
-- assigned to that table since. An entry is replaced, never altered.
local function load_entries(event, buyers)
    local before, entries = {}, {}
    local texts = #buyers > 0 and redis.call('HMGET', event.keys.entries, unpack(buyers)) or {}
    for i, text in ipairs(texts) do
        before[buyers[i]] = parse_entry(text)
        entries[buyers[i]] = before[buyers[i]]
    end
    return entries, function()
        local written, deleted, joined, gone = {}, {}, {}, {}
        for buyer, old in pairs(before) do
            local new = entries[buyer]
            if new ~= old then
                local old_member, new_member = member_of(buyer, old), member_of(buyer, new)
                gone[#gone + 1] = old_member ~= new_member and old_member or nil
                if new_member then
                    joined[#joined + 1] = '0'
                    joined[#joined + 1] = new_member
                end
                if new then
                    written[#written + 1] = buyer
                    written[#written + 1] = format_entry(new)
                else
                    deleted[#deleted + 1] = buyer
                end
                event.entering = event.entering + (new and new.queued and 1 or 0) -
                    (old and old.queued and 1 or 0)
            end
        end
        event.waiting = event.waiting - call_with('ZREM', event.keys.line, gone) +
            call_with('ZADD', event.keys.line, joined)
        event.entrants = event.entrants + call_with('HSET', event.keys.entries, written) -
            call_with('HDEL', event.keys.entries, deleted)
        redis.call('HSET', event.keys.state, 'entrants', event.entrants, 'waiting', event.waiting,
            'entering', event.entering)
    end
end

-- Sends these buyers' new versions to MySQL as one item of the queue. Call it before storing them.
local function queue_entries(event, entries, buyers)
    local lines = {}
    for i, buyer in ipairs(buyers) do
        local entry = entries[buyer]
        entry.queued = true
        lines[i] = table.concat({ entry.id, buyer, entry.phone, entry.owner, entry.state,
            entry.version, string.match(entry.position, '^10*(%d+)') or 0 }, '\t')
    end
    if #lines > 0 then
        redis.call('XADD', ENTRY_QUEUE, '*', 'event', event.id, 'generation',
            digits(event.generation), 'at', digits(now_ms), 'entries', table.concat(lines, '\n'))
        redis.call('HINCRBY', event.keys.state, 'line_changes', #lines)
    end
end

-- What its buyer is told: { id, state, version, queued, owner, place or 0 }.
local function describe_entry(event, buyer, entry)
    local state, place = entry.state, 0
    if state == 'granting' then
        state, place = 'waiting', 1
    elseif state == 'waiting' and line_has_ended(event) then
        state = 'lost'
    elseif state == 'waiting' and is_before(event, DRAW_RANKED) then
        state = string.sub(entry.position, 1, 1) == '1' and 'waiting' or 'entered'
    elseif state == 'waiting' then
        place = (redis.call('ZRANK', event.keys.line, entry.position .. buyer) or -1) + 1
    end
    return { entry.id, state, entry.version, entry.queued and 1 or 0, entry.owner, place }
end

-- Copies MySQL's entries from the remaining arguments. Each has its buyer, the version that this is
-- the verdict on, and then id, state, version, position, owner and phone. The id is '' for none.
local function copy_entries(event)
    local STRIDE, first, buyers = 8, arguments_read + 1, {}
    for at = first, #ARGV, STRIDE do
        buyers[#buyers + 1] = ARGV[at]
    end
    local entries, store = load_entries(event, buyers)
    for at = first, #ARGV, STRIDE do
        local known, version = entries[ARGV[at]], tonumber(ARGV[at + 4])
        local is_verdict = known and known.queued and known.version == tonumber(ARGV[at + 1])
        if not known or is_verdict or version > known.version or
            version == known.version and known.position == '' then
            entries[ARGV[at]] = ARGV[at + 2] ~= '' and { id = ARGV[at + 2], state = ARGV[at + 3],
                version = version, position = ARGV[at + 5], owner = ARGV[at + 6],
                phone = ARGV[at + 7] }
        end
    end
    store()
end
