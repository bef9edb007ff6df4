-- Redis and wrk both run Lua 5.1.
std = "lua51"
max_line_length = 100

files["**/gen/lua"] = {
    read_globals = { "redis", "ARGV", "KEYS", "bit", "cjson", "struct" },
    -- A script need not use everything in the parts that it includes.
    ignore = { "211" },
}

files["tests/bench"] = {
    read_globals = { "wrk" },
    -- wrk's hooks, and the values that its threads share with the main one.
    globals = {
        "setup", "init", "request", "response", "done",
        "first_phone", "bodies", "bodies_path", "first_buyer", "paths_given",
    },
}
