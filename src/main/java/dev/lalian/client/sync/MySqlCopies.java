package dev.lalian.client.sync;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lalian.client.jdbc.UserDatabase;
import dev.lalian.client.shell.CommandFailure;
import dev.lalian.client.shell.Printer;
import dev.lalian.common.ColumnType;
import dev.lalian.common.Texts;
import dev.lalian.format.DecimalDigits;
import io.swagger.v3.oas.annotations.media.Content;
import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.UUID;
import java.util.stream.Stream;

/**
 * Copies in MySQL and MariaDB, where each change of a table's shape commits by itself. So a whole copy is filled under another name, and
 * takes the old one's place in one RENAME.
 */
final class MySqlCopies extends CopyDatabase {

    static final Map<String, String> SETTINGS = Map.of("rewriteBatchedStatements", "true");

    private static final int NAME_CHARACTERS = 64;
    private static final Set<String> SYSTEM_COLUMNS = Set.of("db_row_id", "db_trx_id", "db_roll_ptr", "fts_doc_id");

    private static final int MOST_DIGITS = 65;
    private static final int MOST_SCALE = 30;

    /** With more, InnoDB may refuse a table for rows that it could have, and not only a row that is too long. */
    private static final int COLUMNS_THAT_ALWAYS_FIT = 150;

    private static final int MOST_INDEX_COLUMNS = 16;

    /** An index holds 3,072 bytes, and a character takes up to 4. This leaves room for columns that are not text. */
    private static final int INDEXED_CHARACTERS = 640;

    private static final int INDEXED_CHARACTERS_OF_A_COLUMN = 190;

    /**
     * InnoDB files rows by their primary key, and ids come in no order, which is ten times as slow once a table outgrows the cache. So
     * rows are appended, and sorted once. Some servers take no table without a primary key.
     */
    private static final String FILLING_KEY = "_row bigint AUTO_INCREMENT PRIMARY KEY";

    private static final int A_YEAR_IN_SECONDS = 365 * 24 * 3600;

    private final String collation;

    MySqlCopies(UserDatabase database, Printer printer) throws SQLException {
        super(database, database.connection().getCatalog(), printer);
        // The server's own mode may cut values, or turn empty text into null. The session idles while the feed arrives.
        execute(
                "SET SESSION sql_mode = 'STRICT_ALL_TABLES,NO_ENGINE_SUBSTITUTION', lock_wait_timeout = 60, wait_timeout = 86400");
        // MariaDB's, that of MySQL 8, and that of older ones, which compares without the spaces at the end.
        collation = query("""
                SELECT collation_name FROM information_schema.collations
                WHERE collation_name IN ('utf8mb4_nopad_bin', 'utf8mb4_0900_bin', 'utf8mb4_bin')
                ORDER BY field(collation_name, 'utf8mb4_nopad_bin', 'utf8mb4_0900_bin', 'utf8mb4_bin')""", row -> row.getString(1)).get(0);
    }

    @Override
    void lock(String table, Runnable beforeWaiting) throws SQLException {
        if (!takesLock(table, 0)) {
            beforeWaiting.run();
            if (!takesLock(table, A_YEAR_IN_SECONDS)) {
                throw CommandFailure.refusal(
                        "The wait for another sync of %s was cut short. Run the command again.", table);
            }
        }
        database.connection().commit();
    }

    private boolean takesLock(String table, int seconds) throws SQLException {
        return query("SELECT get_lock(?, ?)", row -> row.getInt(1) == 1, nameFor("lock", table), seconds)
                .get(0);
    }

    @Override
    void commitAndUnlock(String table) throws SQLException {
        database.connection().commit();
        update("DO release_lock(?)", nameFor("lock", table));
    }

    /** For something that belongs to a table. It is short enough whatever the table's name is. */
    private String nameFor(String purpose, String table) {
        UUID hash = UUID.nameUUIDFromBytes((schema + "." + table).getBytes(UTF_8));
        return OWN_PREFIX + purpose + "_" + hash.toString().replace("-", "");
    }

