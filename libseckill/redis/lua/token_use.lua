#!lua flags=allow-oom
-- Looks up a login, and starts its lifetime again. It adds no key, so a full Redis may run it.
-- ARGV: digest, lifetime. Returns: account or 0, phone, whether it was made by a code (1 | 0).
-- include: base
-- include: tokens

local digest, lifetime_ms = next_text(), next_number()
local account, phone, by_code =
    unpack(redis.call('HMGET', token_key(digest), 'account', 'phone', 'by_code'))
if not account then
    return { 0, '', 0 }
end
prolong(digest, account, lifetime_ms)
return { tonumber(account), phone, tonumber(by_code) or 0 }
