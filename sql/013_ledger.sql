-- Money that has gone back, and the shop's news of it. A return is no new value of payments.state,
-- because release 1.0.0 takes a state that it does not know for late, and would grant a unit.

ALTER TABLE payments
    ADD COLUMN returned_at_ms BIGINT COMMENT 'NULL until the money has gone back',
    ADD COLUMN returned_by VARCHAR(255);

ALTER TABLE payments ADD KEY by_paid_order (applied_to);

ALTER TABLE messages
    ADD COLUMN payment_news VARCHAR(16) COMMENT 'owed, returned or corrected',
    ADD COLUMN payment TEXT COMMENT 'as it was then, in JSON';
