package dev.lalian.client.sync;

import dev.lalian.client.jdbc.UserDatabase;
import dev.lalian.client.shell.CommandFailure;
import dev.lalian.client.shell.Printer;
import dev.lalian.format.DecimalDigits;
import java.io.IOException;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeSet;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The database that holds copies: what is the same in each kind, and what each does in its own way. Only some methods commit, and say so. */
abstract sealed class CopyDatabase permits PostgresCopies, MySqlCopies {

    /** The start of the name of each index, and each working table, that sync makes. */
    static final String OWN_PREFIX = "lalian_";

    /** From 1,000 values on, MariaDB makes a subquery of a list, and a DELETE then reads the whole table. */
    private static final int IDS_AT_ONCE = 500;

    private static final int ROWS_BETWEEN_PROGRESS = 10_000;

    final UserDatabase database;
    final String schema;
    final Printer printer;

    interface RowReader<T> {
        T read(ResultSet row) throws SQLException;
    }

    interface RowWriter extends AutoCloseable {
        void write(List<@Nullable String> values) throws SQLException;

        void finish() throws SQLException;

        @Override
        void close() throws SQLException;
    }

    /** All that a copy is to hold. */
    record Content(List<CopyColumn> columns, List<List<String>> indexes, FeedFile rows) {}

    CopyDatabase(UserDatabase database, @Nullable String schema, Printer printer) throws SQLException {
        if (schema == null) {
            throw CommandFailure.usage(
                    "--jdbc names no database or schema that exists. Give one, as in jdbc:mysql://db/mall or jdbc:postgresql://db/mall?currentSchema=dim.");
        }
        this.database = database;
        this.schema = schema;
        this.printer = printer;
        database.connection().setAutoCommit(false);
    }

    /** Keeps other runs away from a table until this one ends. What is read afterwards is new. */
    abstract void lock(String table, Runnable beforeWaiting) throws SQLException;

    abstract void commitAndUnlock(String table) throws SQLException;

    /** Empty if nothing has that name. */
    abstract Optional<String> commentOf(String table) throws SQLException;

    /** In order. */
    abstract List<SqlColumn> columnsOf(String table) throws SQLException;

    /** The longest start of a column's name that the database takes, with room left for an ending in ASCII. */
    abstract String fitting(String name, int room);

    /** Whether the database would take a name for one of these, or for one of its own. */
    abstract boolean clashes(String name, Set<String> others);

    /** One that loses nothing. */
    abstract String typeFor(FeedColumn column, DecimalDigits digits);

    abstract String stateColumns();

    abstract void createTable(String table, String comment, String columns) throws SQLException;

    /** Keeps the rows and their values. It may commit. */
    abstract void alter(String table, ColumnChanges changes) throws SQLException;

    abstract RowWriter openWriter(String table, List<CopyColumn> columns) throws SQLException;

    /**
     * Makes the copy, or gives it other rows, so that no reader sees a part of them. It may commit, and then the copy has no state.
     *
     * @param indexesStay whether the copy is known to have the indexes of the content
     */
    abstract void replace(String copy, Content content, boolean indexesStay) throws IOException, SQLException;

    /** Removes what a run that was killed has left beside a copy. It may commit. */
    void tidyUp(String copy) throws SQLException {}

    /** Marks a table as made by sync. It has the name, since a user's own table may inherit a comment. */
    static String markOf(String copy) {
        return "The copy " + copy + " is kept by lalian sync, which knows it by this comment.";
    }

    /** False if nothing has the name. Anything but a table with this comment is refused. */
    final boolean hasOwnTable(String table, String comment) throws SQLException {
        Optional<String> found = commentOf(table);
        if (found.isPresent() && !found.get().equals(comment)) {
            throw CommandFailure.refusal(
                    "The database has a table %s that lacks the comment of lalian sync, so it is left alone. Rename it, or %s.",
                    table, table.equals(CopyStates.NAME) ? "use another schema" : "name another copy with --into");
        }
        return found.isPresent();
    }

    /** A name that does not fit gets {@code ~} and the column's id, as in the service's SQL views. */
    final List<CopyColumn> columnsFor(List<FeedColumn> sources, Function<FeedColumn, DecimalDigits> digitsOf) {
        Set<String> taken = new HashSet<>();
        List<CopyColumn> columns = new ArrayList<>();
        // The names that every copy has come first, so that a column Start_Date gives way.
        Predicate<FeedColumn> isBuiltIn =
                source -> List.of(FeedColumn.START_DATE, FeedColumn.END_DATE, FeedColumn.EVENT_DATE)
                        .contains(source);
        sources.stream().filter(isBuiltIn).forEach(source -> taken.add(source.name()));
        for (FeedColumn source : sources) {
            String name = source.name();
            if (!isBuiltIn.test(source) && (!fitting(name, 0).equals(name) || clashes(name, taken))) {
                String ending = "~" + source.id();
                name = fitting(name, ending.length()) + ending;
            }
            taken.add(name);
            DecimalDigits digits = digitsOf.apply(source);
            columns.add(new CopyColumn(source, digits, new SqlColumn(name, typeFor(source, digits))));
        }
        return columns;
    }

