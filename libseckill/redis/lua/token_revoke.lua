#!lua flags=allow-oom
-- Ends a login. Repeating it changes nothing.
-- ARGV: digest.
-- include: base
-- include: tokens

local digest = next_text()
local account = redis.call('HGET', token_key(digest), 'account')
if account then
    revoke(digest, account)
end
