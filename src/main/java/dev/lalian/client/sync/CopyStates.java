package dev.lalian.client.sync;

import dev.lalian.client.shell.ClientJson;
import java.sql.SQLException;
import java.util.Optional;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.ObjectReader;

/** The table beside the copies that has a row for each. */
record CopyStates(CopyDatabase database) {

    static final String NAME = "lalian_sync";

    private static final String COMMENT = "The revisions of the copies that lalian sync keeps.";

    /** It commits. */
    void createIfAbsent() throws SQLException {
        if (!database.hasOwnTable(NAME, COMMENT)) {
            database.lock(NAME, () -> {});
            if (!database.hasOwnTable(NAME, COMMENT)) {
                database.createTable(NAME, COMMENT, database.stateColumns());
            }
            database.commitAndUnlock(NAME);
        }
    }

    /** Empty also if someone has garbled the row. */
    Optional<CopyState> find(String copy) throws SQLException {
        ObjectReader details = ClientJson.MAPPER
                .readerFor(CopyState.Details.class)
                .with(DeserializationFeature.FAIL_ON_MISSING_CREATOR_PROPERTIES);
        try {
            return database
                    .query(
                            "SELECT table_name, revision, versions, details FROM %s WHERE copy_name = ?"
                                    .formatted(table()),
                            row -> new CopyState(
                                    row.getString(1),
                                    row.getLong(2),
                                    row.getLong(3),
                                    details.readValue(row.getString(4))),
                            copy)
                    .stream()
                    .findFirst();
        } catch (JacksonException garbled) {
            return Optional.empty();
        }
    }

    /** A DELETE of no row would lock a gap in MySQL, and could deadlock with the first run of another copy. */
    void save(String copy, CopyState state) throws SQLException {
        boolean hasRow = !database.query("SELECT 1 FROM %s WHERE copy_name = ?".formatted(table()), row -> true, copy)
                .isEmpty();
        database.update(
                (hasRow
                                ? "UPDATE %s SET table_name = ?, revision = ?, versions = ?, details = ? WHERE copy_name = ?"
                                : "INSERT INTO %s (table_name, revision, versions, details, copy_name) VALUES (?, ?, ?, ?, ?)")
                        .formatted(table()),
                state.table(),
                state.revision(),
                state.versions(),
                ClientJson.MAPPER.writeValueAsString(state.details()),
                copy);
    }

    void forget(String copy) throws SQLException {
        database.update("DELETE FROM %s WHERE copy_name = ?".formatted(table()), copy);
    }

    private String table() throws SQLException {
        return database.table(NAME);
    }
}
