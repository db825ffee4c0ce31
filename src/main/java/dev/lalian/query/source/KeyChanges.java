package dev.lalian.query.source;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.lalian.db.Sql;
import dev.lalian.query.Field;
import dev.lalian.query.source.Source.Reach;
import dev.lalian.table.Table;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * How the tables beneath a source have changed since earlier states, key by key. It is for one server, since shards cannot be probed in the past.
 *
 * @param byTable by the id of every table beneath
 * @param followed the ids of those whose changes are to be found
 */
public record KeyChanges(Map<Long, TouchedKeys> byTable, Set<Long> followed) {
    /** Empty if the table is not followed, or no key of it differs. */
    Optional<Sql> keysOf(Table table) {
        return Optional.of(of(table))
                .filter(touched ->
                        followed.contains(table.id()) && touched.span().keys() > 0)
                .map(TouchedKeys::keys);
    }

    /** Some fields of the versions of some keys that may differ: with the {@code _sign} -1 as they were, and with 1 as they are. */
    public Sql signedVersions(VersionSource source, Sql keys, List<Field> fields) {
        // A version that was closed for a day ends on the day before.
        LocalDate firstDay =
                source.isView() ? null : of(source.tables().get(0)).span().firstDay();
        Sql from = firstDay != null && firstDay.isAfter(Source.FIRST_DAY)
                ? DaySql.of(firstDay.minusDays(1))
                : DaySql.FIRST_DAY;
        return signedRows(
                source,
                keys,
                Field.concat(fields, Field.START_DATE, Field.END_DATE),
                state -> state.between(from, DaySql.OPEN_END, Reach.FEW_KEYS));
    }

    /** The same for any rows of the source. */
    public Sql signedRows(VersionSource source, Sql keys, List<Field> fields, Function<VersionSource, Sql> rowsOf) {
        // The OFFSET keeps this a probe for each key.
        return Sql.of("""
                        SELECT v.* FROM ({keys}) q CROSS JOIN LATERAL (
                            SELECT -1 AS _sign, {fields} FROM ({before}) v WHERE {sameKey}
                            UNION ALL SELECT 1, {fields} FROM ({after}) v WHERE {sameKey} OFFSET 0) v""")
                .with("keys", keys)
                .with(
                        "fields",
                        fields.stream().map(field -> field.in("v")).distinct().collect(joining(", ")))
                .with("before", rowsOf.apply(source.knownAt(table -> of(table).before())))
                .with("after", rowsOf.apply(source))
                .with("sameKey", Field.equalIn(source.key(), "v", "q"));
    }

    /** Those of some keys that differ in one of these fields, or in being there, on some day. A version that was only cut in two does not. */
    public Sql differingIn(VersionSource source, Sql keys, List<Field> fields) {
        List<Field> compared =
                Stream.concat(source.key().stream(), fields.stream()).toList();
        return Sql.of("""
                        SELECT DISTINCT {key} FROM ({versions}) v CROSS JOIN (VALUES (1), (-1)) ends (step)
                        GROUP BY {key}, ROW({compared})::text, CASE WHEN ends.step = 1 THEN v.start_date ELSE v.end_date + 1 END
                        HAVING sum(ends.step * v._sign) <> 0""")
                .with("key", Field.listIn(source.key(), "v"))
                .with("versions", signedVersions(source, keys, compared))
                .with("compared", Field.listIn(compared, "v"));
    }

    private TouchedKeys of(Table table) {
        return requireNonNull(byTable.get(table.id()));
    }
}
