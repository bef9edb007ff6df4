-- Redis runs Lua 5.1, and nginx its dialect LuaJIT.
std = "lua51"
max_line_length = 100

files["**/gen/lua"] = {
    read_globals = { "redis", "ARGV", "KEYS", "bit", "cjson", "struct" },
    -- A script need not use everything in the parts that it includes.
    ignore = { "211" },
}

files["tests/bench/nginx_site/claim.lua"] = { read_globals = { "redis", "ARGV", "KEYS" } }
files["tests/bench/nginx_site/sale.lua"] = { std = "ngx_lua" }
