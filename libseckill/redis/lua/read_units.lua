#!lua flags=no-writes
-- Reads what Redis has under some codes.
-- ARGV: event id, codes.
-- Returns: for each code: { listed, free }, followed by whether its buyer's index entry leads to
--          it and by its order if it has a tr: hash.
-- include: order

local keys = keys_of(next_text())
local codes = { unpack(ARGV, arguments_read + 1) }
local listed = redis.pcall('ZMSCORE', keys.codes, unpack(codes))
local free = redis.pcall('ZMSCORE', keys.free, unpack(codes))

local reports = {}
for i, code in ipairs(codes) do
    local is_listed, is_free = listed[i] and 1 or 0, free[i] and 1 or 0
    if redis.call('EXISTS', keys.trace .. code) == 0 then
        reports[i] = { is_listed, is_free }
    else
        local trace = read_trace(keys, code)
        local indexed = trace[BUYER] and redis.pcall('HGET', keys.buyers, trace[BUYER]) == code
        reports[i] = { is_listed, is_free, indexed and 1 or 0, unpack(trace) }
    end
end
return reports
