package dev.lalian.warehouse;

import static dev.lalian.common.ErrorCode.DEFINITION_CONFLICT;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.lalian.common.ColumnType;
import dev.lalian.common.Texts;
import dev.lalian.db.DriverConnection;
import dev.lalian.db.Sql;
import dev.lalian.query.Field;
import dev.lalian.query.source.Source;
import dev.lalian.table.ColumnDefinition.Mask;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.postgresql.PGConnection;
import org.postgresql.util.PSQLException;
import org.postgresql.util.ServerErrorMessage;
import org.springframework.dao.DataAccessException;
import org.springframework.jdbc.core.simple.JdbcClient;

/** One SQL view, which need not exist. */
record SqlView(JdbcClient jdbc, DriverConnection driver, SqlSchema schema, String name) {
    static final int MAX_NAME_BYTES = 63;
    private static final String HAS_DEPENDANTS = "2BP01";

    /** In their order. None if nothing has the name. */
    List<String> columns() {
        return Sql.of("SELECT attname FROM pg_attribute WHERE attrelid = to_regclass(:view) ORDER BY attnum")
                .bind("view", sql())
                .on(jdbc)
                .query((row, number) -> row.getString(1))
                .list();
    }

    /**
     * One that exists keeps its grants and gains none. If columns were only added, it stays, and so do users' views on it.
     *
     * @param order of the columns of a view that is made anew
     * @return the order that its columns have now
     */
    List<String> put(Source source, List<String> order) {
        Source shown = schema.show(source);
        List<Field> columns = shown.sqlViewFields().stream()
                .map(field -> field.as(fittedName(field), field.sqlName()))
                .toList();
        boolean readsSecret = columns.stream().anyMatch(column -> column.mask() == Mask.HASH);
        Set<String> ids = shown.sqlViewFields().stream()
                .filter(shown::holdsVersionIds)
                .map(Field::sqlName)
                .collect(toSet());
        put(
                columns,
                ids,
                order,
                shown.sqlViewRows(),
                view -> !readsSecret || source.tables().get(0).topology().viewCanReadCatalog(view));
        setComments(shown);
        return columns();
    }

    /**
     * @param ids the SQL names of the columns that hold version ids
     * @param canStay whether the database lets the view of this name take these rows in place
     */
    void put(List<Field> columns, Set<String> ids, List<String> order, Sql rows, Predicate<String> canStay) {
        if (losesNoColumn(columns, ids) && canStay.test(sql())) {
            createOrExtend(columns, ids, order, rows);
        } else {
            ViewGrants grants = ViewGrants.of(jdbc, sql());
            drop();
            createOrExtend(columns, ids, order, rows);
            grants.giveToNewView(jdbc, columns.stream().map(Field::name).toList());
        }
    }

    /** Keeps a reader's own functions from seeing rows that the view leaves out, until it is put again. */
    void hideRowsLeftOut() {
        Sql.of("ALTER VIEW {view} SET (security_barrier)").with("view", sql()).update(jdbc);
    }

    /** By a change that changes nothing. LOCK would also take every relation that the view reads. */
    void lock() {
        Sql.of("ALTER VIEW IF EXISTS {view} RESET (check_option)")
                .with("view", sql())
                .update(jdbc);
    }

    void drop() {
        try {
            Sql.of("DROP VIEW IF EXISTS {view}").with("view", sql()).update(jdbc);
        } catch (DataAccessException failure) {
            if (failure.getCause() instanceof PSQLException cause && HAS_DEPENDANTS.equals(cause.getSQLState())) {
                ServerErrorMessage message = requireNonNull(cause.getServerErrorMessage());
                throw DEFINITION_CONFLICT.refusal(
                        "This change must drop the SQL view %s, which is in use: %s. Drop what depends on it, then send the change again.",
                        this, requireNonNull(message.getDetail()));
            }
            throw failure;
        }
    }

    void requireUnused() {
        Sql.of("SAVEPOINT unused_view").update(jdbc);
        drop();
        Sql.of("ROLLBACK TO unused_view").update(jdbc);
    }

    /** The materialized views that hold rows which came from it, directly or through other views. */
    List<String> filledCopies() {
        return Sql.of("""
                WITH RECURSIVE above (id) AS (
                    SELECT to_regclass(:view)::oid
                    UNION
                    SELECT r.ev_class FROM above
                    JOIN pg_depend d ON d.refclassid = 'pg_class'::regclass AND d.refobjid = above.id AND d.classid = 'pg_rewrite'::regclass
                    JOIN pg_rewrite r ON r.oid = d.objid)
                SELECT c.oid::regclass::text FROM above JOIN pg_class c ON c.oid = above.id WHERE relkind = 'm' AND relispopulated ORDER BY 1""")
                .bind("view", sql())
                .on(jdbc)
                .query((row, number) -> row.getString(1))
                .list();
    }

