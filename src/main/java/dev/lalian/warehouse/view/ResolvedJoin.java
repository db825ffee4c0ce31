package dev.lalian.warehouse.view;

import static java.util.stream.Collectors.joining;

import dev.lalian.commit.PastState;
import dev.lalian.common.ColumnType;
import dev.lalian.db.Sql;
import dev.lalian.query.Field;
import dev.lalian.query.plan.Filter;
import dev.lalian.query.source.DaySql;
import dev.lalian.query.source.VersionSource;
import dev.lalian.table.Table;
import dev.lalian.table.TableZone;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A checked join of a table or a view.
 *
 * @param on what each key field of the source must equal, in the key's order
 * @param at the day on which the table is taken, or null if the join follows both sides through time
 * @param firstIfBefore whether a day before the key's first version gets that version
 * @param latest the day that is taken in place of any later {@code at}
 */
record ResolvedJoin(
        int number,
        VersionSource source,
        List<ColumnOrigin> on,
        List<Filter> filters,
        @Nullable ColumnOrigin at,
        boolean firstIfBefore,
        boolean blind,
        @Nullable LocalDate latest)
        implements JoinStep {

    ResolvedJoin(
            int number,
            VersionSource source,
            List<ColumnOrigin> on,
            List<Filter> filters,
            @Nullable ColumnOrigin at,
            boolean firstIfBefore,
            boolean blind) {
        this(number, source, on, filters, at, firstIfBefore, blind, null);
    }

    /** The day from which the first table's version and all of these joins hold, given each join's column for that. */
    static Sql latestStart(List<ResolvedJoin> joins, String column) {
        return Sql.of("greatest(j0.start_date{others})").with("others", afterCommas(joins, column));
    }

    static Sql earliestEnd(List<ResolvedJoin> joins, String column) {
        return Sql.of("least(j0.end_date{others})").with("others", afterCommas(joins, column));
    }

    private static String afterCommas(List<ResolvedJoin> joins, String column) {
        return joins.stream().map(join -> ", " + join.alias() + "." + column).collect(joining());
    }

    @Override
    public Stream<ColumnOrigin> inputs() {
        return Stream.concat(on.stream(), Stream.ofNullable(at));
    }

    @Override
    public ResolvedJoin knownAt(Function<Table, PastState> past) {
        return new ResolvedJoin(number, source.knownAt(past), on, filters, at, firstIfBefore, blind, latest);
    }

    /** A join with {@code at} keeps the whole table, since a key's first version may count for the days before it. */
    @Override
    public ResolvedJoin until(LocalDate day) {
        VersionSource then = at == null ? (VersionSource) source.until(day) : source;
        return new ResolvedJoin(number, then, on, filters, at, firstIfBefore, blind, day);
    }

    /** The day on which the table is taken, given the one for a join without {@code at}. */
    Sql day(Sql otherwise) {
        if (at == null) {
            return otherwise;
        }
        return latest == null ? Sql.verbatim(at.day()) : DaySql.noLaterThan(latest, Sql.verbatim(at.day()));
    }

    @Override
    public ResolvedJoin unmasked() {
        return new ResolvedJoin(
                number,
                (VersionSource) source.unmasked(),
                on.stream().map(ColumnOrigin::unmasked).toList(),
                filters.stream()
                        .map(filter -> filter.on(filter.field().unmasked()))
                        .toList(),
                at == null ? null : at.unmasked(),
                firstIfBefore,
                false,
                latest);
    }

    boolean goesThroughTime() {
        return at == null && !blind;
    }

    boolean takesFirstVersionEarly() {
        return at != null && firstIfBefore;
    }

    /** The condition that the version {@code v} meets the filters. */
    Sql filter() {
        return Filter.sql(filters, "v");
    }

    /** The condition that a version of the joined table has the key that the left side names. */
    String sameKey(String version) {
        return sameKey(index -> source.key().get(index).in(version));
    }

    /** The same, given the SQL for each field of the key, by its index. */
    String sameKey(IntFunction<String> keyField) {
        List<String> conditions = new ArrayList<>();
        for (int index = 0; index < on.size(); index++) {
            Field key = source.key().get(index);
            conditions.add(keyField.apply(index) + " = " + comparable(on.get(index), key));
        }
        return String.join(" AND ", conditions);
    }

    /** The value that the left side names for a field of the key. */
    String sought(int index) {
        return comparable(on.get(index), source.key().get(index));
    }

    /** Left to itself, PostgreSQL would take a local time in the session's zone, and make an integer key a decimal, which its index cannot serve. */
    private static String comparable(ColumnOrigin left, Field key) {
        ColumnType type = left.field().type();
        if (type != key.type() && key.type() == ColumnType.INSTANT) {
            return zoneOf(left.field(), key).instantSql(left.sql());
        }
        if (type != key.type() && type == ColumnType.INSTANT) {
            return zoneOf(key, left.field()).localSql(left.sql(), type);
        }
        return key.type() == ColumnType.INTEGER && type == ColumnType.DECIMAL
                ? Sql.of("""
                                CASE WHEN {number} = trunc({number}) AND {number} BETWEEN -9223372036854775808 AND 9223372036854775807
                                     THEN {number}::bigint END""").with("number", left.sql()).text()
                : left.sql();
    }

    /** A local time is in its own table's zone. If that names none, it is in the zone of the instant that it meets. */
    private static TableZone zoneOf(Field local, Field instant) {
        return (local.timeZone() == null ? instant : local).zone();
    }
}
