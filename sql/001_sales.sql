-- Events, their units and their orders. The keys alone rule out overselling.
-- Codes and buyers are binary, because the default collation ignores case and trailing spaces.

CREATE TABLE IF NOT EXISTS events (
    id            BIGINT NOT NULL,
    version       BIGINT NOT NULL COMMENT 'grows with every change; Redis notes the one it copied',
    effect_on_ms  BIGINT NOT NULL,
    duration_ms   BIGINT NOT NULL,
    batch         INT NOT NULL,
    stock         INT NOT NULL COMMENT 'the number of its serials',
    last_sequence BIGINT NOT NULL COMMENT 'numbers the additions and withdrawals of units',
    paused        BOOLEAN NOT NULL,
    closed        BOOLEAN NOT NULL,
    salt          CHAR(36) NOT NULL,
    cid           VARCHAR(64) NOT NULL,
    description   VARCHAR(4096) NOT NULL,
    image         VARCHAR(1024) NOT NULL,
    PRIMARY KEY (id),
    KEY open_events (closed)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;

-- The generation of the Redis copy whose claims may become orders. It is apart from events so that
-- a long import, which locks the event's row, does not hold up the recorders.
CREATE TABLE IF NOT EXISTS fences (
    event_id   BIGINT NOT NULL,
    generation BIGINT NOT NULL,
    PRIMARY KEY (event_id)
) ENGINE = InnoDB;

CREATE TABLE IF NOT EXISTS serials (
    event_id BIGINT NOT NULL,
    sequence BIGINT NOT NULL,
    code     VARBINARY(256) NOT NULL,
    score    BIGINT NOT NULL COMMENT 'in sn:<eid>; the lowest free unit is sold first',
    PRIMARY KEY (event_id, sequence),
    UNIQUE KEY one_unit_per_code (event_id, code),
    CONSTRAINT serial_of_event FOREIGN KEY (event_id) REFERENCES events (id)
) ENGINE = InnoDB;

-- Remembered so that adoption does not bring a withdrawn code back.
CREATE TABLE IF NOT EXISTS withdrawn_serials (
    event_id BIGINT NOT NULL,
    sequence BIGINT NOT NULL,
    code     VARBINARY(256) NOT NULL,
    PRIMARY KEY (event_id, sequence),
    KEY by_code (event_id, code)
) ENGINE = InnoDB;

-- held_code repeats code while the order holds its unit, and live is true while it stops its buyer
-- from claiming again. Otherwise they are NULL, which unique keys ignore.
CREATE TABLE IF NOT EXISTS orders (
    id            BIGINT NOT NULL AUTO_INCREMENT,
    claim_id      CHAR(32) CHARACTER SET ascii COLLATE ascii_bin NOT NULL COMMENT 'order in the API',
    event_id      BIGINT NOT NULL,
    code          VARBINARY(256) NOT NULL,
    buyer         VARBINARY(160) NOT NULL,
    phone         VARCHAR(16) CHARACTER SET ascii COLLATE ascii_bin NOT NULL,
    owner         VARCHAR(16) CHARACTER SET ascii COLLATE ascii_bin NOT NULL
                  COMMENT 'a hash of the token that may see the code',
    state         VARCHAR(16) CHARACTER SET ascii COLLATE ascii_bin NOT NULL,
    version       INT NOT NULL,
    held_code     VARBINARY(256),
    live          BOOLEAN,
    claimed_at_ms BIGINT NOT NULL,
    PRIMARY KEY (id),
    UNIQUE KEY one_order_per_claim (claim_id),
    UNIQUE KEY one_order_per_unit (event_id, held_code),
    UNIQUE KEY one_order_per_buyer (buyer, event_id, live),
    CONSTRAINT order_holds_unit FOREIGN KEY (event_id, held_code)
        REFERENCES serials (event_id, code)
) ENGINE = InnoDB;
