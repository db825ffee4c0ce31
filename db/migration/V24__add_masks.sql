-- This script commits as it goes, and every step is safe to repeat, for the reasons that V8 gives.

-- The secret of the mask "hash", in the two forms that HMAC-SHA256 puts before what it hashes.
CREATE TABLE IF NOT EXISTS lalian.mask_key (
    only_row  boolean PRIMARY KEY DEFAULT true CHECK (only_row),
    inner_pad bytea NOT NULL,
    outer_pad bytea NOT NULL
);

-- A UUID's random bits come from the system's strong source.
WITH secret AS MATERIALIZED (SELECT sha512(uuid_send(gen_random_uuid()) || uuid_send(gen_random_uuid()) || uuid_send(gen_random_uuid())) AS bytes)
INSERT INTO lalian.mask_key (inner_pad, outer_pad)
SELECT string_agg(set_byte(bytea '0', 0, get_byte(bytes, place) # 54), bytea '' ORDER BY place),
       string_agg(set_byte(bytea '0', 0, get_byte(bytes, place) # 92), bytea '' ORDER BY place)
FROM secret, generate_series(0, 63) place
ON CONFLICT DO NOTHING;

-- Nothing is masked yet, so each clear view is a copy of the one in warehouse, without its grants.
DO $$
DECLARE
    named text;
    original regclass;
    remark text;
BEGIN
    -- IF NOT EXISTS would ask for the right to create schemas all the same.
    IF to_regnamespace('warehouse_clear') IS NULL THEN
        CREATE SCHEMA warehouse_clear;
    END IF;
    -- A restore makes the relations and their views afterwards.
    IF NOT EXISTS (SELECT FROM pg_class WHERE relnamespace = 'lalian_data'::regnamespace) THEN
        RETURN;
    END IF;
    FOR named IN
        SELECT quote_ident(name) FROM lalian.tables UNION ALL SELECT quote_ident(name) FROM lalian.derived WHERE kind = 'VIEW' ORDER BY 1
    LOOP
        original := to_regclass('warehouse.' || named);
        CONTINUE WHEN pg_get_viewdef(original) IS NULL OR to_regclass('warehouse_clear.' || named) IS NOT NULL;

        EXECUTE format('CREATE VIEW warehouse_clear.%s AS %s', named, pg_get_viewdef(original));
        FOR remark IN
            SELECT format('COMMENT ON %s warehouse_clear.%s%s IS %L',
                          CASE objsubid WHEN 0 THEN 'VIEW' ELSE 'COLUMN' END, named, '.' || quote_ident(attname), description)
            FROM pg_description LEFT JOIN pg_attribute ON (attrelid, attnum) = (objoid, objsubid)
            WHERE classoid = 'pg_class'::regclass AND objoid = original
        LOOP
            EXECUTE remark;
        END LOOP;
        COMMIT;
    END LOOP;
END
$$;
