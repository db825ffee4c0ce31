package dev.lalian.table;

import static dev.lalian.common.ErrorCode.INVALID_DEFINITION;
import static dev.lalian.common.ErrorCode.LIMIT_EXCEEDED;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.lalian.common.ColumnType;
import dev.lalian.common.FieldNames;
import dev.lalian.common.Limits;
import dev.lalian.common.Refusal;
import dev.lalian.table.drift.ExpectedFields;
import dev.lalian.table.due.DueTime;
import dev.lalian.table.mask.MaskRules;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Checks a definition by itself, and names the field that is wrong. */
@Component
public class DefinitionRules {
    // PostgreSQL cuts a name at 63 bytes. Only the SQL view bears this one, and with nothing added.
    private static final Pattern TABLE_NAME = Pattern.compile("[a-z][a-z0-9_]{0,62}");
    private static final int MOST_KEY_COLUMNS = 16;
    private static final int MOST_DAYS = 36_500;
    // PostgreSQL allows 1,600, and the relations have some of their own.
    private static final int MOST_STORED_COLUMNS = 1_580;

    private final Limits limits;

    DefinitionRules(Limits limits) {
        this.limits = limits;
    }

    public static void checkName(String name) {
        checkName("table", name);
    }

    /** Whether a table, view, summary or report can have this name. Any other needs no look-up, which a NUL would fail. */
    public static boolean isName(String name) {
        return TABLE_NAME.matcher(name).matches();
    }

    public static boolean isColumnName(String name) {
        return ColumnRules.NAME.matcher(name).matches();
    }

    public static void checkName(String kind, String name) {
        if (!isName(name)) {
            throw INVALID_DEFINITION.refusal(
                    "\"%s\" cannot name a %s. Use up to 63 lower-case letters, digits and _, starting with a letter.",
                    name, kind);
        }
    }

    public void check(Definition definition) {
        List<ColumnDefinition> columns = definition.columns();
        if (columns == null || columns.isEmpty()) {
            throw invalid("columns", "List the table's columns, each with a name and a type.");
        }
        int stored = ColumnRules.check(columns);
        if (columns.size() > limits.columns() || stored > MOST_STORED_COLUMNS) {
            throw LIMIT_EXCEEDED.refusal(
                    "The definition has %d columns, %d with those that \"previous\" adds. The limits are %d and %d: split the table.",
                    columns.size(), stored, limits.columns(), MOST_STORED_COLUMNS);
        }
        if (definition.kind() == Definition.Kind.EVENTS) {
            checkEvents(definition, columns);
        } else if (definition.eventTime() != null) {
            throw invalid(
                    "eventTime", "Only events have one. Add \"kind\": \"events\", or name the column in changedAt.");
        } else {
            checkKey(definition.key(), columns);
        }
        checkChangedAt(definition.changedAt(), columns);
        checkPeriod(definition, columns);
        PartitionRules.check(
                definition, named("partitionBy", requireNonNullElse(definition.partitionBy(), List.of()), columns));
        checkDeleteWhen(definition);
        checkSettings(definition);
        ExpectedFields.check(definition, limits.columns());
        Comments.check(definition);
        DueTime.check(definition);
        MaskRules.check(definition);
    }

    private static void checkKey(@Nullable List<String> key, List<ColumnDefinition> columns) {
        if (key == null || key.isEmpty() || key.size() > MOST_KEY_COLUMNS) {
            throw invalid("key", "Name from 1 to %d columns that identify a row.".formatted(MOST_KEY_COLUMNS));
        }
        for (ColumnDefinition column : named("key", key, columns)) {
            if (column.type() == ColumnType.JSON) {
                throw invalid(
                        "key",
                        "Column %s is json, which cannot be in a key. Add a column whose source points at a value inside it."
                                .formatted(column.name()));
            }
            if ((column.history() != null && column.history() != HistoryPolicy.TRACK)
                    || Boolean.TRUE.equals(column.ignoreNulls())) {
                throw invalid(
                        "key",
                        "Key column %s never changes and is never null. Remove its history and ignoreNulls."
                                .formatted(column.name()));
            }
        }
    }

    private static void checkEvents(Definition definition, List<ColumnDefinition> columns) {
        if (definition.eventTime() == null) {
            throw invalid("eventTime", "Name the date, timestamp or instant column that says when an event happened.");
        }
        requireTime("eventTime", named("eventTime", definition.eventTime(), columns));
        refuseForEvents("changedAt", definition.changedAt(), "An event's time is its eventTime");
        refuseForEvents("deleteWhen", definition.deleteWhen(), "No row deletes an event");
        refuseForEvents("maxDeletePercent", definition.maxDeletePercent(), "No load deletes an event");
        refuseForEvents("maxNullPercent", definition.maxNullPercent(), "An event never changes");
        refuseForEvents("duplicates", definition.duplicates(), "Of the events with one key, the first always stays");
        for (int index = 0; index < columns.size(); index++) {
            String field = "columns[" + index + "].";
            refuseForEvents(field + "history", columns.get(index).history(), "An event never changes");
            refuseForEvents(field + "ignoreNulls", columns.get(index).ignoreNulls(), "An event never changes");
        }
        if (definition.key() != null && !definition.key().isEmpty()) {
            checkKey(definition.key(), columns);
        }
    }

