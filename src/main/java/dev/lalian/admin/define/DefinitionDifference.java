package dev.lalian.admin.define;

import dev.lalian.table.Column;
import dev.lalian.table.TableSchema;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One thing in which two schemas of a table differ.
 *
 * @param subject the name of a column or a check; null for a setting of the whole table
 * @param setting the definition's field, or {@code added} or {@code removed} for a whole column
 * @param labels how the keys of the values' labels begin; null if the values are shown as they are
 */
record DefinitionDifference(
        @Nullable String subject,
        String setting,
        @Nullable String before,
        @Nullable String after,
        @Nullable String labels) {

    /** Columns are matched by their ids, so it tells what the service made of the new definition. */
    static List<DefinitionDifference> between(TableSchema before, TableSchema after) {
        List<DefinitionDifference> found = new ArrayList<>();
        for (Column column : after.columns()) {
            List<DefinitionSetting> settings = DefinitionSetting.ofColumn(after, column);
            found.addAll(before.column(column.id())
                    .map(old -> differing(column.name(), DefinitionSetting.ofColumn(before, old), settings))
                    .orElseGet(() -> added(column, settings)));
        }
        before.columns().stream()
                .filter(old -> after.column(old.id()).isEmpty())
                .forEach(old -> found.add(new DefinitionDifference(
                        old.name(), "removed", old.type().word(), null, null)));
        found.addAll(differing(null, DefinitionSetting.ofTable(before), DefinitionSetting.ofTable(after)));
        found.addAll(betweenChecks(DefinitionSetting.ofChecks(before), DefinitionSetting.ofChecks(after)));
        return found;
    }

    /** Checks are matched by their names. */
    private static List<DefinitionDifference> betweenChecks(
            Map<String, List<DefinitionSetting>> before, Map<String, List<DefinitionSetting>> after) {
        List<DefinitionDifference> found = new ArrayList<>();
        after.forEach((name, settings) -> {
            List<DefinitionSetting> old = before.get(name);
            if (old != null) {
                found.addAll(differing(name, old, settings));
                return;
            }
            DefinitionSetting kind = settings.get(0);
            found.add(new DefinitionDifference(name, "check.added", null, kind.value(), kind.labels()));
            settings.stream()
                    .skip(1)
                    .filter(setting -> setting.value() != null)
                    .forEach(setting -> found.add(of(name, null, setting)));
        });
        before.forEach((name, settings) -> {
            if (!after.containsKey(name)) {
                found.add(new DefinitionDifference(
                        name,
                        "check.removed",
                        settings.get(0).value(),
                        null,
                        settings.get(0).labels()));
            }
        });
        return found;
    }

    private static List<DefinitionDifference> added(Column column, List<DefinitionSetting> settings) {
        return Stream.concat(
                        Stream.of(new DefinitionSetting("added", column.type().word(), null)),
                        settings.stream().filter(setting -> !setting.goesWithoutSayingFor(column)))
                .map(setting -> of(column.name(), null, setting))
                .toList();
    }

    private static List<DefinitionDifference> differing(
            @Nullable String subject, List<DefinitionSetting> before, List<DefinitionSetting> after) {
        return IntStream.range(0, after.size())
                .filter(index -> !before.get(index).equals(after.get(index)))
                .mapToObj(index -> of(subject, before.get(index).value(), after.get(index)))
                .toList();
    }

    private static DefinitionDifference of(@Nullable String subject, @Nullable String before, DefinitionSetting after) {
        return new DefinitionDifference(subject, after.name(), before, after.value(), after.labels());
    }
}
