-- The record of this migration and of all later ones, which only add to the schema. Release 1.0.0
-- refuses a database with a number above 6 in schema_migrations, and does not look here.

CREATE TABLE IF NOT EXISTS schema_additions (
    number     INT NOT NULL,
    name       VARCHAR(255) NOT NULL,
    applied_at DATETIME NOT NULL DEFAULT CURRENT_TIMESTAMP,
    PRIMARY KEY (number)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4;
