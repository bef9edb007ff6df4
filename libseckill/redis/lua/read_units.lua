#!lua flags=no-writes
-- Reads what Redis has under some codes.
-- ARGV: event id, the names of an order's fields, codes.
-- Returns: for each code: { listed, free }, followed by whether its buyer's index entry leads to
--          it and by its order if it has a tr: hash.
-- include: order

local keys = keys_of(next_text())
local fields = next_fields()
local codes = { unpack(ARGV, arguments_read + 1) }
local listed = redis.pcall('ZMSCORE', keys.codes, unpack(codes))
local free = redis.pcall('ZMSCORE', keys.free, unpack(codes))

local reports = {}
for i, code in ipairs(codes) do
    local is_listed, is_free = listed[i] and 1 or 0, free[i] and 1 or 0
    if redis.call('EXISTS', keys.order .. code) == 0 then
        reports[i] = { is_listed, is_free }
    else
        local order = read_order(keys.order .. code, fields)
        local buyer = order[fields.buyer]
        local indexed = buyer and redis.pcall('HGET', keys.buyers, buyer) == code
        reports[i] = { is_listed, is_free, indexed and 1 or 0, unpack(order) }
    end
end
return reports
