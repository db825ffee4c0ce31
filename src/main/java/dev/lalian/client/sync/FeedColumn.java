package dev.lalian.client.sync;

import dev.lalian.common.ColumnType;

/**
 * A column as the feed gives it to this token.
 *
 * @param id stays the same when the column is renamed
 * @param spelling all that decides how a value shows. If that changes, the feed does not list the versions that show otherwise
 */
record FeedColumn(String id, String name, ColumnType type, String spelling) {

    static final FeedColumn VERSION_ID = builtIn("_version_id", ColumnType.TEXT);
    static final FeedColumn START_DATE = builtIn("start_date", ColumnType.DATE);
    static final FeedColumn END_DATE = builtIn("end_date", ColumnType.DATE);
    static final FeedColumn EVENT_DATE = builtIn("event_date", ColumnType.DATE);

    private static FeedColumn builtIn(String name, ColumnType type) {
        return new FeedColumn(name, name, type, type.word());
    }
}
