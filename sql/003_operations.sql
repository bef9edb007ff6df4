-- What running a sale needs: the orders' history, the outbox and the audit trail.
-- None of these tables has a phone number, so erasing a person touches few rows.

ALTER TABLE events ADD COLUMN reveal_by_sms BOOLEAN NOT NULL DEFAULT FALSE;

ALTER TABLE orders ADD KEY by_state (event_id, state);

-- Each version of an order after its first.
CREATE TABLE IF NOT EXISTS order_changes (
    claim_id CHAR(32) CHARACTER SET ascii COLLATE ascii_bin NOT NULL,
    version  INT NOT NULL,
    at_ms    BIGINT NOT NULL,
    state    VARCHAR(16) NOT NULL,
    actor    VARCHAR(255) NOT NULL,
    reason   VARCHAR(1024) NOT NULL,
    uncopied BOOLEAN COMMENT 'true until Redis has this version, then NULL',
    PRIMARY KEY (claim_id, version),
    KEY to_copy (uncopied)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;

-- The outbox. A message names its order, from which its content is made when it is sent.
CREATE TABLE IF NOT EXISTS messages (
    id            BIGINT NOT NULL AUTO_INCREMENT,
    channel       VARCHAR(8) NOT NULL COMMENT 'sms or webhook',
    claim_id      CHAR(32) CHARACTER SET ascii COLLATE ascii_bin NOT NULL,
    order_version INT COMMENT 'the change that it tells of; NULL if somebody asked for it',
    order_state   VARCHAR(16) NOT NULL,
    created_at_ms BIGINT NOT NULL,
    state         VARCHAR(8) NOT NULL DEFAULT 'pending' COMMENT 'or sent, failed, dropped',
    due_at_ms     BIGINT NOT NULL DEFAULT 0,
    attempts      INT NOT NULL DEFAULT 0,
    last_error    VARCHAR(255) NOT NULL DEFAULT '',
    PRIMARY KEY (id),
    UNIQUE KEY one_per_change (claim_id, channel, order_version),
    KEY to_send (state, channel, due_at_ms)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;

-- Apache notes here what it is configured to send, so that the reconciler writes the same messages.
CREATE TABLE IF NOT EXISTS channels (
    name VARCHAR(8) NOT NULL,
    PRIMARY KEY (name)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;

CREATE TABLE IF NOT EXISTS audit (
    id       BIGINT NOT NULL AUTO_INCREMENT,
    at_ms    BIGINT NOT NULL,
    actor    VARCHAR(255) NOT NULL,
    action   VARCHAR(16) NOT NULL,
    event_id BIGINT NOT NULL COMMENT '0 for none',
    detail   MEDIUMTEXT NOT NULL COMMENT 'a JSON object',
    PRIMARY KEY (id),
    KEY by_event (event_id)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;