    @Override
    Optional<String> commentOf(String table) throws SQLException {
        return query(
                        "SELECT coalesce(table_comment, '') FROM information_schema.tables WHERE table_schema = ? AND table_name = ?",
                        row -> row.getString(1),
                        schema,
                        table)
                .stream()
                .findFirst();
    }

    @Override
    List<SqlColumn> columnsOf(String table) throws SQLException {
        return query(
                """
                SELECT column_name, column_type FROM information_schema.columns
                WHERE table_schema = ? AND table_name = ? ORDER BY ordinal_position""",
                row -> new SqlColumn(row.getString(1), row.getString(2).replace("bigint(20)", "bigint")),
                schema,
                table);
    }

    /** A name cannot have characters of 4 bytes. */
    @Override
    String fitting(String name, int room) {
        String plain = name.replaceAll("[^\\x{0}-\\x{FFFF}]", "_");
        return plain.substring(0, Math.min(plain.length(), NAME_CHARACTERS - room));
    }

    @Override
    boolean clashes(String name, Set<String> others) {
        return Stream.concat(SYSTEM_COLUMNS.stream(), others.stream()).anyMatch(name::equalsIgnoreCase);
    }

    /** MySQL's own JSON rounds numbers to doubles, and its TIMESTAMP ends in 2038. */
    @Override
    String typeFor(FeedColumn column, DecimalDigits digits) {
        return switch (column.type()) {
            case TEXT, JSON -> column.equals(FeedColumn.VERSION_ID) ? "char(36)" : "longtext";
            case INTEGER -> "bigint";
            case DECIMAL -> decimalFor(digits);
            case BOOLEAN -> "tinyint(1)";
            case DATE -> "date";
            case TIMESTAMP, INSTANT -> "datetime(6)";
        };
    }

    /** MySQL rounds what a column's scale does not hold, without an error in any mode. */
    private static String decimalFor(DecimalDigits digits) {
        long precision = digits.whole() + digits.fraction();
        if (precision > MOST_DIGITS || digits.fraction() > MOST_SCALE) {
            return "longtext";
        }
        return "decimal(" + (precision > ColumnType.EXPORT_PRECISION ? MOST_DIGITS : ColumnType.EXPORT_PRECISION) + ","
                + digits.fraction() + ")";
    }

    @Override
    String collationOf(SqlColumn column) {
        return column.typeName().equals("char") ? " CHARACTER SET ascii NOT NULL" : "";
    }

    @Override
    String stateColumns() {
        return "copy_name varchar(64) PRIMARY KEY, table_name varchar(64) NOT NULL, revision bigint NOT NULL, versions bigint NOT NULL, details longtext NOT NULL";
    }

    @Override
    void createTable(String table, String comment, String columns) throws SQLException {
        execute(
                "CREATE TABLE %s (%s) ENGINE = InnoDB ROW_FORMAT = DYNAMIC CHARACTER SET utf8mb4 COLLATE %s COMMENT '%s'"
                        .formatted(table(table), columns, collation, comment));
    }

    /** In one statement, so that a crash leaves all of it or none. */
    @Override
    void alter(String table, ColumnChanges changes) throws SQLException {
        if (changes.isEmpty()) {
            return;
        }
        allowColumns(columnsOf(table).size() + changes.added().size());
        StringJoiner steps = new StringJoiner(", ", "ALTER TABLE " + table(table) + " ", "");
        for (SqlColumn column : changes.dropped()) {
            steps.add("DROP COLUMN " + database.quoted(column.name()));
        }
        for (ColumnChanges.Altered column : changes.altered()) {
            steps.add("CHANGE COLUMN " + database.quoted(column.before().name()) + " " + declared(column.after()));
        }
        for (SqlColumn column : changes.added()) {
            steps.add("ADD COLUMN " + declared(column));
        }
        execute(steps.toString());
    }

