-- A wrk script in which every request comes from a new buyer: the URL, then another phone number.
-- Arguments: a file for the bodies of 200 replies, or none to leave replies unread.
-- Prints, last: microseconds, replies, failed connections and requests.

local PHONES_PER_THREAD = 10000000

local threads = {}

function setup(thread)
    thread:set("first_phone", 13000000000 + #threads * PHONES_PER_THREAD)
    table.insert(threads, thread)
end

local head, tail, phone

function init(args)
    -- Formatted once, so that wrk takes as little as it can of the cores that it shares.
    head, tail = wrk.format(nil, wrk.path .. "&phone=PHONE"):match("^(.*)PHONE(.*)$")
    phone = first_phone
    bodies_path, bodies = args[1], {}
    if bodies_path then
        function response(status, _, body)
            if status == 200 then
                bodies[#bodies + 1] = body
            end
        end
    end
end

function request()
    phone = phone + 1
    return head .. phone .. tail
end

local function save_bodies(path)
    local file = assert(io.open(path, "w"))
    for _, thread in ipairs(threads) do
        for _, body in ipairs(thread:get("bodies")) do
            file:write((body:gsub("\n", "")), "\n")
        end
    end
    file:close()
end

function done(summary)
    local path = threads[1]:get("bodies_path")
    if path then
        save_bodies(path)
    end
    local errors = summary.errors
    print(summary.duration, summary.requests, errors.connect + errors.read + errors.write)
end
