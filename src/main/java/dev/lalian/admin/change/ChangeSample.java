package dev.lalian.admin.change;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import dev.lalian.commit.SampledKey;
import dev.lalian.format.OutputField;
import dev.lalian.query.Field;
import dev.lalian.table.ColumnDefinition.Mask;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The versions of a few keys that a change takes away, beside those that it brings instead.
 *
 * @param columns those outside the key: the ones that change come first
 * @param masks of those of them whose cells are masks
 */
public record ChangeSample(List<String> keyColumns, List<String> columns, Map<String, Mask> masks, List<Key> keys) {
    /** How many a preview asks for. */
    public static final int KEYS = 10;

    private static final int MOST_VERSIONS = 3;

    record Key(List<String> values, Side now, Side after) {}

    /** @param omitted how many earlier versions differ too */
    record Side(List<Version> versions, long omitted) {}

    /** Its end moves where a delete comes or goes, which may change none of its values. */
    record Version(String start, String end, boolean endMoves, List<Cell> cells) {}

    record Cell(@Nullable String value, boolean changed) {}

    /** A version's values by field. An event counts as a version of its one day. */
    private record Values(Map<String, @Nullable String> byField, Map<String, SampledKey.Masked> masked) {
        static Values of(SampledKey.Values sampled) {
            Map<String, @Nullable String> values = new HashMap<>();
            for (int index = 0; index < sampled.fields().size(); index++) {
                values.put(sampled.fields().get(index).name(), sampled.texts().get(index));
            }
            return new Values(values, sampled.masked());
        }

        @Nullable
        String compared(String column) {
            SampledKey.Masked behind = masked.get(column);
            return behind == null ? byField.get(column) : behind.fingerprint();
        }

        String start() {
            return requireNonNull(byField.getOrDefault(Field.START_DATE.name(), byField.get(Field.EVENT_DATE.name())));
        }

        String end() {
            return requireNonNull(byField.getOrDefault(Field.END_DATE.name(), byField.get(Field.EVENT_DATE.name())));
        }

        boolean overlaps(Values other) {
            return start().compareTo(other.end()) <= 0 && other.start().compareTo(end()) <= 0;
        }

        /** Marks the values that the other side does not have on the same days. */
        Version against(List<Values> ownSide, List<Values> otherSide, List<String> columns) {
            List<Values> rivals = otherSide.stream().filter(this::overlaps).toList();
            boolean endMoves = !rivals.isEmpty() && end().equals(lastDay(ownSide)) && !end().equals(lastDay(otherSide));
            return new Version(
                    start(),
                    end(),
                    endMoves,
                    columns.stream()
                            .map(column -> new Cell(
                                    byField.get(column),
                                    rivals.isEmpty()
                                            || rivals.stream()
                                                    .anyMatch(rival ->
                                                            !Objects.equals(rival.compared(column), compared(column)))))
                            .toList());
        }
    }

    private record KeyChange(SampledKey sampled, List<Values> now, List<Values> after) {
        static KeyChange of(SampledKey key) {
            return new KeyChange(
                    key,
                    key.before().stream().map(Values::of).toList(),
                    key.after().stream().map(Values::of).toList());
        }

        boolean changes(String column) {
            return Stream.concat(now.stream(), after.stream())
                            .map(version -> version.compared(column))
                            .distinct()
                            .count()
                    > 1;
        }

        Key shown(List<String> columns) {
            return new Key(
                    sampled.key().texts().stream().map(String::valueOf).toList(),
                    side(now, sampled.moreBefore(), after, columns),
                    side(after, sampled.moreAfter(), now, columns));
        }

        private static Side side(List<Values> versions, long more, List<Values> otherSide, List<String> columns) {
            int omitted = Math.max(0, versions.size() - MOST_VERSIONS);
            return new Side(
                    versions.stream()
                            .skip(omitted)
                            .map(version -> version.against(versions, otherSide, columns))
                            .toList(),
                    omitted + more);
        }
    }

    public static ChangeSample of(List<SampledKey> sample) {
        if (sample.isEmpty()) {
            return new ChangeSample(List.of(), List.of(), Map.of(), List.of());
        }
        SampledKey first = sample.get(0);
        List<KeyChange> changes = sample.stream().map(KeyChange::of).toList();
        List<String> keyColumns =
                first.key().fields().stream().map(OutputField::name).toList();
        Set<String> days = Set.of(Field.START_DATE.name(), Field.END_DATE.name(), Field.EVENT_DATE.name());
        SampledKey.Values any = (first.before().isEmpty() ? first.after() : first.before()).get(0);
        List<String> columns = any.fields().stream()
                .map(OutputField::name)
                .filter(name -> !keyColumns.contains(name) && !days.contains(name))
                .sorted(Comparator.comparing(name -> changes.stream().noneMatch(change -> change.changes(name))))
                .toList();
        return new ChangeSample(
                keyColumns,
                columns,
                any.masked().entrySet().stream()
                        .collect(toMap(
                                Map.Entry::getKey, entry -> entry.getValue().mask())),
                changes.stream().map(change -> change.shown(columns)).toList());
    }

    private static String lastDay(List<Values> versions) {
        return versions.get(versions.size() - 1).end();
    }
}
