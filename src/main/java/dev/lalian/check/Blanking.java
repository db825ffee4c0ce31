package dev.lalian.check;

import static java.util.Objects.requireNonNullElse;

import dev.lalian.db.Sql;
import dev.lalian.history.StorageLayout;
import dev.lalian.history.staging.NulledColumns;
import dev.lalian.history.trace.KeyComparison;
import dev.lalian.table.Column;
import dev.lalian.table.TableSchema;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.springframework.jdbc.core.simple.JdbcClient;

/**
 * The check that needs no declaring: a load does not turn a column null in many keys. It is about values. A load that lacks the column's field is
 * refused before it comes here, by {@link NulledColumns}.
 */
record Blanking(Changes changes) implements Check.Rule {
    private static final double PERCENT_OF_LIVE_KEYS = 10;
    private static final double USUAL_PERCENT_OF_VALUES = 50;
    private static final int MOST_COLUMNS = 20;

    /** A statement holds each column twice, before and after, and PostgreSQL allows it 1,664. */
    private static final int COLUMNS_AT_ONCE = 500;

    /** One check for each column that the load blanks. The usual load changes too few keys for any statement to be sent. */
    static List<Check> failedBy(JudgedLoad load, JdbcClient jdbc) {
        double percent = requireNonNullElse(
                load.load().request().options().maxNullPercent(),
                requireNonNullElse(load.table().schema().definition().maxNullPercent(), USUAL_PERCENT_OF_VALUES));
        if (percent >= 100 || load.load().reading().nullsMissing()) {
            return List.of();
        }
        Optional<KeyComparison> sinceReplaced = load.trace().sinceReplacedLoad();
        // Mending a few rows of a load does not make its other nulls news.
        long mostChanged = sinceReplaced.map(KeyComparison::mostChanged).orElse(Long.MAX_VALUE);
        Map<Column, Check> failed = new LinkedHashMap<>();
        Stream.concat(load.trace().sinceEarlierLoads().stream(), sinceReplaced.stream())
                .map(Changes::new)
                .filter(changes -> changes.mayExceed(
                        Math.min(mostChanged, changes.comparison().mostChanged()), PERCENT_OF_LIVE_KEYS))
                .map(Blanking::new)
                .forEach(rule -> rule.blanked(load.table().schema(), percent, mostChanged, jdbc)
                        .forEach(column -> failed.putIfAbsent(
                                column, new Check("nulls in " + column.name(), false, List.of(column), rule))));
        return List.copyOf(failed.values());
    }

    private List<Column> blanked(TableSchema schema, double percent, long mostChanged, JdbcClient jdbc) {
        List<Column> columns = schema.attributes();
        List<Column> blanked = new ArrayList<>();
        for (int from = 0; from < columns.size(); from += COLUMNS_AT_ONCE) {
            List<Column> some = columns.subList(from, Math.min(columns.size(), from + COLUMNS_AT_ONCE));
            Long[] keys = countTurningNull(some, jdbc);
            IntStream.range(0, keys.length)
                    .filter(index -> changes.exceeds(Math.min(mostChanged, keys[index]), PERCENT_OF_LIVE_KEYS, null)
                            && changes.exceeds(keys[index], percent, some.get(index)))
                    .limit(MOST_COLUMNS - blanked.size())
                    .forEachOrdered(index -> blanked.add(some.get(index)));
        }
        return blanked;
    }

    private Long[] countTurningNull(List<Column> columns, JdbcClient jdbc) {
        Sql flags = Sql.join(
                ", ",
                columns.stream()
                        .map(column -> Sql.of("{turnsNull} AS {column}")
                                .with("turnsNull", turnsNull(column))
                                .with("column", StorageLayout.value(column)))
                        .toList());
        return Sql.of("SELECT ARRAY[{counts}] FROM ({keys}) k")
                .with(
                        "counts",
                        Sql.list(columns, column -> "count(*) FILTER (WHERE " + StorageLayout.value(column) + ")"))
                .with("keys", changes.comparison().keys(flags))
                .on(jdbc)
                .query((row, number) -> (Long[]) row.getArray(1).getArray())
                .single();
    }

    @Override
    public Optional<Sql> offenders(JudgedLoad load, List<Column> columns) {
        return Optional.of(changes.rows(load, columns, turnsNull(columns.get(0))));
    }

    @Override
    public boolean compares() {
        return true;
    }

    private static Sql turnsNull(Column column) {
        return Sql.of("(a.{column} IS NULL AND b.{column} IS NOT NULL)").with("column", StorageLayout.value(column));
    }
}
