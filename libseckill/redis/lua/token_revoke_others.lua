#!lua flags=allow-oom
-- Ends an account's logins. Repeating it changes nothing.
-- ARGV: account, the digest of one to keep or ''.
-- include: base
-- include: tokens

local account, kept = next_text(), next_text()
for _, digest in ipairs(redis.call('ZRANGE', tokens_key(account), 0, -1)) do
    if digest ~= kept then
        revoke(digest, account)
    end
end
