package dev.lalian.client.sync;

import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import dev.lalian.client.http.ApiRefusal;
import dev.lalian.client.shell.CommandFailure;
import dev.lalian.client.shell.Printer;
import dev.lalian.common.ErrorCode;
import dev.lalian.format.DecimalDigits;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One run of sync: it applies the feed to a copy if that makes it equal to the table, and otherwise writes it whole. */
final class TableSync {

    /** Each fails only if the table changes between two calls that follow each other at once. */
    private static final int MOST_TRIES = 20;

    private final TableFeed feed;
    private final CopyDatabase database;
    private final CopyStates states;
    private final String copy;
    private final Printer printer;

    /** The feed cannot make this copy equal. The message ends the sentence "The copy starts again, because". */
    private static final class CannotFollow extends Exception {
        CannotFollow(String because) {
            super(because);
        }
    }

    TableSync(TableFeed feed, CopyDatabase database, String copy, Printer printer) {
        this.feed = feed;
        this.database = database;
        this.states = new CopyStates(database);
        this.copy = copy;
        this.printer = printer;
    }

    SyncResult run(boolean restart) throws IOException, SQLException {
        // A user's table is refused before anything is made beside it.
        exists();
        states.createIfAbsent();
        database.lock(copy, () -> printer.notice("Waiting for another sync of %s to end.", copy));
        database.tidyUp(copy);
        for (int tries = 0; tries < MOST_TRIES; tries++) {
            try {
                SyncResult result = makeEqual(feed.describe(), restart);
                connection().commit();
                database.tidyUp(copy);
                return result;
            } catch (ApiRefusal refusal) {
                if (!refusal.is(ErrorCode.TABLE_CHANGED)) {
                    throw refusal;
                }
            }
        }
        throw CommandFailure.serviceAway(
                "%s changed each time that its feed was asked for. Run the command again.", feed.name());
    }

    private SyncResult makeEqual(FollowedTable table, boolean restart) throws IOException, SQLException {
        if (!exists()) {
            return writeWhole(table, null, null);
        }
        CopyState state = states.find(copy).orElse(null);
        if (!restart) {
            refuseColumnsOfUsers(table, state);
        }
        try {
            if (restart || state == null) {
                throw new CannotFollow(restart ? "--restart was given" : CopyStates.NAME + " has no revision for it");
            }
            requireSamePast(table, state);
            requireUntouched(state);
            requireSameColumns(table, state);
            return follow(table, state);
        } catch (CannotFollow cause) {
            printer.notice("The copy %s starts again, because %s.", copy, cause.getMessage());
            return writeWhole(table, state, cause.getMessage());
        }
    }

    /** Their values would be lost with each row that is written again. A run that was cut off may have added the table's own. */
    private void refuseColumnsOfUsers(FollowedTable table, @Nullable CopyState state) throws SQLException {
        Set<String> own = Stream.concat(
                        database.columnsFor(table.feedColumns(), column -> DecimalDigits.NONE).stream(),
                        state == null ? Stream.empty() : state.details().columns().stream())
                .map(CopyColumn::name)
                .collect(toSet());
        List<String> others = database.columnsOf(copy).stream()
                .map(SqlColumn::name)
                .filter(name -> !own.contains(name))
                .toList();
        if (!others.isEmpty()) {
            throw CommandFailure.refusal(
                    "The copy %s has columns that %s lacks, so it is left alone: %s. Move them to a table or a view of your own, or add --restart to drop them.",
                    copy, table.name(), String.join(", ", others));
        }
    }

    private void requireSamePast(FollowedTable table, CopyState state) throws IOException, CannotFollow {
        String commit = feed.commitOf(state.revision());
        if (commit != null && commit.equals(state.details().commit())) {
            return;
        }
        if (!state.table().equals(table.name())) {
            throw CommandFailure.refusal(
                    "%s is a copy of %s, and not of %s. Name another with --into, or add --restart to replace it.",
                    copy, state.table(), table.name());
        }
        if (!state.details().service().equals(feed.service())) {
            throw CommandFailure.refusal(
                    "%s is a copy from %s, and %s has another history of the table. Check LALIAN_URL, or add --restart to replace the copy.",
                    copy, state.details().service(), feed.service());
        }
        throw new CannotFollow("its revision " + state.revision()
                + " is not in this service, which is another one, or was restored, or has made the table anew");
    }

