-- What an event sold before it, or its item, was changed. An order bought what the first row after
-- its claim says, or else what the event sells today. So a claim has nothing more to store.

CREATE TABLE IF NOT EXISTS former_titles (
    id       BIGINT NOT NULL AUTO_INCREMENT,
    event_id BIGINT NOT NULL,
    until_ms BIGINT NOT NULL,
    title    VARCHAR(255) NOT NULL COMMENT 'the name of the item, or the start of the description',
    image    VARCHAR(1024) NOT NULL,
    PRIMARY KEY (id),
    KEY by_event (event_id, until_ms)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;