    public static void refuseForEvents(String field, @Nullable Object value, String reason) {
        if (value != null && !Boolean.FALSE.equals(value)) {
            throw invalid(field, reason + ". Remove this field.");
        }
    }

    private static void checkChangedAt(@Nullable List<String> changedAt, List<ColumnDefinition> columns) {
        if (changedAt != null) {
            named("changedAt", changedAt, columns).forEach(column -> requireTime("changedAt", column));
        }
    }

    private static void checkPeriod(Definition definition, List<ColumnDefinition> columns) {
        Definition.Period period = definition.period();
        if ((definition.kind() == Definition.Kind.PERIODIC_FACT) != (period != null)) {
            throw invalid(
                    "period",
                    "A periodic-fact needs a period, such as {\"createdAt\": \"create_time\", \"days\": 30}, and no other kind takes one.");
        }
        if (period == null) {
            return;
        }
        if (period.days() < 1 || period.days() > MOST_DAYS) {
            throw invalid("period.days", "Give a number of days from 1 to %d.".formatted(MOST_DAYS));
        }
        ColumnDefinition createdAt = named("period.createdAt", period.createdAt(), columns);
        requireTime("period.createdAt", createdAt);
        if (createdAt.history() != null && createdAt.history() != HistoryPolicy.KEEP) {
            throw invalid(
                    "period.createdAt",
                    "The creation time never changes. Remove the history of %s, or make it keep."
                            .formatted(createdAt.name()));
        }
    }

    private static void checkDeleteWhen(Definition definition) {
        Definition.DeleteWhen deleteWhen = definition.deleteWhen();
        if (deleteWhen == null) {
            return;
        }
        if (deleteWhen.field() == null || deleteWhen.field().isBlank()) {
            throw invalid("deleteWhen.field", "Name the field that marks a deleted row, such as \"op\".");
        }
        List<String> values = deleteWhen.values();
        if (deleteWhen.takesAnyValue()) {
            if (values != null) {
                throw invalid("deleteWhen.values", "With notNull, any value means a delete. Leave out one of the two.");
            }
            if (isFieldOfKey(definition, deleteWhen.field())) {
                throw invalid(
                        "deleteWhen.field",
                        "A key is never null, so every row would be a delete. Name a field such as \"deleted_at\".");
            }
        } else if (values == null || values.isEmpty() || values.stream().anyMatch(value -> value == null)) {
            throw invalid("deleteWhen.values", "List the values that mean a delete, such as [\"D\"].");
        }
    }

    private static boolean isFieldOfKey(Definition definition, String field) {
        List<String> key = requireNonNullElse(definition.key(), List.of());
        return requireNonNull(definition.columns()).stream()
                .filter(column -> key.contains(column.name()))
                .anyMatch(column -> FieldNames.fold(requireNonNullElse(column.source(), column.name()))
                        .equals(FieldNames.fold(field)));
    }

    private static void checkSettings(Definition definition) {
        if (definition.timeZone() != null) {
            try {
                ZoneId unused = ZoneId.of(definition.timeZone());
            } catch (DateTimeException unknown) {
                throw invalid(
                        "timeZone",
                        "\"%s\" is no time zone. Use a name such as Asia/Shanghai, or an offset such as +08:00."
                                .formatted(definition.timeZone()));
            }
        }
        checkPercent("maxDeletePercent", definition.maxDeletePercent());
        checkPercent("maxNullPercent", definition.maxNullPercent());
        Integer retention = definition.retentionDays();
        if (retention != null && (retention < 1 || retention > MOST_DAYS)) {
            throw invalid(
                    "retentionDays",
                    "Give a number of days from 1 to %d, or leave it out to keep everything.".formatted(MOST_DAYS));
        }
    }

    /** The columns that a field names, each once and none retired. */
    public static List<ColumnDefinition> named(String field, List<String> names, List<ColumnDefinition> columns) {
        Set<String> seen = new HashSet<>();
        for (String name : names) {
            if (!seen.add(name)) {
                throw invalid(field, "%s is named twice. Name it once.".formatted(name));
            }
        }
        return names.stream().map(name -> named(field, name, columns)).toList();
    }

    private static ColumnDefinition named(String field, @Nullable String name, List<ColumnDefinition> columns) {
        ColumnDefinition column = columns.stream()
                .filter(candidate -> candidate.name().equals(name))
                .findFirst()
                .orElseThrow(() ->
                        invalid(field, "There is no column %s. Name one of those in \"columns\".".formatted(name)));
        if (Boolean.TRUE.equals(column.retired())) {
            throw invalid(field, "Column %s is retired, so no load brings it. Name another.".formatted(name));
        }
        return column;
    }

    private static void requireTime(String field, ColumnDefinition column) {
        if (!column.type().isTime()) {
            throw invalid(
                    field,
                    "Column %s is %s. Name a date, timestamp or instant column."
                            .formatted(column.name(), column.type().word()));
        }
    }

    public static void checkPercent(String field, @Nullable Double percent) {
        if (percent != null && !(percent >= 0 && percent <= 100)) {
            throw invalid(field, "Give a number from 0 to 100.");
        }
    }

    public static Refusal invalid(String field, String reason) {
        return INVALID_DEFINITION.refusal("Field %s: %s", field, reason);
    }
}
