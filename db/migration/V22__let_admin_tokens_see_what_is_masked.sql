ALTER TABLE tokens ADD COLUMN unmasked boolean NOT NULL DEFAULT false;

UPDATE tokens SET unmasked = true WHERE role = 'ADMIN';
