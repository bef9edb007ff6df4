-- Lanes let a message that somebody waits for pass the outbox's backlog. Release 1.0.0 writes all
-- of its messages into lane 0, and sends those of every lane.

ALTER TABLE messages
    ADD COLUMN lane TINYINT NOT NULL DEFAULT 0 COMMENT '0 routine, 1 requested, 2 verification';

-- In one statement with the column, this key would make MySQL rewrite the whole table.
ALTER TABLE messages ADD KEY by_lane (state, channel, lane, due_at_ms);

-- For pruning.
ALTER TABLE repairs ADD KEY by_time (at_ms);