    /** In MySQL the setting takes a privilege, which a narrow table can do without. */
    private void allowColumns(int count) throws SQLException {
        if (count > COLUMNS_THAT_ALWAYS_FIT) {
            execute("SET SESSION innodb_strict_mode = OFF");
        }
    }

    @Override
    void replace(String copy, Content content, boolean indexesStay) throws IOException, SQLException {
        String next = nameFor("new", copy);
        try {
            prepare(next, copy, content.columns());
            insertUpserts(next, content.columns(), content.rows());
            addIndexes(next, content);

            boolean exists = hasOwnTable(copy, markOf(copy));
            // No revision is better than that of other rows: after a crash, the next run starts again.
            new CopyStates(this).forget(copy);
            database.connection().commit();
            execute("RENAME TABLE "
                    + (exists ? table(copy) + " TO " + table(nameFor("old", copy)) + ", " : "")
                    + table(next) + " TO " + table(copy));
        } catch (IOException | SQLException | RuntimeException failure) {
            try {
                database.connection().rollback();
                tidyUp(copy);
            } catch (SQLException disconnected) {
                failure.addSuppressed(disconnected);
            }
            throw failure;
        }
    }

    /** An empty table with the indexes that users have given the copy. */
    private void prepare(String next, String copy, List<CopyColumn> columns) throws SQLException {
        allowColumns(columns.size());
        if (!hasOwnTable(copy, markOf(copy))) {
            createTable(next, markOf(copy), declared(columns) + ", " + FILLING_KEY);
            return;
        }
        execute("CREATE TABLE %s LIKE %s".formatted(table(next), table(copy)));
        for (String index : ownIndexesOf(next)) {
            execute("DROP INDEX %s ON %s".formatted(index, table(next)));
        }
        alter(next, ColumnChanges.byName(columnsOf(next), columns));
        execute("ALTER TABLE %s DROP PRIMARY KEY, ADD COLUMN %s".formatted(table(next), FILLING_KEY));
    }

    private void addIndexes(String table, Content content) throws SQLException {
        printer.progress("Building indexes");
        StringJoiner steps = new StringJoiner(", ", "ALTER TABLE " + table(table) + " ", "");
        steps.add("DROP PRIMARY KEY, DROP COLUMN _row, ADD PRIMARY KEY (_version_id)");
        for (List<String> index : content.indexes()) {
            List<CopyColumn> columns =
                    columnsOfIndex(index.subList(0, Math.min(index.size(), MOST_INDEX_COLUMNS)), content);
            List<CopyColumn> texts = columns.stream()
                    .filter(column -> column.sql().type().equals("longtext"))
                    .toList();
            int prefix = Math.min(INDEXED_CHARACTERS_OF_A_COLUMN, INDEXED_CHARACTERS / Math.max(1, texts.size()));
            StringJoiner parts = new StringJoiner(", ");
            for (CopyColumn column : columns) {
                parts.add(database.quoted(column.name()) + (texts.contains(column) ? "(" + prefix + ")" : ""));
            }
            steps.add("ADD INDEX %s (%s)".formatted(newIndexName(), parts));
        }
        execute(steps.toString());
    }

    @Override
    void tidyUp(String copy) throws SQLException {
        for (String table : List.of(nameFor("new", copy), nameFor("old", copy))) {
            if (hasOwnTable(table, markOf(copy))) {
                execute("DROP TABLE " + table(table));
            }
        }
    }

    @Override
    RowWriter openWriter(String table, List<CopyColumn> columns) throws SQLException {
        long packetBytes =
                query("SELECT @@max_allowed_packet", row -> row.getLong(1)).get(0);
        String insert =
                "INSERT INTO %s (%s) VALUES (%s)".formatted(table(table), namesOf(columns), holes(columns.size()));
        return new MySqlRowWriter(
                database.connection().prepareStatement(insert), columns, packetBytes - Texts.utf8Length(insert));
    }
}
