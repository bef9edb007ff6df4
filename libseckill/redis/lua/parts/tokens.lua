-- Logins. Each is a hash under its token's digest. An account's set ranks them by their last use.

local function token_key(digest)
    return 'sk:token:' .. digest
end

local function tokens_key(account)
    return 'sk:tokens:' .. account
end

-- The set must outlive every login in it, or a password change would miss one.
local function prolong(digest, account, lifetime_ms)
    local tokens = tokens_key(account)
    redis.call('PEXPIRE', token_key(digest), lifetime_ms)
    redis.call('ZADD', tokens, digits(now_us), digest)
    if redis.call('PTTL', tokens) < lifetime_ms then
        redis.call('PEXPIRE', tokens, lifetime_ms)
    end
end

local function revoke(digest, account)
    redis.call('DEL', token_key(digest))
    redis.call('ZREM', tokens_key(account), digest)
end
