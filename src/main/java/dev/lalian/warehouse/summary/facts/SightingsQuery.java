package dev.lalian.warehouse.summary.facts;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.lalian.db.Sql;
import dev.lalian.history.storage.VersionId;
import dev.lalian.query.Field;
import dev.lalian.warehouse.summary.MeasureGroup;
import dev.lalian.warehouse.summary.ResolvedSummary;
import dev.lalian.warehouse.summary.measure.DistinctCount;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The sightings of a {@link DistinctCount}: one for each filing day, day, group and value. Values of any type and length are
 * known by 128 bits of their SHA-256, and equal values have the same.
 *
 * @param filedBy null if the facts are not filed, and then a sighting is filed under its own day
 */
public record SightingsQuery(
        ResolvedSummary summary,
        MeasureGroup group,
        DistinctCount distinct,
        @Nullable Field filedBy) {
    /**
     * Returns {@code measure}, {@code filed_on}, {@code day}, the {@code digest} of the value, the {@code chain} that all sightings
     * of that value in that group share, the number of {@code facts}, and the groups.
     */
    public Sql of(FactRows facts) {
        Field column = requireNonNull(distinct.input().column());
        Field seen = column.as("seen", "seen");
        String ofChain = Stream.concat(summary.groups().stream(), Stream.of(seen))
                .map(SightingsQuery::spelt)
                .collect(joining(" || ", "'" + distinct.number() + " ' || ", ""));
        return Sql.of("""
                        SELECT {measure} AS measure, filed_on, day, {digest} AS digest, {chain} AS chain, facts{groups}
                        FROM (SELECT {filedOn} AS filed_on, {day} AS day, {column} AS seen, {number} AS facts{groupsOfFact}
                              {from} AND {time} IS NOT NULL AND {column} IS NOT NULL AND {picked} GROUP BY 1, 2, 3{groupFields}) v""")
                .with("measure", Integer.toString(distinct.number()))
                .with("digest", digestOf(VersionId.canonical(seen.in("v"), seen.type())))
                .with("chain", digestOf(ofChain))
                .with("groups", summary.groupsAfterCommas())
                .with("filedOn", requireNonNullElse(filedBy, group.day()).dayIn("v"))
                .with("day", group.day().dayIn("v"))
                .with("column", column.in("v"))
                .with("number", facts.number())
                .with("groupsOfFact", group.groupsOfFact())
                .with("from", facts.from())
                .with("time", group.day().in("v"))
                .with("picked", distinct.input().picks())
                .with("groupFields", group.groupFields());
    }

    /** Gives each row of a relation of sightings the day of the {@code previous} one. */
    public static Sql chained(Sql sightings, String sameChain) {
        return Sql.of(
                        "(SELECT *, lag(day) OVER (PARTITION BY {sameChain} ORDER BY day, filed_on) AS previous FROM {sightings} s)")
                .with("sameChain", sameChain)
                .with("sightings", sightings);
    }

    private static String spelt(Field field) {
        return "coalesce(" + VersionId.text(Field.stored(List.of(field))) + ", '-')";
    }

    private static String digestOf(String text) {
        return "encode(substr(sha256(convert_to(" + text + ", 'UTF8')), 1, 16), 'hex')::uuid";
    }
}
