package dev.lalian.admin.browse;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import dev.lalian.history.LoadReview;
import dev.lalian.query.AnswerPage;
import dev.lalian.query.AnswerRow;
import dev.lalian.query.Field;
import dev.lalian.query.Question;
import dev.lalian.query.source.Source;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Keys as they were on two days, or before a load and after it, for the fragment {@code admin/browse/browse-parts :: differences}. */
public final class Differences {
    /** Where a change has the names of its columns. */
    private static final int CHANGED_COLUMNS = 1;

    private final KeyedColumns columns;
    private final List<Line> lines = new ArrayList<>();

    /**
     * One key.
     *
     * @param hidden the columns that changed and are not among the chosen ones */
    public record Line(String kind, List<String> key, List<ComparedValue> cells, List<String> hidden) {}

    private Differences(List<Field> fields, List<Field> key) {
        columns = new KeyedColumns(fields, key);
    }

    /** Each side of a key has a value for each of the fields. */
    public static Differences madeByLoad(List<LoadReview.ChangedKey> keys, List<Field> fields, List<Field> key) {
        Differences differences = new Differences(fields, key);
        for (LoadReview.ChangedKey changed : keys) {
            AnswerRow before = changed.before() == null ? null : new AnswerRow(changed.before());
            AnswerRow after = changed.after() == null ? null : new AnswerRow(changed.after());
            differences.add(
                    differences.columns.keyOf(requireNonNullElse(after, before)), before, after, List.of(), List.of());
        }
        return differences;
    }

    /** From the answer to {@link Question.Changes}. */
    static Differences of(AnswerPage changes, Source source) {
        Differences differences = new Differences(changes.heading().fields(), source.key());
        Set<String> shown = changes.heading().fields().stream().map(Field::name).collect(toSet());
        int width = changes.heading().fields().size();
        int first = changes.heading().columns().size() - 2 * width;
        for (AnswerRow change : changes.rows()) {
            AnswerRow before = version(requireNonNull(change), first, width);
            AnswerRow after = version(change, first + width, width);
            List<String> changed = List.of(
                    requireNonNullElse(change.value(CHANGED_COLUMNS), "").split(",", -1));
            List<String> hidden = changed.stream()
                    .filter(name -> !name.isEmpty() && !shown.contains(name))
                    .toList();
            differences.add(
                    differences.columns.keyOf(requireNonNullElse(after, before)), before, after, changed, hidden);
        }
        return differences;
    }

    public List<Field> key() {
        return columns.key();
    }

    public List<Field> attributes() {
        return columns.attributes();
    }

    public List<Integer> order() {
        return ComparedValue.changedFirst(
                attributes().size(), lines.stream().map(Line::cells).toList());
    }

    public List<Line> lines() {
        return lines;
    }

    /** @param changed the columns that are known to have changed, though their masks may be alike */
    private void add(
            List<String> key,
            @Nullable AnswerRow before,
            @Nullable AnswerRow after,
            List<String> changed,
            List<String> hidden) {
        List<Field> attributes = attributes();
        List<ComparedValue> cells = new ArrayList<>(columns.cells(before, after));
        for (int index = 0; index < cells.size(); index++) {
            if (attributes.get(index).isMasked()
                    && changed.contains(attributes.get(index).name())) {
                cells.set(
                        index,
                        new ComparedValue(
                                cells.get(index).before(), cells.get(index).value(), true));
            }
        }
        String kind;
        if ((before == null) != (after == null)) {
            kind = before == null ? "inserted" : "deleted";
        } else {
            kind = cells.stream().anyMatch(ComparedValue::changed) || !hidden.isEmpty() ? "updated" : "unchanged";
        }
        lines.add(new Line(kind, key, cells, hidden));
    }

    private static @Nullable AnswerRow version(AnswerRow change, int first, int width) {
        List<@Nullable String> values = change.values().subList(first, first + width);
        return values.stream().allMatch(Objects::isNull) ? null : new AnswerRow(values);
    }
}
