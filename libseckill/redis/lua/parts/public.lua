-- The public keys that describe an event to management platforms.

local function write_public_hash(keys, terms_json)
    local terms = cjson.decode(terms_json)
    if redis.call('TYPE', keys.public).ok ~= 'hash' then
        redis.call('UNLINK', keys.public)
    end
    redis.call('HSET', keys.public, 'id', terms.id,
        'effectOn', math.floor(terms.effect_on_ms / 1000),
        'duration', math.ceil(terms.duration_ms / 1000),
        'desc', terms.description, 'image', terms.image, 'cid', terms.cid)
end

local function list_publicly(id)
    if not redis.pcall('LPOS', 'events', id) then
        redis.call('RPUSH', 'events', id)
    end
end
