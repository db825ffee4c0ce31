-- This script commits as it goes, and every step is safe to repeat, for the reasons that V8 gives.

-- Parts now say how many facts they stand for, so each summary is counted again. That brings its revision back to what it was.
WITH forgotten AS (DELETE FROM lalian.counted_revisions RETURNING derived_id, revision)
UPDATE lalian.summary_storages s
SET revision = s.revision - f.revisions
FROM (SELECT derived_id, sum(revision) AS revisions FROM forgotten GROUP BY derived_id) f
WHERE f.derived_id = s.derived_id;

DO $$
DECLARE
    prefix text;
BEGIN
    FOR prefix IN
        SELECT 'lalian_data.' || split_part(relname, '_', 1)
        FROM pg_class
        WHERE relnamespace = 'lalian_data'::regnamespace AND relkind = 'r' AND relname ~ '^s\d+_parts$'
        ORDER BY relname
    LOOP
        EXECUTE format('ALTER TABLE %s_parts ADD COLUMN IF NOT EXISTS facts bigint', prefix);
        IF to_regclass(prefix || '_changes') IS NULL THEN
            EXECUTE format('CREATE UNLOGGED TABLE %1$s_changes (LIKE %1$s_parts, measure integer, digest uuid, chain uuid)', prefix);
        END IF;
        COMMIT;
    END LOOP;
END
$$;
