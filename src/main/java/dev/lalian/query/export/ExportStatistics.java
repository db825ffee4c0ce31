package dev.lalian.query.export;

import dev.lalian.common.ColumnType;
import dev.lalian.db.Sql;
import dev.lalian.format.DecimalDigits;
import dev.lalian.format.OutputStatistics;
import dev.lalian.query.AnswerHeading;
import dev.lalian.query.Field;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.springframework.jdbc.UncategorizedSQLException;

/** What a file format must know of an export before its first byte. It asks within the export's snapshot. */
public final class ExportStatistics implements OutputStatistics {
    private static final int MOST_AGGREGATES = 1_600;

    private final Connection connection;
    private final List<Field> columns;
    private final AnswerHeading heading;
    private final Sql rows;

    /** @param results one for each aggregate, with 0 for null */
    private record Measured(Field column, List<Long> results) {}

    private record Findings(long rows, List<Measured> columns) {}

    ExportStatistics(Connection connection, AnswerHeading heading, Sql rows) {
        this.connection = connection;
        this.columns = heading.columns();
        this.heading = heading;
        this.rows = rows;
    }

    @Override
    public List<Digits> decimalDigits() {
        Sql beforePoint = Sql.of("length(ltrim(trunc(max(abs({value})))::text, '0'))");
        Sql afterPoint = Sql.of("max(min_scale({value}))");
        return measure(ColumnType.DECIMAL, List.of(beforePoint, afterPoint)).columns().stream()
                .map(each -> new Digits(
                        each.column().forOutput(),
                        new DecimalDigits(each.results().get(0), each.results().get(1))))
                .toList();
    }

    @Override
    public Sizes sizes(int mostCharacters) {
        // In UTF-16 units, which are two for a character outside the basic plane. Only a long text is counted.
        Sql longest = Sql.of("""
                        max(CASE WHEN octet_length({value}) > {most}
                            THEN length(regexp_replace({value}, '[\\U00010000-\\U0010FFFF]', '..', 'g')) END)""").with("most", Integer.toString(mostCharacters));
        Findings found = measure(ColumnType.TEXT, List.of(longest));
        return new Sizes(
                found.rows(),
                found.columns().stream()
                        .map(each -> new Length(
                                each.column().forOutput(), each.results().get(0)))
                        .filter(length -> length.characters() > mostCharacters)
                        .toList());
    }

    /**
     * Counts the rows and measures each column of one SQL type, in one pass.
     *
     * @param aggregates each with the hole {@code value} still open
     */
    private Findings measure(ColumnType type, List<Sql> aggregates) {
        List<Integer> indexes = IntStream.range(0, columns.size())
                .filter(index -> columns.get(index).shownType().sql().equals(type.sql()))
                .boxed()
                .toList();
        Sql query = heading.packed() || indexes.size() * aggregates.size() > MOST_AGGREGATES
                ? byValue(indexes, type, aggregates)
                : byColumn(indexes, type, aggregates);
        try (PreparedStatement statement = query.prepare(connection);
                ResultSet result = statement.executeQuery()) {
            long count = 0;
            List<Measured> measured = new ArrayList<>();
            while (result.next()) {
                count = result.getLong(1);
                List<Long> results = new ArrayList<>();
                for (int column = 2; column <= result.getMetaData().getColumnCount(); column++) {
                    results.add(result.getLong(column));
                    if (results.size() == aggregates.size()) {
                        measured.add(new Measured(columns.get(indexes.get(measured.size())), List.copyOf(results)));
                        results.clear();
                    }
                }
            }
            return new Findings(count, measured);
        } catch (SQLException failure) {
            throw new UncategorizedSQLException("Measuring an export", null, failure);
        }
    }

    /** One row: the count, then each column's results. */
    private Sql byColumn(List<Integer> indexes, ColumnType type, List<Sql> aggregates) {
        Stream<Sql> results =
                indexes.stream().map(index -> results(columns.get(index).shownIn("v"), type, aggregates));
        return Sql.of("SELECT {results} FROM ({rows}) v")
                .with(
                        "results",
                        Sql.join(
                                ", ",
                                Stream.concat(Stream.of(Sql.of("count(*)")), results)
                                        .toList()))
                .with("rows", rows);
    }

    /** Such a row for each column, since one would have more columns than a statement can. */
    private Sql byValue(List<Integer> indexes, ColumnType type, List<Sql> aggregates) {
        return Sql.of("""
                        SELECT count(*), {results} FROM ({rows}) v, unnest({values}) WITH ORDINALITY u (value, number)
                        WHERE u.number - 1 IN ({indexes}) GROUP BY u.number ORDER BY u.number""")
                .with("results", results("u.value", type, aggregates))
                .with("rows", rows)
                .with("values", heading.arrayIn("v"))
                .with("indexes", Sql.list(indexes, String::valueOf));
    }

    private static Sql results(String value, ColumnType type, List<Sql> aggregates) {
        return Sql.join(
                ", ",
                aggregates.stream()
                        .map(each -> each.with("value", value + "::" + type.sql()))
                        .toList());
    }
}
