package dev.lalian.history.storage;

import static java.util.stream.Collectors.joining;

import dev.lalian.common.ColumnType;
import dev.lalian.table.TableSchema;
import dev.lalian.table.TableZone;
import java.util.List;

/** The surrogate key of a version or an event. Users store it, so its encoding must never change. */
public final class VersionId {
    private VersionId() {}

    /** The id of the version {@code v}. */
    public static String ofVersion(List<StorageColumn> key) {
        return "md5(" + text(key) + " || '@' || " + canonical("v.start_date", ColumnType.DATE) + ")::uuid";
    }

    /** The id of the event {@code v}. */
    public static String ofEvent(TableSchema schema) {
        return "md5(" + text(StorageColumn.eventIdentity(schema)) + ")::uuid";
    }

    /** Some columns of {@code v} as one text, which is equal exactly if they are. */
    public static String text(List<StorageColumn> columns) {
        return columns.stream()
                .map(column -> canonical("v." + column.name(), column.type()))
                .map(text -> "octet_length(" + text + ")::text || ':' || " + text)
                .collect(joining(" || "));
    }

    /** Equal values give equal text, under any session settings and time zone, and after a number or a date is widened. */
    public static String canonical(String value, ColumnType type) {
        return switch (type) {
            case TEXT, JSON, INTEGER, BOOLEAN -> value + "::text";
            case DECIMAL -> "trim_scale(" + value + ")::text";
            case DATE, TIMESTAMP -> time(value + "::timestamp");
            case INSTANT -> time(TableZone.of(null).localSql(value, type));
        };
    }

    private static String time(String timestamp) {
        return "to_char(" + timestamp + ", 'YYYY-MM-DD HH24:MI:SS.US')";
    }
}
