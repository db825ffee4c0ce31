package dev.lalian.table;

import static java.util.Objects.requireNonNullElse;

import dev.lalian.table.check.CheckDefinition;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Lets a definition go on naming a column as it did, in the call that renames it. */
public final class RenamedColumns {

    private final Map<String, String> newNames = new HashMap<>();

    /** A name that a column has now means that column, also where another was renamed from it. */
    private RenamedColumns(List<ColumnDefinition> columns) {
        List<ColumnDefinition> named = columns.stream()
                .filter(column -> column != null && column.name() != null)
                .toList();
        named.stream()
                .filter(column -> column.renamedFrom() != null)
                .forEach(column -> newNames.put(column.renamedFrom(), column.name()));
        named.forEach(column -> newNames.remove(column.name()));
    }

    /** The definition, which need not have been checked, with the new names in every field that names columns. */
    public static Definition followedIn(Definition written) {
        RenamedColumns renamed = new RenamedColumns(requireNonNullElse(written.columns(), List.of()));
        Definition.Period period = written.period();
        String eventTime = written.eventTime();
        return new Definition(
                written.kind(),
                renamed.names(written.key()),
                written.columns(),
                renamed.names(written.changedAt()),
                written.deleteWhen(),
                written.duplicates(),
                period == null ? null : new Definition.Period(renamed.name(period.createdAt()), period.days()),
                eventTime == null ? null : renamed.name(eventTime),
                written.timeZone(),
                written.maxDeletePercent(),
                written.retentionDays(),
                renamed.names(written.partitionBy()),
                written.newFields(),
                written.ignoreFields(),
                written.comment(),
                renamed.checks(written.checks()),
                written.maxNullPercent(),
                written.due());
    }

    private String name(String written) {
        return newNames.getOrDefault(written, written);
    }

    private @Nullable List<String> names(@Nullable List<String> written) {
        return written == null ? null : written.stream().map(this::name).toList();
    }

    private @Nullable List<CheckDefinition> checks(@Nullable List<CheckDefinition> written) {
        return written == null
                ? null
                : written.stream()
                        .map(check -> check == null ? check : check.renamingColumns(this::name))
                        .toList();
    }
}