    /** As far as that can be told without reading the rows. */
    private void requireUntouched(CopyState state) throws SQLException, CannotFollow {
        if (!database.columnsOf(copy).equals(state.details().found())) {
            throw new CannotFollow("its columns are not as the last run left them");
        }
        if (state.versions() > 0 && database.isEmpty(copy)) {
            throw new CannotFollow("it has been emptied");
        }
    }

    /** Columns may have been added and renamed. */
    private static void requireSameColumns(FollowedTable table, CopyState state) throws CannotFollow {
        Map<String, String> spellings =
                table.feedColumns().stream().collect(toMap(FeedColumn::id, FeedColumn::spelling));
        for (CopyColumn column : state.details().columns()) {
            FeedColumn old = column.source();
            String spelling = spellings.getOrDefault(old.id(), "gone");
            if (!spelling.equals(old.spelling())) {
                throw new CannotFollow(
                        "the column %s was %s and is %s".formatted(old.name(), old.spelling(), spelling));
            }
        }
        if (!table.indexes().equals(state.details().indexes())) {
            throw new CannotFollow("the table has another key or eventTime");
        }
    }

    private SyncResult follow(FollowedTable table, CopyState state) throws IOException, SQLException, CannotFollow {
        if (table.revision() == state.revision()) {
            return result(table, state.revision(), 0, 0, null);
        }
        String commit = feed.commitOf(table.revision());
        try (FeedFile changes = changesSince(state, table)) {
            List<CopyColumn> before = state.details().columns();
            List<CopyColumn> columns = database.columnsFor(
                    table.feedColumns(),
                    column -> changes.digitsOf(column)
                            .and(CopyColumn.withId(column.id(), before)
                                    .map(CopyColumn::digits)
                                    .orElse(DecimalDigits.NONE)));
            alter(ColumnChanges.byId(before, columns));

            Savepoint unchanged = connection().setSavepoint();
            long deleted = database.deleteChanged(copy, changes);
            if (state.versions() - deleted + changes.upserts() != table.versions()) {
                connection().rollback(unchanged);
                throw new CannotFollow("the feed would leave it with another number of rows than the table has");
            }
            database.insertUpserts(copy, columns, changes);
            save(table, commit, columns);
            return result(table, state.revision(), changes.upserts(), changes.deletes(), null);
        }
    }

    private FeedFile changesSince(CopyState state, FollowedTable table) throws IOException, CannotFollow {
        try {
            return feed.download(table, state.revision());
        } catch (ApiRefusal refusal) {
            if (refusal.is(ErrorCode.EXTRACT_EXPIRED)) {
                throw new CannotFollow("the feed no longer reaches back to its revision " + state.revision());
            }
            throw refusal;
        }
    }

    private void alter(ColumnChanges changes) throws SQLException, CannotFollow {
        for (ColumnChanges.Altered column : changes.altered()) {
            if (!column.before().typeName().equals(column.after().typeName())) {
                throw new CannotFollow("the column " + column.after().name() + " needs another type");
            }
        }
        database.alter(copy, changes);
    }

    private SyncResult writeWhole(FollowedTable table, @Nullable CopyState state, @Nullable String because)
            throws IOException, SQLException {
        String commit = feed.commitOf(table.revision());
        try (FeedFile rows = feed.download(table, 0)) {
            if (rows.upserts() != table.versions()) {
                throw FeedFile.damaged();
            }
            List<CopyColumn> columns = database.columnsFor(table.feedColumns(), rows::digitsOf);
            columns.stream()
                    .filter(CopyColumn::holdsDecimalsAsText)
                    .forEach(column -> printer.notice(
                            "The column %s has more digits than a decimal holds in this database, so it is text there.",
                            column.name()));
            database.replace(
                    copy,
                    new CopyDatabase.Content(columns, table.indexes(), rows),
                    state != null && state.details().indexes().equals(table.indexes()));
            save(table, commit, columns);
            return result(table, 0, rows.upserts(), 0, because);
        }
    }

    private void save(FollowedTable table, @Nullable String commit, List<CopyColumn> columns)
            throws IOException, SQLException {
        CopyState.Details details =
                new CopyState.Details(feed.service(), commit, columns, table.indexes(), database.columnsOf(copy));
        states.save(copy, new CopyState(table.name(), table.revision(), table.versions(), details));
    }

    private SyncResult result(FollowedTable table, long since, long upserts, long deletes, @Nullable String because) {
        return new SyncResult(table.name(), copy, since, table.revision(), table.versions(), upserts, deletes, because);
    }

    private boolean exists() throws SQLException {
        return database.hasOwnTable(copy, CopyDatabase.markOf(copy));
    }

    private Connection connection() {
        return database.database.connection();
    }
}
