#!lua
-- Begins a login, and ends the account's longest unused ones if it now has too many.
-- ARGV: digest, account, phone, lifetime, the most logins that an account may have.
-- include: base
-- include: tokens

local digest, account, phone = next_text(), next_text(), next_text()
local lifetime_ms, most = next_number(), next_number()
redis.call('HSET', token_key(digest), 'account', account, 'phone', phone)
prolong(digest, account, lifetime_ms)
for _, unused in ipairs(redis.call('ZRANGE', tokens_key(account), 0, -most - 1)) do
    revoke(unused, account)
end
