-- Sales of goods: who may buy, at what price, and the payments.

ALTER TABLE events
    ADD COLUMN goods_id BIGINT NOT NULL DEFAULT 0 COMMENT '0 for none',
    ADD COLUMN price BIGINT NOT NULL DEFAULT 0 COMMENT 'in minor units; 0 for a free coupon',
    ADD COLUMN currency VARCHAR(3) NOT NULL DEFAULT '',
    ADD COLUMN pay_within_ms BIGINT NOT NULL DEFAULT 900000,
    ADD COLUMN buyer_kind TINYINT NOT NULL DEFAULT 0 COMMENT '0 phone, 1 account, 2 apache',
    ADD COLUMN guard TINYINT NOT NULL DEFAULT 0 COMMENT '0 none, 1 path, 2 captcha',
    ADD COLUMN secret VARCHAR(32) NOT NULL DEFAULT '' COMMENT 'signs the hidden paths';

ALTER TABLE orders
    ADD COLUMN price BIGINT NOT NULL DEFAULT 0 COMMENT 'as it was when the order was won',
    ADD COLUMN currency VARCHAR(3) CHARACTER SET ascii NOT NULL DEFAULT '',
    ADD COLUMN pay_by_ms BIGINT NOT NULL DEFAULT 0,
    ADD KEY by_owner (owner);

-- Every payment that was accepted, whatever came of it.
CREATE TABLE IF NOT EXISTS payments (
    id         VARBINARY(255) NOT NULL COMMENT 'as the payment service names it',
    claim_id   CHAR(32) CHARACTER SET ascii COLLATE ascii_bin NOT NULL COMMENT 'the order it named',
    amount     BIGINT NOT NULL,
    currency   VARCHAR(3) CHARACTER SET ascii NOT NULL,
    at_ms      BIGINT NOT NULL,
    state      VARCHAR(16) NOT NULL COMMENT 'applied, refund_due, or late while it seeks a unit',
    applied_to CHAR(32) CHARACTER SET ascii COLLATE ascii_bin COMMENT 'the order that it paid',
    PRIMARY KEY (id),
    KEY by_order (claim_id),
    KEY by_state (state)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;
