package dev.lalian.warehouse;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lalian.access.Caller;
import dev.lalian.common.ColumnType;
import dev.lalian.db.DriverConnection;
import dev.lalian.db.Sql;
import dev.lalian.query.Field;
import dev.lalian.query.source.Listing;
import dev.lalian.table.TableRevisions;
import dev.lalian.table.Topology;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGConnection;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;
import org.springframework.util.DigestUtils;

/**
 * Keeps the SQL views of each summary and report, one in each {@link SqlSchema}. Every method runs in the caller's transaction.
 *
 * <p>A snapshot may see the stored rows as empty: they have yet to be counted, or were made after it was taken. The view then calls a
 * function that counts the facts. As part of the view, that statement would be planned, and its relations locked, at every read.
 */
@Component
public class FigureViews {
    private static final Field CURRENT = new Field("_current", ColumnType.BOOLEAN, "_current");

    private final JdbcClient jdbc;
    private final DriverConnection driver;
    private final SqlViewNames names;
    private final Topology topology;

    FigureViews(JdbcClient jdbc, DriverConnection driver, SqlViewNames names, Topology topology) {
        this.jdbc = jdbc;
        this.driver = driver;
        this.names = names;
        this.topology = topology;
    }

    /**
     * Creates them, or lets them follow a change, given the figures that each schema's reader sees.
     *
     * @param ids the SQL names of the columns that hold version ids
     */
    public void put(Derived owner, Set<String> ids, Function<Caller, ViewedFigures> seenBy) {
        String name = names.claim(owner.ref());
        shutOutReaders(owner);
        List<String> order = List.of();
        for (SqlSchema schema : List.of(SqlSchema.WAREHOUSE_CLEAR, SqlSchema.WAREHOUSE)) {
            ViewedFigures figures = seenBy.apply(schema.reader());
            SqlView view = new SqlView(jdbc, driver, schema, name);
            putFunction(function(owner, schema), figures);
            view.put(
                    columns(figures), ids, order, rows(function(owner, schema), figures), topology::viewCanReadCatalog);
            if (figures.columns().stream().anyMatch(Field::isMasked)) {
                view.hideRowsLeftOut();
            }
            order = view.columns();
        }
    }

    /** Waits for the views' readers. They lock a view before what it reads, so a change that does the same cannot deadlock with them. */
    public void shutOutReaders(Derived owner) {
        views(owner).forEach(SqlView::lock);
    }

    public void drop(Derived owner) {
        views(owner).forEach(SqlView::drop);
        for (SqlSchema schema : SqlSchema.values()) {
            Sql.of("DROP FUNCTION IF EXISTS {function}")
                    .with("function", function(owner, schema))
                    .update(jdbc);
        }
        names.release(owner.ref());
    }

    public @Nullable String describedName(Derived owner) {
        return names.described(owner.ref());
    }

    private List<SqlView> views(Derived owner) {
        return names.find(owner.ref()).stream()
                .flatMap(name -> Stream.of(SqlSchema.values()).map(schema -> new SqlView(jdbc, driver, schema, name)))
                .toList();
    }

    private static List<Field> columns(ViewedFigures figures) {
        return Stream.concat(figures.columns().stream(), Stream.of(CURRENT))
                .map(field -> new Field(fittedName(field), field.shownType(), field.sqlName()))
                .toList();
    }

    /** A cut name ends in a hash of the whole one. Its name in storage could pass to another measure with the next definition. */
    private static String fittedName(Field field) {
        String hash = DigestUtils.md5DigestAsHex(field.name().getBytes(UTF_8)).substring(0, 8);
        return SqlView.fittedName(field.as(field.name(), hash));
    }

    private static Sql rows(String function, ViewedFigures figures) {
        Sql called = Sql.of("SELECT *, true AS _current FROM {function} AS f ({columns})")
                .with("function", function)
                .with(
                        "columns",
                        Sql.list(
                                figures.columns(),
                                field -> field.sqlName() + " "
                                        + field.shownType().declaration()));
        if (!(figures instanceof ViewedFigures.Shown shown)) {
            return called;
        }
        return Sql.of("""
                        SELECT {values}, {isCurrent} AS _current FROM ({stored}) v WHERE {isCounted}
                        UNION ALL
                        {called} WHERE NOT {isCounted}""")
                .with("values", values(shown.stored()))
                .with("isCurrent", shown.isCurrent())
                .with("stored", shown.stored().rows())
                .with("isCounted", shown.isCounted())
                .with("called", called);
    }

    /** It is STABLE, so it reads the snapshot of its caller. Only a view reaches it, since no reader may use its schema. */
    private void putFunction(String function, ViewedFigures figures) {
        Sql body = figures instanceof ViewedFigures.Shown shown ? counting(shown.fromFacts()) : Sql.of("""
                        BEGIN
                            RAISE insufficient_privilege USING
                                MESSAGE = 'This report filters or orders by a masked column, so only its view in warehouse_clear can be read.';
                        END""");
        Sql create = Sql.of("""
                        CREATE OR REPLACE FUNCTION {function} RETURNS SETOF record
                        LANGUAGE plpgsql STABLE PARALLEL RESTRICTED SECURITY DEFINER ROWS 100
                        SET search_path = lalian, pg_temp SET jit = off SET work_mem = '64MB'
                        AS :body""").with("function", function).bind("body", withLiterals(body));
        Sql.verbatim(withLiterals(create)).update(jdbc);
        Sql.of("GRANT EXECUTE ON FUNCTION {function} TO PUBLIC")
                .with("function", function)
                .update(jdbc);
    }

    /** A snapshot from before a table's rebuild would see that table as empty. */
    private static Sql counting(Listing fromFacts) {
        return Sql.of("""
                        BEGIN
                            IF NOT ({seesTables}) THEN
                                RAISE serialization_failure USING
                                    MESSAGE = 'A table beneath this view was made anew after the transaction began. Begin another.';
                            END IF;
                            RETURN QUERY SELECT {values} FROM ({rows}) v;
                        END""")
                .with(
                        "seesTables",
                        Sql.all(fromFacts.tables().stream()
                                .map(TableRevisions::hasItsStorage)
                                .toList()))
                .with("values", values(fromFacts))
                .with("rows", fromFacts.rows());
    }

    private static String values(Listing listing) {
        return Sql.list(
                listing.shown(),
                field -> field.shownIn("v") + "::" + field.shownType().declaration() + " AS " + field.sqlName());
    }

    private String withLiterals(Sql sql) {
        return driver.use(connection -> sql.withLiterals(connection.unwrap(PGConnection.class)));
    }

    private static String function(Derived owner, SqlSchema schema) {
        return "lalian_data.d" + owner.id() + "_" + schema.sqlName() + "()";
    }
}
