-- The catalogue. An event sells an item at a price of its own.

CREATE TABLE IF NOT EXISTS goods (
    id          BIGINT NOT NULL,
    version     BIGINT NOT NULL COMMENT 'grows with each change, so nodes watch the sum',
    name        VARCHAR(255) NOT NULL,
    price       BIGINT NOT NULL COMMENT 'the list price, in minor units',
    currency    VARCHAR(3) CHARACTER SET ascii NOT NULL,
    description TEXT NOT NULL,
    image       VARCHAR(1024) NOT NULL,
    PRIMARY KEY (id)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;
