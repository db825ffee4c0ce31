package dev.lalian.backup;

import java.util.ArrayList;
import java.util.List;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.core.simple.JdbcClient;

/**
 * Spells a database out as SQL, just as it is laid out, for one that has had the same migrations. None of the code that
 * makes relations takes part when that SQL is run.
 */
final class Frozen {

    private static final String RELATIONS = """
            SELECT CASE WHEN relispartition
                THEN format('CREATE TABLE %s PARTITION OF %s %s;', c.oid::regclass,
                    (SELECT inhparent::regclass FROM pg_inherits WHERE inhrelid = c.oid), pg_get_expr(relpartbound, c.oid))
                ELSE format('CREATE %sTABLE %s (%s)%s%s;', CASE relpersistence WHEN 'u' THEN 'UNLOGGED ' END, c.oid::regclass,
                    (SELECT string_agg(concat_ws(' ', quote_ident(attname), format_type(atttypid, atttypmod),
                                'COLLATE ' || nullif(attcollation, 0)::regcollation, CASE WHEN attnotnull THEN 'NOT NULL' END,
                                'DEFAULT ' || pg_get_expr(adbin, adrelid)), ', ' ORDER BY attnum)
                     FROM pg_attribute LEFT JOIN pg_attrdef ON (adrelid, adnum) = (attrelid, attnum)
                     WHERE attrelid = c.oid AND attnum > 0 AND NOT attisdropped),
                    ' PARTITION BY ' || pg_get_partkeydef(c.oid), ' WITH (' || array_to_string(reloptions, ', ') || ')') END
            FROM pg_class c WHERE relnamespace = 'lalian_data'::regnamespace AND relkind IN ('r', 'p')
            ORDER BY relispartition, relname""";
    private static final String INDEXES = """
            SELECT replace(pg_get_indexdef(oid), ' ON ONLY ', ' ON ') || ';' FROM pg_class
            WHERE relnamespace = 'lalian_data'::regnamespace AND relkind IN ('i', 'I') AND NOT relispartition ORDER BY relname""";
    private static final String FUNCTIONS =
            "SELECT pg_get_functiondef(oid) || ';' FROM pg_proc WHERE pronamespace = 'lalian_data'::regnamespace ORDER BY oid";
    private static final String VIEWS = """
            SELECT format('CREATE VIEW %s AS %s', oid::regclass, regexp_replace(pg_get_viewdef(oid), '\\s+', ' ', 'g'))
            FROM pg_class WHERE relnamespace = 'warehouse'::regnamespace AND relkind = 'v' ORDER BY oid""";

    private Frozen() {}

    static String sqlOf(JdbcTemplate jdbc) {
        RelationInventory relations = new RelationInventory(JdbcClient.create(jdbc));
        // With the migrations' checksums, so that start-up notices if one has been edited since.
        List<String> filled = new ArrayList<>(List.of("lalian.flyway_schema_history"));
        relations.catalog().forEach(relation -> filled.add(relation.name()));

        List<String> sql = new ArrayList<>(List.of("TRUNCATE " + String.join(", ", filled) + ";"));
        relations.data().forEach(relation -> filled.add(relation.name()));
        for (String query : List.of(RELATIONS, INDEXES, FUNCTIONS, VIEWS)) {
            sql.addAll(jdbc.queryForList(query, String.class));
        }
        for (String relation : filled) {
            sql.addAll(jdbc.queryForList(
                    ("SELECT 'INSERT INTO %1$s OVERRIDING SYSTEM VALUE SELECT * FROM json_populate_record(NULL::%1$s, '"
                                    + " || quote_literal(to_json(r)::text) || ');' FROM %1$s r")
                            .formatted(relation),
                    String.class));
        }
        relations.sequences().forEach((name, last) -> sql.add("SELECT setval('%s', %d);".formatted(name, last)));
        return String.join("\n", sql) + "\n";
    }
}