    void renameTo(SqlView other) {
        if (!other.columns().isEmpty()) {
            throw DEFINITION_CONFLICT.refusal(
                    "The database already has something named %s. Rename or drop that, or choose another name.", other);
        }
        Sql.of("ALTER VIEW IF EXISTS {view} RENAME TO {name}")
                .with("view", sql())
                .with("name", Sql.quoted(other.name()))
                .update(jdbc);
    }

    /** By way of names that no column has, since two may swap theirs. */
    void renameColumns(Map<String, String> renamed) {
        List<String> old = List.copyOf(renamed.keySet());
        old.forEach(column -> renameColumn(column, "~" + old.indexOf(column)));
        renamed.forEach((column, next) -> renameColumn("~" + old.indexOf(column), next));
    }

    private void renameColumn(String from, String to) {
        Sql.of("ALTER VIEW {view} RENAME COLUMN {from} TO {to}")
                .with("view", sql())
                .with("from", Sql.quoted(from))
                .with("to", Sql.quoted(to))
                .update(jdbc);
    }

    /** Sends only those that differ. */
    private void setComments(Source source) {
        List<Field> fields = source.shown();
        Map<String, String> comments = source.comments();
        Sql.of("""
                SELECT format('COMMENT ON VIEW %s IS %L', :view::text, nullif(:comment::text, ''))
                WHERE coalesce(obj_description(:view::text::regclass, 'pg_class'), '') <> :comment::text
                UNION ALL
                SELECT format('COMMENT ON COLUMN %s.%I IS %L', :view::text, attname, nullif(comment, ''))
                FROM pg_attribute JOIN unnest(:names::text[], :comments::text[]) c (name, comment) ON name = attname
                WHERE attrelid = :view::text::regclass AND coalesce(col_description(attrelid, attnum), '') <> comment""")
                .bind("view", sql())
                .bind("comment", source.comment().orElse(""))
                .bind("names", fields.stream().map(SqlView::fittedName).toArray(String[]::new))
                .bind(
                        "comments",
                        fields.stream()
                                .map(field -> comments.getOrDefault(field.name(), ""))
                                .toArray(String[]::new))
                .on(jdbc)
                .query((row, number) -> row.getString(1))
                .list()
                .forEach(statement -> Sql.verbatim(statement).update(jdbc));
    }

    private void createOrExtend(List<Field> columns, Set<String> ids, List<String> order, Sql rows) {
        List<String> first = Stream.concat(columns().stream(), order.stream()).toList();
        List<Field> newOnesLast = columns.stream()
                .sorted(Comparator.comparingInt(
                        column -> first.contains(column.name()) ? first.indexOf(column.name()) : first.size()))
                .toList();
        Sql create = Sql.of("CREATE OR REPLACE VIEW {view} AS SELECT {columns} FROM ({rows}) v")
                .with("view", sql())
                .with(
                        "columns",
                        Sql.list(newOnesLast, column -> valueOf(column, ids) + " AS " + Sql.quoted(column.name())))
                .with("rows", rows);
        // A join's filter has values, which a view cannot bind.
        String text = driver.use(connection -> create.withLiterals(connection.unwrap(PGConnection.class)));
        Sql.verbatim(text).update(jdbc);
    }

    /** Whether each column that the view has now, if it exists, keeps its name and type. */
    private boolean losesNoColumn(List<Field> columns, Set<String> ids) {
        return Sql.of("""
                SELECT NOT EXISTS (
                    SELECT attname::text, atttypid FROM pg_attribute WHERE attrelid = to_regclass(:view)
                    EXCEPT
                    SELECT name, type::regtype::oid FROM unnest(:names::text[], :types::text[]) c (name, type))""")
                .bind("view", sql())
                .bind("names", columns.stream().map(Field::name).toArray(String[]::new))
                .bind(
                        "types",
                        columns.stream().map(column -> sqlType(column, ids)).toArray(String[]::new))
                .on(jdbc)
                .query(Boolean.class)
                .single();
    }

    /** @param ids the SQL names of the fields that hold ids of versions */
    private static String sqlType(Field column, Set<String> ids) {
        if (column.shownType() == ColumnType.JSON) {
            return "jsonb";
        }
        return ids.contains(column.sqlName()) ? "uuid" : column.shownType().sql();
    }

    private static String valueOf(Field column, Set<String> ids) {
        String type = sqlType(column, ids);
        return column.shownIn("v") + (type.equals(column.shownType().sql()) ? "" : "::" + type);
    }

    /** No column's name has a tilde and no two have one SQL name, so a cut name is unique whatever is added later. */
    static String fittedName(Field field) {
        if (field.name().getBytes(UTF_8).length <= MAX_NAME_BYTES) {
            return field.name();
        }
        String suffix = "~" + field.sqlName();
        return Texts.withinBytes(field.name(), MAX_NAME_BYTES - suffix.length()) + suffix;
    }

    private String sql() {
        return schema.sqlName() + "." + Sql.quoted(name);
    }

    @Override
    public String toString() {
        return schema.sqlName() + "." + name;
    }
}
