#!lua
-- Begins a rebuild: stops the event and empties what the units' pages will fill again. The tr:
-- hashes and the free set stay, as the evidence of what Redis knew.
-- ARGV: event id, the lock's token, a random generation.
-- include: lock

local event, root = enter_locked_step()
if not event then
    return root
end
local keys = event.keys
for _, key in ipairs({ keys.free, keys.codes }) do
    if measure('ZCARD', key) < 0 then
        redis.call('UNLINK', key)
    end
end
redis.call('UNLINK', keys.buyers, keys.log, keys.entries, keys.line)
redis.call('HDEL', keys.state, 'stage', 'entrants', 'waiting', 'entering', 'line_changes',
    'line_row', 'line_ranked', 'arrival')
redis.call('SET', keys.count, 0)
redis.call('HSET', keys.state, 'epoch', root.epoch, 'generation', next_text(), 'sequence', 0,
    'stock', 0, 'queued', 0, 'void', 0, 'buyers', 0, 'logged', 0)
invalidate(event, 'it is being rebuilt')
return 1