    final boolean isEmpty(String table) throws SQLException {
        return query("SELECT 1 FROM %s LIMIT 1".formatted(table(table)), row -> true)
                .isEmpty();
    }

    /** Deletes every version that the feed names, and returns how many there were. */
    final long deleteChanged(String table, FeedFile feed) throws IOException, SQLException {
        long deleted = 0;
        List<String> ids = new ArrayList<>();
        for (Iterator<FeedFile.Change> changes = feed.changes().iterator(); changes.hasNext(); ) {
            ids.add(changes.next().versionId());
            if (ids.size() == IDS_AT_ONCE || !changes.hasNext()) {
                deleted += update(
                        "DELETE FROM %s WHERE _version_id IN (%s)".formatted(table(table), holes(ids.size())),
                        ids.toArray());
                ids.clear();
                printer.progress("Deleted %,d old rows", deleted);
            }
        }
        return deleted;
    }

    final void insertUpserts(String table, List<CopyColumn> columns, FeedFile feed) throws IOException, SQLException {
        try (RowWriter writer = openWriter(table, columns)) {
            long written = 0;
            for (FeedFile.Change change : feed.changes()) {
                if (change.isUpsert()) {
                    writer.write(change.values());
                    if (++written % ROWS_BETWEEN_PROGRESS == 0) {
                        printer.progress("Wrote %,d of %,d rows", written, feed.upserts());
                    }
                }
            }
            writer.finish();
        }
    }

    final List<String> ownIndexesOf(String table) throws SQLException {
        Set<String> names = new TreeSet<>();
        try (ResultSet rows = database.connection()
                .getMetaData()
                .getIndexInfo(database.connection().getCatalog(), schema, table, false, true)) {
            while (rows.next()) {
                names.add(rows.getString("INDEX_NAME"));
            }
        }
        return names.stream()
                .filter(name -> name.matches(OWN_PREFIX + "\\p{XDigit}{32}"))
                .toList();
    }

    static String newIndexName() {
        return OWN_PREFIX + UUID.randomUUID().toString().replace("-", "");
    }

    static List<CopyColumn> columnsOfIndex(List<String> ids, Content content) {
        return ids.stream()
                .map(id -> CopyColumn.withId(id, content.columns()).orElseThrow())
                .toList();
    }

    static String holes(int count) {
        return String.join(", ", Collections.nCopies(count, "?"));
    }

    final String table(String name) throws SQLException {
        return database.quoted(schema) + "." + database.quoted(name);
    }

    final String namesOf(List<CopyColumn> columns) throws SQLException {
        StringJoiner names = new StringJoiner(", ");
        for (CopyColumn column : columns) {
            names.add(database.quoted(column.name()));
        }
        return names.toString();
    }

    final String declared(SqlColumn column) throws SQLException {
        return database.quoted(column.name()) + " " + column.type() + collationOf(column);
    }

    /** What follows the column's type, if anything. */
    abstract String collationOf(SqlColumn column);

    final String declared(List<CopyColumn> columns) throws SQLException {
        StringJoiner declarations = new StringJoiner(", ");
        for (CopyColumn column : columns) {
            declarations.add(declared(column.sql()));
        }
        return declarations.toString();
    }

    /** For a statement without values. */
    final void execute(String sql) throws SQLException {
        try (Statement statement = database.connection().createStatement()) {
            statement.execute(sql);
        }
    }

    final long update(String sql, Object... values) throws SQLException {
        try (PreparedStatement statement = prepared(sql, values)) {
            return statement.executeUpdate();
        }
    }

    final <T> List<T> query(String sql, RowReader<T> reader, Object... values) throws SQLException {
        try (PreparedStatement statement = prepared(sql, values);
                ResultSet rows = statement.executeQuery()) {
            List<T> results = new ArrayList<>();
            while (rows.next()) {
                results.add(reader.read(rows));
            }
            return results;
        }
    }

    private PreparedStatement prepared(String sql, Object... values) throws SQLException {
        PreparedStatement statement = database.connection().prepareStatement(sql);
        for (int index = 0; index < values.length; index++) {
            statement.setObject(index + 1, values[index]);
        }
        return statement;
    }
}
