-- A lower stock withdraws generated codes before those that somebody supplied.

ALTER TABLE serials ADD COLUMN is_generated BOOLEAN COMMENT 'NULL if release 1.0.0 added the unit';
