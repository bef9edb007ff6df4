-- A reference that an operator typed may be the payer's name, so erasing the payer replaces it.

ALTER TABLE payments
    ADD COLUMN is_typed BOOLEAN COMMENT 'its id is from an operator; NULL from release 1.0.0';
