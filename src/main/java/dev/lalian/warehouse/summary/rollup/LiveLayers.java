package dev.lalian.warehouse.summary.rollup;

import dev.lalian.db.Sql;
import dev.lalian.warehouse.summary.Grain;
import dev.lalian.warehouse.summary.ResolvedSummary;
import dev.lalian.warehouse.summary.measure.LiveCount;

/**
 * The live counts that follow from a summary's steps.
 *
 * @param last the last day that counts
 */
record LiveLayers(ResolvedSummary summary, Sql steps, Sql last) {
    /** A row for each group that has had a key, with the counts of the last day. */
    Layer total() {
        return layer(Sql.of(
                        "SELECT NULL::date AS day{groups}, {sums} FROM {steps} s WHERE s.day <= {last} GROUP BY 1{groups} HAVING count(*) > 0")
                .with("sums", each("sum(%1$s) AS %1$s")));
    }

    /** Rows for each span in which a group has a key on some day. Together they have the counts of the span's last day. */
    Layer bySpan(Sql from, Grain grain) {
        return layer(Sql.of("""
                        SELECT greatest(span::date, c.day) AS day{groups}, {onLastDay}
                        FROM (SELECT day{groups}, {running}, lead(day, 1, {last} + 1) OVER w - 1 AS until,
                                     lead(day) OVER w IS NULL AS lasts
                              FROM (SELECT greatest(day, {from}) AS day{groups}, {sums} FROM {steps} s WHERE day <= {last} GROUP BY 1{groups}) s
                              WINDOW w AS (PARTITION BY true::text{groups} ORDER BY day)) c,
                             generate_series({start}::timestamp, c.until::timestamp, INTERVAL '1 {grain}') span
                        WHERE c.day <= c.until AND {someKey}""")
                .with(
                        "onLastDay",
                        each("CASE WHEN c.lasts OR (span + INTERVAL '1 " + grain.word()
                                + "')::date - 1 <= c.until THEN %1$s END AS %1$s"))
                .with("running", each("(sum(%1$s) OVER w)::bigint AS %1$s"))
                .with("sums", each("sum(%1$s)::bigint AS %1$s"))
                .with("from", from)
                .with("start", grain.start())
                .with("grain", grain.word())
                .with("someKey", LiveCount.anyIn(summary.formulas().liveCounts(), "c")));
    }

    private Layer layer(Sql rows) {
        return Layer.of(
                rows.with("groups", summary.groupsAfterCommas())
                        .with("steps", steps)
                        .with("last", last),
                summary.formulas().liveColumns());
    }

    private String each(String template) {
        return Sql.list(summary.formulas().liveColumns(), column -> template.formatted(column.name()));
    }
}
