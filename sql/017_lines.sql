-- Draws, waiting lists and groups. Release 1.0.0 is shut out before an event uses any of them.

ALTER TABLE events
    ADD COLUMN mode TINYINT NOT NULL DEFAULT 0 COMMENT '0 first come, 1 draw',
    ADD COLUMN draw_on_ms BIGINT NOT NULL DEFAULT 0 COMMENT '0 unless it is a draw',
    ADD COLUMN waitlist BOOLEAN NOT NULL DEFAULT FALSE,
    ADD COLUMN max_entries INT NOT NULL DEFAULT 1000000,
    ADD COLUMN group_name VARCHAR(64) NOT NULL DEFAULT '',
    ADD COLUMN label VARCHAR(64) NOT NULL DEFAULT '';

ALTER TABLE orders
    ADD COLUMN is_offer BOOLEAN NOT NULL DEFAULT FALSE COMMENT 'granted to the head of a line';

-- open_in_group repeats the event's group while the entry waits. Otherwise it is NULL, which unique
-- keys ignore. An entry that still waits when its event is closed has lost.
CREATE TABLE IF NOT EXISTS entries (
    id            BIGINT NOT NULL AUTO_INCREMENT,
    entry_id      CHAR(32) CHARACTER SET ascii COLLATE ascii_bin NOT NULL COMMENT 'as in the API',
    event_id      BIGINT NOT NULL,
    buyer         VARBINARY(160) NOT NULL,
    phone         VARCHAR(16) CHARACTER SET ascii COLLATE ascii_bin NOT NULL,
    owner         VARCHAR(16) CHARACTER SET ascii COLLATE ascii_bin NOT NULL,
    state         VARCHAR(8) CHARACTER SET ascii COLLATE ascii_bin NOT NULL
                  COMMENT 'waiting, granted, left or lost',
    version       INT NOT NULL,
    arrival       BIGINT NOT NULL COMMENT 'orders the line behind the lot; 0 for a place by lot',
    in_list       BOOLEAN NOT NULL COMMENT 'of its draw; never changes',
    entered_at_ms BIGINT NOT NULL,
    open_in_group VARBINARY(64),
    PRIMARY KEY (id),
    KEY by_event (event_id),
    UNIQUE KEY one_entry_per_buyer (buyer, event_id),
    UNIQUE KEY one_open_entry_per_group (open_in_group, buyer)
) ENGINE = InnoDB;

-- Recorders of entries take a shared lock on this row, so none commits into a frozen list.
CREATE TABLE IF NOT EXISTS draws (
    event_id     BIGINT NOT NULL,
    stage        TINYINT NOT NULL DEFAULT 0
                 COMMENT '0 open, 1 frozen, 2 listed, 3 ranked, 4 served',
    secret       CHAR(64) NOT NULL COMMENT 'nobody may see it before stage 3',
    chain        VARCHAR(1024) NOT NULL DEFAULT '' COMMENT 'the beacon, or none',
    beacon_round BIGINT NOT NULL DEFAULT 0,
    entry_count  INT NOT NULL DEFAULT 0,
    entries_hash VARCHAR(64) NOT NULL DEFAULT '',
    beacon       VARCHAR(64) NOT NULL DEFAULT '',
    signature    VARCHAR(192) NOT NULL DEFAULT '' COMMENT 'of the beacon',
    seed         VARCHAR(64) NOT NULL DEFAULT '',
    PRIMARY KEY (event_id)
) ENGINE = InnoDB DEFAULT CHARSET = ascii COLLATE = ascii_bin;

-- The frozen list as it was hashed, in pieces. It names nobody, so erasure leaves it alone.
CREATE TABLE IF NOT EXISTS draw_pages (
    event_id BIGINT NOT NULL,
    page     INT NOT NULL,
    ids      MEDIUMBLOB NOT NULL,
    PRIMARY KEY (event_id, page)
) ENGINE = InnoDB;

ALTER TABLE entries ADD KEY by_state (event_id, state, arrival);

-- The last count of an event's entries, for operators who poll where Redis has no totals.
CREATE TABLE IF NOT EXISTS line_counts (
    event_id       BIGINT NOT NULL,
    stage          TINYINT NOT NULL,
    closed         BOOLEAN NOT NULL COMMENT 'when it was counted; the count is then final',
    entries        INT NOT NULL,
    waiting        INT NOT NULL,
    good_until_ms  BIGINT NOT NULL,
    PRIMARY KEY (event_id)
) ENGINE = InnoDB;

ALTER TABLE draws
    ADD COLUMN beacon_genesis_ms BIGINT NOT NULL DEFAULT 0,
    ADD COLUMN beacon_period_ms BIGINT NOT NULL DEFAULT 0,
    ADD COLUMN beacon_ask_at_ms BIGINT NOT NULL DEFAULT 0 COMMENT 'nobody asks it sooner',
    ADD COLUMN beacon_error VARCHAR(255) NOT NULL DEFAULT '' COMMENT 'the last, once it is late';

ALTER TABLE entries
    ADD COLUMN passed_over BOOLEAN NOT NULL DEFAULT FALSE COMMENT 'lost while the line went on';

-- Outside a group the column is NULL, so a plain sale only appends to the key.
ALTER TABLE orders
    ADD COLUMN group_buyer VARBINARY(225) COMMENT 'the group of its event, a tab, and its buyer',
    ADD UNIQUE KEY one_order_per_group (group_buyer, live);

ALTER TABLE events ADD KEY by_group (group_name);

-- An event that joins a group locks this row, so two that join at once see each other.
CREATE TABLE IF NOT EXISTS event_groups (
    name VARBINARY(64) NOT NULL,
    PRIMARY KEY (name)
) ENGINE = InnoDB;
