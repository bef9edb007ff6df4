#!lua flags=allow-oom
-- Reads a stretch of a line, for operators. A page begins after a position and not at a place, so
-- it skips nobody when those in front are served. Latecomers may share a position.
-- ARGV: event id; the last position read, or '', and how many of it were read; the most to read.
-- Returns: the buyers' keys; the same two values for the next page, or '' and 0 after the last.
-- include: line

local event = load_checked_event(load_root(), next_text())
if event.fault then
    return refuse('unavailable', event.fault)
end
local after, seen, most = next_text(), next_number(), next_number()
if line_has_ended(event) then
    return { {}, '', 0 }
end

local function count_before(text)
    return redis.call('ZLEXCOUNT', event.keys.line, '-', '(' .. text)
end

local first = math.min(count_before(after) + seen, count_before(after .. '\255'))
if is_before(event, DRAW_RANKED) then
    first = math.max(first, count_before('1'))
end
local buyers, last = redis.call('ZRANGE', event.keys.line, first, first + most - 1), ''
for i, member in ipairs(buyers) do
    last, buyers[i] = string.sub(member, 1, POSITION_SIZE), string.sub(member, POSITION_SIZE + 1)
end
if first + #buyers >= event.waiting then
    return { buyers, '', 0 }
end
return { buyers, last, first + #buyers - count_before(last) }
