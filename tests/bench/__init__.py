"""`make bench`: mod_seckill beside its peers, on one local stack. See docs/performance.md."""
