#!lua
-- Stores a captcha's answer. When there are too many, a used or an old one gives way.
-- ARGV: the captcha's key, its answer, its lifetime.
-- include: base
-- include: capped

local CAPTCHAS = { index = 'sk:index:captchas', keys_max = 1000000, weigh_command = 'EXISTS' }

local key, answer, lifetime_ms = next_text(), next_text(), next_number()
redis.call('SET', key, answer)
keep_capped(CAPTCHAS, key, lifetime_ms)
return 1
