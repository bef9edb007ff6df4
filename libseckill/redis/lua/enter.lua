#!lua
-- Enters a batch of buyers, or takes them out of the line, and queues the changes. An entry does
-- not change while it is queued, so MySQL gets its versions one at a time. Safe to repeat.
-- ARGV: the node's last verdict;
--       event id and how much of it has been seen; 'enter' or 'leave'; for each buyer: their key,
--       a new id, their owner and their phone.
-- Returns: as claim.lua, with each buyer's entry as describe_entry gives it.
-- include: line

local root = load_root()
local event = load_event_as_seen(root)
if event.fault then
    return refuse('unavailable', event.fault)
end
local is_leaving = next_text() == 'leave'
local FIRST, STRIDE = arguments_read + 1, 4
local buyers = {}
for at = FIRST, #ARGV, STRIDE do
    buyers[#buyers + 1] = ARGV[at]
end

local room, arrival, closed_draw_ms = unpack(redis.call('HMGET', event.keys.state, 'max_entries',
    'arrival', 'closed_draw_ms'))
room, arrival = (tonumber(room) or 0) - event.entrants, tonumber(arrival) or 0
local takes_entries = room + event.entrants > 0
-- Once the freeze has begun, a clock that steps back must not reopen the lot.
local is_for_lot = now_ms < event.draw_on_ms and event.stage == 0 and
    tonumber(closed_draw_ms) ~= event.draw_on_ms

local function why_nobody_enters()
    local obstacle = refusal(event)
    if not takes_entries or not obstacle then
        return 'no_line'
    end
    return obstacle ~= 'draw' and obstacle ~= 'sold_out' and obstacle
end

local function next_position()
    if is_for_lot then
        return ''
    end
    arrival = math.max(arrival + 1, now_us)
    return string.format('1%024.0f', arrival)
end

local entries, store = load_entries(event, buyers)
local changed, refusals = {}, {}

local function leave(buyer)
    local entry = entries[buyer]
    if entry and entry.state == 'waiting' and not entry.queued and not line_has_ended(event) then
        entries[buyer] = with_state(entry, 'left', entry.version + 1)
        changed[#changed + 1] = buyer
    end
end

-- Returns why the buyer is turned away, if they are.
local function enter(buyer, id, owner, phone, obstacle)
    local entry = entries[buyer]
    local may_return = entry and not entry.queued and entry.owner == owner and
        (entry.state == 'left' or entry.state == 'lost' and not obstacle)
    if entry and not may_return then
        return nil
    elseif obstacle or (not entry and room <= 0) then
        return obstacle or 'line_full'
    end
    room = room - (entry and 0 or 1)
    entries[buyer] = { id = entry and entry.id or id, state = 'waiting',
        version = entry and entry.version + 1 or 1, position = next_position(), owner = owner,
        phone = phone }
    changed[#changed + 1] = buyer
end

local obstacle = why_nobody_enters()
for i, code in ipairs(redis.call('HMGET', event.keys.buyers, unpack(buyers))) do
    local at = FIRST + (i - 1) * STRIDE
    if is_leaving then
        leave(buyers[i])
    else
        refusals[i] = enter(buyers[i], ARGV[at + 1], ARGV[at + 2], ARGV[at + 3],
            code and 'already_won' or obstacle)
    end
end

local age_ms = queue_age_ms(ENTRY_QUEUE)
if #changed > 0 then
    queue_entries(event, entries, changed)
    store()
    redis.call('HSET', event.keys.state, 'arrival', digits(arrival))
end
local answers = {}
for i, buyer in ipairs(buyers) do
    answers[i] = refusals[i] and redis.status_reply(refusals[i]) or
        entries[buyer] and describe_entry(event, buyer, entries[buyer])
end
return { 'ok', age_ms, root.verdict, now_ms, answers }
