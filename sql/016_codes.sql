-- Lets an import find the other events that have its codes.

ALTER TABLE serials ADD KEY by_code (code);
