-- Logging in by a texted code. An account that is made so has an empty password_hash, which no
-- password matches. A code that has been used has no attempts left, so 1.0.0 refuses it too.

ALTER TABLE accounts
    ADD COLUMN is_verified BOOLEAN NOT NULL DEFAULT FALSE COMMENT 'its holder has shown a texted code';

ALTER TABLE verifications
    ADD COLUMN used_by VARCHAR(32) NOT NULL DEFAULT '' COMMENT 'a hash of the request that may repeat';
