#!lua
-- Begins a login, and ends the account's longest unused ones if it now has too many.
-- ARGV: digest, account, phone, lifetime, the most logins that an account may have,
-- whether it was made by a texted code (1 | 0).
-- include: base
-- include: tokens

local digest, account, phone = next_text(), next_text(), next_text()
local lifetime_ms, most = next_number(), next_number()
redis.call('HSET', token_key(digest), 'account', account, 'phone', phone, 'by_code', next_text())
prolong(digest, account, lifetime_ms)
for _, unused in ipairs(redis.call('ZRANGE', tokens_key(account), 0, -most - 1)) do
    revoke(unused, account)
end
