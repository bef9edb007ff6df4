-- Runs in nginx: the routes of the usual flash sale, with replies like mod_seckill's.

local redis = require("nginx.redis")

local REDIS_TIMEOUT_MS = 30000
local IDLE_TIMEOUT_MS = 60000
-- For each worker. Requests beyond it wait for a connection instead of opening thousands.
local POOL = { pool_size = 512, backlog = 16384 }
local EVENT_LIFETIME_S = 1

local REFUSALS = {
    bad_request = { 400, "A parameter is missing or malformed." },
    not_started = { 403, "The sale has not started." },
    bad_salt = { 403, "The salt is not this event's." },
    no_event = { 404, "There is no such event." },
    no_order = { 404, "This buyer has no order." },
    sold_out = { 409, "All units are taken." },
    already_won = { 409, "This phone has already claimed a unit." },
    ended = { 410, "The sale is over." },
    unavailable = { 503, "Redis cannot be reached." },
}
for reason, refusal in pairs(REFUSALS) do
    refusal.body = string.format('{"code":1,"reason":"%s","msg":"%s"}', reason, refusal[2])
end

local sold_out = ngx.shared.sold_out
local events = {}
local settings
local sale = {}

function sale.configure(given)
    settings = given
end

local function reply(status, body)
    ngx.status = status
    ngx.header["Content-Length"] = #body
    ngx.header["Cache-Control"] = "no-store"
    ngx.print(body)
end

local function refuse(reason)
    return reply(REFUSALS[reason][1], REFUSALS[reason].body)
end

local function ask_redis(command, ...)
    local connection = redis:new()
    connection:set_timeout(REDIS_TIMEOUT_MS)
    local result, problem = connection:connect(settings.host, settings.port, POOL)
    if result and connection:get_reused_times() == 0 then
        result, problem = connection:select(settings.database)
    end
    if result then
        result, problem = connection[command](connection, ...)
    end
    if not result then
        ngx.log(ngx.ERR, "Redis: ", problem)
        connection:close()
        return nil
    end
    connection:set_keepalive(IDLE_TIMEOUT_MS)
    return result
end

local function now_ms()
    return math.floor(ngx.now() * 1000)
end

local function set_cookie(token)
    ngx.header["Set-Cookie"] = "DM_SK_UID=" .. token .. "; Path=/; HttpOnly; SameSite=Lax"
end

local function show_order(order, code)
    return reply(200, '{"coupon":"' .. code .. '","order":"' .. order .. '","state":"won"}')
end

local function claim_fields(var)
    if var.arg_id then
        return var.arg_id, var.arg_phone, var.arg_salt
    end
    ngx.req.read_body()
    local form = ngx.req.get_post_args()
    return form.id, form.phone, form.salt
end

function sale.claim()
    local var = ngx.var
    local id, phone, salt = claim_fields(var)
    if not (id and salt and phone and #phone == 11 and tonumber(phone)) then
        return refuse("bad_request")
    elseif sold_out:get(id) then
        return refuse("sold_out")
    end

    local order, cookie = var.request_id, var.cookie_DM_SK_UID
    local owner = cookie or ngx.md5(settings.secret .. order)
    local result = ask_redis("evalsha", settings.claim_sha, 4, "event:" .. id, "codes:" .. id,
        "buyers:" .. id, "order:" .. order, salt, phone, owner, order, now_ms())
    local outcome = result and result[1] or "unavailable"
    if outcome == "sold_out" then
        sold_out:set(id, true)
    end
    if outcome ~= "won" then
        return refuse(outcome)
    end
    if not cookie then
        set_cookie(owner)
    end
    return show_order(order, result[2])
end

function sale.show_result()
    local var = ngx.var
    if not (var.arg_id and var.arg_phone) then
        return refuse("bad_request")
    end
    local order = ask_redis("hget", "buyers:" .. var.arg_id, var.arg_phone)
    if order == ngx.null then
        return refuse("no_order")
    end
    local fields = order and ask_redis("hmget", "order:" .. order, "code", "owner")
    if not fields then
        return refuse("unavailable")
    elseif fields[2] ~= var.cookie_DM_SK_UID then
        return refuse("no_order")
    end
    return show_order(order, fields[1])
end

-- Each worker keeps an event's text for a moment, so that a countdown does not reach Redis.
local function find_event(id)
    local event = events[id]
    if event and ngx.now() < event.expires then
        return event
    elseif event then
        -- Other requests use the old text while this one fetches the new.
        event.expires = ngx.now() + EVENT_LIFETIME_S
    end
    local fields = ask_redis("hmget", "event:" .. id, "effectOn", "duration", "salt")
    if not fields or fields[1] == ngx.null then
        return nil, fields and "no_event" or "unavailable"
    end
    events[id] = {
        expires = ngx.now() + EVENT_LIFETIME_S,
        starts_ms = tonumber(fields[1]),
        text = string.format(
            ',"id":%s,"effectOn":%s,"duration":%s,"reveal":"reply","saltOn":%s,"salt":"%s"}',
            id, fields[1], fields[2], fields[1], fields[3]),
    }
    return events[id]
end

local function state_of(id, event, time)
    if time < event.starts_ms then
        return "scheduled"
    end
    return sold_out:get(id) and "sold_out" or "open"
end

function sale.show_state()
    local id = ngx.var.arg_id
    if not id then
        return refuse("bad_request")
    end
    local event, reason = find_event(id)
    if not event then
        return refuse(reason)
    end
    return reply(200, string.format('{"events":[{"id":%s,"effectOn":%d,"state":"%s"}]}',
        id, event.starts_ms, state_of(id, event, now_ms())))
end

function sale.count_down()
    local var = ngx.var
    local id, time = var.arg_id, now_ms()
    if not id then
        return refuse("bad_request")
    end
    local event, reason = find_event(id)
    if not event then
        return refuse(reason)
    end
    if not var.cookie_DM_SK_UID then
        set_cookie(var.request_id)
    end
    local state = state_of(id, event, time)
    return reply(200, '{"time":' .. time .. ',"state":"' .. state .. '"' .. event.text)
end

return sale
