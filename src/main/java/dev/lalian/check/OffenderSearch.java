package dev.lalian.check;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.lalian.common.ColumnType;
import dev.lalian.db.Sql;
import dev.lalian.history.StorageLayout;
import dev.lalian.ledger.check.CheckFailure;
import dev.lalian.table.ApiSpelling;
import dev.lalian.table.Column;
import dev.lalian.table.TableSchema;
import java.sql.Array;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;

/** Counts the keys of a load that break each of some checks, and takes the first as examples. One statement reads what the load wrote, once. */
record OffenderSearch(JdbcClient jdbc, JudgedLoad load, List<Check> checks) {
    private static final int MOST_EXAMPLES = 5;
    private static final int LONGEST_TEXT = 200;

    private record Offender(int check, long keys, CheckFailure.Example example) {}

    /** @param few whether the load is so small a part of its table that indexes should be probed */
    List<CheckFailure> failures(boolean few) {
        List<Sql> searches = IntStream.range(0, checks.size())
                .boxed()
                .flatMap(index -> checks
                        .get(index)
                        .rule()
                        .offenders(load, checks.get(index).columns())
                        .map(rows -> firstOf(index, rows))
                        .stream())
                .toList();
        if (searches.isEmpty()) {
            return List.of();
        }
        Map<Integer, List<Offender>> byCheck = run(withWritten(Sql.join(" UNION ALL ", searches)), few).stream()
                .collect(groupingBy(Offender::check, TreeMap::new, toList()));
        return byCheck.values().stream()
                .filter(found -> checks.get(found.get(0).check())
                        .rule()
                        .fails(load, found.get(0).keys()))
                .map(this::failure)
                .toList();
    }

    private Sql withWritten(Sql searches) {
        List<Check> readers =
                checks.stream().filter(check -> !check.rule().compares()).toList();
        List<Column> columns = readers.stream()
                .flatMap(check -> check.columns().stream())
                .distinct()
                .toList();
        return readers.isEmpty()
                ? searches
                : Sql.of("WITH written AS {materialized} ({written}) {searches}")
                        .with("materialized", load.table().topology().materialized())
                        .with("written", load.trace().written(columns))
                        .with("searches", searches);
    }

    private Sql firstOf(int index, Sql offenders) {
        Check check = checks.get(index);
        return Sql.of("""
                (SELECT :index::int AS _check, _keys, _day, {key} AS _key, {values} AS _values, {before} AS _before
                 FROM (SELECT *, count(*) OVER () AS _keys
                       FROM (SELECT DISTINCT ON ({identity}) * FROM ({offenders}) o ORDER BY {identity}, _day) o
                       ORDER BY {identity} LIMIT :most) o
                 ORDER BY {identity})""")
                .bind("index", index)
                .bind("most", MOST_EXAMPLES)
                .with("key", texts(schema().key(), this::spelt))
                .with("values", texts(check.columns(), column -> shortened(column, "")))
                .with(
                        "before",
                        check.rule().compares()
                                ? texts(check.columns(), column -> shortened(column, Changes.BEFORE))
                                : "NULL::text[]")
                .with("identity", String.join(", ", load.trace().namesWith(List.of())))
                .with("offenders", offenders);
    }

    /** The statistics know nothing of the newest load, nor of the expressions in an index, and could choose to read a whole table. */
    private List<Offender> run(Sql search, boolean few) {
        if (few) {
            allowScans("off");
        }
        List<Offender> found =
                search.on(jdbc).query((row, number) -> offender(row)).list();
        if (few) {
            allowScans("DEFAULT");
        }
        return found;
    }

    private void allowScans(String setting) {
        Sql.of(
                        "SET LOCAL enable_seqscan TO {setting}; SET LOCAL enable_hashjoin TO {setting}; SET LOCAL enable_mergejoin TO {setting}")
                .with("setting", setting)
                .update(jdbc);
    }

    private static Offender offender(ResultSet row) throws SQLException {
        Array before = row.getArray("_before");
        return new Offender(
                row.getInt("_check"),
                row.getLong("_keys"),
                new CheckFailure.Example(
                        List.of((String[]) row.getArray("_key").getArray()),
                        row.getObject("_day", LocalDate.class),
                        values(row.getArray("_values")),
                        before == null ? null : values(before)));
    }

    private static List<@Nullable String> values(Array texts) throws SQLException {
        return new ArrayList<>(Arrays.asList((String[]) texts.getArray()));
    }

    private CheckFailure failure(List<Offender> found) {
        Check check = checks.get(found.get(0).check());
        return new CheckFailure(
                check.name(),
                check.rule() instanceof Blanking ? check.columns().get(0).name() : null,
                check.warns(),
                found.get(0).keys(),
                typed(schema().key()),
                typed(check.columns()),
                found.stream().map(Offender::example).toList());
    }

    /** JSON that has been cut is only text. */
    private static List<CheckFailure.TypedColumn> typed(List<Column> columns) {
        return columns.stream()
                .map(column -> new CheckFailure.TypedColumn(
                        column.id(), column.type().isText() ? ColumnType.TEXT : column.type()))
                .toList();
    }

    private static String texts(List<Column> columns, Function<Column, String> text) {
        return "ARRAY[" + Sql.list(columns, text) + "]::text[]";
    }

    private String spelt(Column column) {
        return ApiSpelling.sql(StorageLayout.value(column), column.type(), schema().zone());
    }

    private String shortened(Column column, String suffix) {
        String name = StorageLayout.value(column) + suffix;
        return column.type().isText()
                ? "left(%s, %d)".formatted(name, LONGEST_TEXT)
                : ApiSpelling.sql(name, column.type(), schema().zone());
    }

    private TableSchema schema() {
        return load.table().schema();
    }
}
