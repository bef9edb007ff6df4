-- A wrk script in which each signed-in buyer asks for a hidden path, and then claims through it.
-- Arguments: a file for the bodies of the wins, and the number of threads.
-- Prints, last: microseconds, replies to claims, failed connections and requests.

local threads = {}

function setup(thread)
    thread:set("first_buyer", #threads)
    table.insert(threads, thread)
end

local api, event_id, buyer, stride
local claims = {}

function init(args)
    api, event_id = wrk.path:match("^(.*)/seckill%?id=(%d+)")
    bodies_path, bodies, paths_given = args[1], {}, 0
    buyer, stride = first_buyer, tonumber(args[2])
end

local function post(route, cookie)
    return wrk.format("POST", api .. route .. "?id=" .. event_id, { Cookie = cookie }, "")
end

function request()
    if #claims > 0 then
        return table.remove(claims)
    end
    local cookie = string.format("token=%016x%016x", tonumber(event_id), buyer)
    buyer = buyer + stride
    return post("/path", cookie)
end

-- Apache echoes the cookie beside a path.
function response(status, headers, body)
    if status == 200 and headers.Cookie then
        paths_given = paths_given + 1
        claims[#claims + 1] = post("/seckill/" .. body:match('"path": ?"(.-)"'), headers.Cookie)
    elseif status == 200 then
        bodies[#bodies + 1] = body
    end
end

function done(summary)
    local file = assert(io.open(threads[1]:get("bodies_path"), "w"))
    local replies, errors = summary.requests, summary.errors
    for _, thread in ipairs(threads) do
        replies = replies - thread:get("paths_given")
        for _, body in ipairs(thread:get("bodies")) do
            file:write((body:gsub("\n", "")), "\n")
        end
    end
    file:close()
    print(summary.duration, replies, errors.connect + errors.read + errors.write)
end
