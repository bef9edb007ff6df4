#!lua flags=allow-oom
-- Looks up a login, and starts its lifetime again. It adds no key, so a full Redis may run it.
-- ARGV: digest, lifetime. Returns: account and phone, or 0 and ''.
-- include: base
-- include: tokens

local digest, lifetime_ms = next_text(), next_number()
local account, phone = unpack(redis.call('HMGET', token_key(digest), 'account', 'phone'))
if not account then
    return { 0, '' }
end
prolong(digest, account, lifetime_ms)
return { tonumber(account), phone }
