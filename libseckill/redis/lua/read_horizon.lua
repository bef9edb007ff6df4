#!lua flags=no-writes
-- Returns: the time; the time up to which every node knows all changes, or has let its marks lapse.
-- include: root

return { now_us, math.max(load_root().seen_us, now_us - MARK_LIFETIME_US) }
