-- A tr: hash holds the order of one code. model/order_fields.h defines its fields, and the caller
-- names those that travel; a script reads the few that it needs, and passes the others on unread.
-- To save memory, buyer is left out where it is the phone, bill where the order is free, and offer
-- where it is 0.
-- include: base

-- Reads a list of names. fields[1] is the first name, and fields.phone is the place of 'phone'.
local function next_fields()
    local fields = {}
    for name in string.gmatch(next_text(), '%S+') do
        fields[#fields + 1] = name
        fields[name] = #fields
    end
    return fields
end

-- The values of these fields, with false for those that are missing.
local function read_order(key, fields)
    local values = redis.pcall('HMGET', key, unpack(fields))
    if values.err then
        values = {}
        for i = 1, #fields do
            values[i] = false
        end
    end
    values[fields.buyer] = values[fields.buyer] or values[fields.phone]
    return values
end

-- Returns write(key, first), which sets the fields to the arguments from ARGV[first] on. words has
-- names and values that every order gets; it is reused, as a rush writes thousands a second.
local function order_writer(fields, words)
    local shared = #words
    return function(key, first)
        local count, phone = shared, fields.phone and ARGV[first + fields.phone - 1]
        for i = 1, #fields do
            local name, value = fields[i], ARGV[first + i - 1]
            if not (name == 'buyer' and value == phone or name == 'bill' and value == '' or
                    name == 'offer' and value == '0') then
                words[count + 1], words[count + 2], count = name, value, count + 2
            end
        end
        redis.call('HSET', key, unpack(words, 1, count))
    end
end

-- The order that the index of buyers promises, with its code in front; nil if it is not there.
local function indexed_order(keys, fields, buyer, code)
    local values = read_order(keys.order .. code, fields)
    return values[fields.order] and values[fields.buyer] == buyer and { code, unpack(values) } or
        nil
end
