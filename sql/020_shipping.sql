-- Addresses and tracking numbers. Release 1.0.0 could not erase them, so it is shut out first.

ALTER TABLE events
    ADD COLUMN ship BOOLEAN NOT NULL DEFAULT FALSE COMMENT 'its orders need an address';

-- A row holds from its version of the order until the next row. The older ones stay, so that a
-- webhook which is tried again says the same as before.
CREATE TABLE IF NOT EXISTS shipments (
    claim_id CHAR(32) CHARACTER SET ascii COLLATE ascii_bin NOT NULL,
    version  INT NOT NULL,
    changed  VARCHAR(16) COMMENT 'address or tracking; NULL if this version has a new state',
    address  TEXT COMMENT 'a JSON object',
    tracking VARCHAR(100) NOT NULL,
    PRIMARY KEY (claim_id, version)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;
