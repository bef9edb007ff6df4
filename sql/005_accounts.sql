-- Buyers' accounts, and the codes that verify a phone at registration.

CREATE TABLE IF NOT EXISTS accounts (
    id               BIGINT NOT NULL AUTO_INCREMENT COMMENT 'its orders have the buyer account:<id>',
    phone            VARCHAR(16) NOT NULL,
    password_version INT NOT NULL DEFAULT 1 COMMENT 'grows when the password changes',
    password_hash    VARCHAR(128) NOT NULL COMMENT 'Argon2id; MD5 from an import until first use',
    user_salt        VARCHAR(64) NOT NULL COMMENT 'of an MD5 hash, else empty',
    salting          VARCHAR(8) NOT NULL COMMENT 'none, or as imported: picked, prefix or suffix',
    fixed_salt       VARCHAR(64) NOT NULL COMMENT 'of the inner hash that old pages send',
    created_at_ms    BIGINT NOT NULL,
    PRIMARY KEY (id),
    UNIQUE KEY one_account_per_phone (phone)
) ENGINE = InnoDB DEFAULT CHARSET = ascii COLLATE = ascii_bin;

-- The newest code of each phone. Its message in the outbox names no order, and is made from this.
CREATE TABLE IF NOT EXISTS verifications (
    phone         VARCHAR(16) NOT NULL,
    code          CHAR(6) NOT NULL,
    attempts_left INT NOT NULL,
    expires_at_ms BIGINT NOT NULL,
    message_id    BIGINT NOT NULL,
    PRIMARY KEY (phone),
    KEY by_message (message_id),
    KEY by_expiry (expires_at_ms)
) ENGINE = InnoDB DEFAULT CHARSET = ascii COLLATE = ascii_bin;
