package dev.lalian.warehouse.summary.refresh;

import dev.lalian.db.Sql;
import dev.lalian.query.source.SummaryInput;
import dev.lalian.warehouse.summary.DaySet;
import dev.lalian.warehouse.summary.MeasureGroup;
import dev.lalian.warehouse.summary.ResolvedSummary;
import dev.lalian.warehouse.summary.SummaryRelations;
import dev.lalian.warehouse.summary.facts.FactRows;
import dev.lalian.warehouse.summary.facts.SightingsQuery;
import dev.lalian.warehouse.summary.measure.DistinctCount;
import dev.lalian.warehouse.summary.rollup.Layer;

/** Counts the sightings of one {@link DistinctCount} again. Only those that differ are written, and the next one in each of their chains. */
record SightingsRefresh(
        SummaryRelations relations, ResolvedSummary summary, MeasureGroup group, DistinctCount distinct) {
    /** The cells whose counts may have changed are left in {@code changes}, unless all are counted. */
    void recount(ReachedRows reached) {
        SummaryInput input = group.input();
        SightingsQuery query = new SightingsQuery(summary, group, distinct, input.filedBy());
        DaySet filingDays = reached.filingDays();
        if (filingDays.isAll()) {
            replaceAll(query.of(ReachedRows.filedOn(filingDays, input)));
            return;
        }
        int changes = 0;
        if (!filingDays.isEmpty()) {
            changes += noteChanges(filled("""
                            {counted}
                            UNION ALL SELECT measure, filed_on, day, digest, chain, -facts{groups} FROM {sightings} WHERE {owned} AND {recounted}""")
                    .with("counted", query.of(ReachedRows.filedOn(filingDays, input)))
                    .with("recounted", filingDays.holds("filed_on")));
        }
        FactRows changed = reached.changed();
        if (changed != null) {
            changes += noteChanges(query.of(changed));
        }
        if (changes > 0) {
            relations.provideChainIndex();
            merge();
            mendChains();
        }
    }

    /** They are stored in the order of their days, by which they are read. */
    private void replaceAll(Sql counted) {
        relations.run(Sql.of("DELETE FROM {sightings} WHERE {owned}").with("owned", distinct.owns()));
        relations.run(Sql.of(
                        "INSERT INTO {sightings} (measure, filed_on, day, digest, chain, facts{groups}, previous) SELECT * FROM {chained} s ORDER BY day")
                .with("groups", summary.groupsAfterCommas())
                .with("chained", SightingsQuery.chained(Layer.relationOf(counted), "chain")));
    }

    private int noteChanges(Sql signed) {
        return relations.run(
                Sql.of("""
                        INSERT INTO {changes} (measure, filed_on, day, digest, chain, facts{groups})
                        SELECT measure, filed_on, day, digest, chain, sum(facts){groups} FROM ({signed}) s
                        GROUP BY chain, day, filed_on, measure, digest{groups} HAVING sum(facts) <> 0""").with("groups", summary.groupsAfterCommas()).with("signed", signed));
    }

    /** A new sighting gets the previous day that the stored ones give it, which is mostly right already. */
    private void merge() {
        relations.run(filled("""
                        INSERT INTO {sightings} AS s (measure, filed_on, day, digest, chain, facts{groups}, previous)
                        SELECT measure, filed_on, day, digest, chain, facts{groups}, {previous} FROM {changes} c WHERE {owned} ORDER BY c.day
                        ON CONFLICT (chain, day, filed_on) DO UPDATE SET facts = s.facts + excluded.facts;
                        DELETE FROM {sightings} WHERE {owned} AND facts = 0""").with("previous", previousOf("c")));
    }

    /** A sighting that becomes the first of its chain, or stops being that, changes its own day's figures too. */
    private void mendChains() {
        relations.run(filled("""
                        WITH near AS MATERIALIZED (
                            SELECT n.place, n.previous AS was, {previous} AS previous
                            FROM (SELECT DISTINCT n.* FROM {changes} c CROSS JOIN LATERAL (
                                      SELECT ctid AS place, chain, day, filed_on, previous FROM {sightings} s
                                      WHERE s.chain = c.chain AND (s.day, s.filed_on) >= (c.day, c.filed_on)
                                      ORDER BY s.day, s.filed_on LIMIT 2) n
                                  WHERE c.{owned}) n),
                        mended AS (
                            UPDATE {sightings} s SET previous = near.previous FROM near
                            WHERE s.ctid = near.place AND near.previous IS DISTINCT FROM near.was
                            RETURNING day{groups}, near.previous IS NULL OR near.was IS NULL AS moves_first)
                        INSERT INTO {changes} (day{groups}) SELECT day{groups} FROM mended WHERE moves_first""").with("previous", previousOf("n")));
    }

    private static Sql previousOf(String sighting) {
        return Sql.of("""
                (SELECT p.day FROM {sightings} p WHERE p.chain = {s}.chain AND (p.day, p.filed_on) < ({s}.day, {s}.filed_on)
                 ORDER BY p.day DESC, p.filed_on DESC LIMIT 1)""").with("s", sighting);
    }

    private Sql filled(String template) {
        return Sql.of(template).with("groups", summary.groupsAfterCommas()).with("owned", distinct.owns());
    }
}
