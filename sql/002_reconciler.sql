-- What the reconciler, and the module's resync, found and did.

CREATE TABLE IF NOT EXISTS reconciler_runs (
    id             BIGINT NOT NULL AUTO_INCREMENT,
    started_at_ms  BIGINT NOT NULL,
    finished_at_ms BIGINT COMMENT 'NULL while it runs, and if it was killed',
    exit_status    TINYINT,
    PRIMARY KEY (id),
    KEY by_start (started_at_ms)
) ENGINE = InnoDB;

-- Each event's last reconciliation.
CREATE TABLE IF NOT EXISTS reconciliations (
    event_id       BIGINT NOT NULL,
    at_ms          BIGINT NOT NULL,
    full_due_at_ms BIGINT NOT NULL COMMENT 'when every unit is next compared',
    was_full       BOOLEAN NOT NULL,
    redis_count    INT NOT NULL,
    db_count       INT NOT NULL,
    completed      INT NOT NULL,
    refunded       INT NOT NULL,
    restored       INT NOT NULL,
    conflicts      INT NOT NULL,
    PRIMARY KEY (event_id)
) ENGINE = InnoDB;

CREATE TABLE IF NOT EXISTS repairs (
    id       BIGINT NOT NULL AUTO_INCREMENT,
    event_id BIGINT NOT NULL,
    at_ms    BIGINT NOT NULL,
    action   VARCHAR(16) NOT NULL COMMENT 'completed, refunded, restored, conflict or rebuilt',
    code     VARBINARY(256) NOT NULL COMMENT 'empty where the row is not about one unit',
    detail   VARCHAR(255) NOT NULL COMMENT 'the order that Redis had, or why it was rebuilt',
    PRIMARY KEY (id),
    KEY by_event (event_id, id)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;
