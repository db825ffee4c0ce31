package dev.lalian.warehouse.summary.facts;

import static java.util.Objects.requireNonNull;

import dev.lalian.db.Sql;
import dev.lalian.query.Field;
import dev.lalian.query.plan.Filter;
import dev.lalian.query.source.SummaryInput;
import dev.lalian.query.source.VersionSource;
import dev.lalian.warehouse.summary.MeasureGroup;
import dev.lalian.warehouse.summary.measure.MeasureInput;
import dev.lalian.warehouse.summary.measure.Tally;
import java.util.List;
import java.util.stream.Stream;

/**
 * What the facts of each filing day add to each day and group. Facts that no measure counts are left out, unless a change of a
 * joined table could still make them count: those are kept, without a day.
 */
public record PartsQuery(MeasureGroup group, SummaryInput input) {
    /** Returns {@code filed_on}, {@code day}, {@code settled_on}, the number of {@code facts}, the groups and the tallies. */
    public Sql of(FactRows facts) {
        Field filedBy = input.filedBy();
        Field settledOn = input.settledOn();
        Sql always = Sql.of("true");
        return Sql.of("""
                        SELECT {filedOn} AS filed_on, CASE WHEN {hasDay} THEN {day} END AS day, {settledOn} AS settled_on, {number} AS facts{groups}{tallies}
                        {from} AND {kept} GROUP BY 1, 2{groupFields}{scales}{sign}""")
                .with("filedOn", filedBy == null ? "NULL::date" : filedBy.dayIn("v"))
                .with("hasDay", settledOn == null ? always : counts())
                .with("day", group.day().dayIn("v"))
                .with("settledOn", settledOn == null ? "NULL::date" : "max(" + settledOn.in("v") + ")")
                .with("number", facts.number())
                .with("groups", group.groupsOfFact())
                .with(
                        "tallies",
                        Sql.join(
                                "",
                                group.formulas().tallies().stream()
                                        .map(tally -> Sql.of(", {value} AS {name}")
                                                .with("value", tally.ofFacts())
                                                .with("name", tally.column().name()))
                                        .toList()))
                .with("from", facts.from())
                .with("kept", settledOn == null ? counts() : always)
                .with("groupFields", group.groupFields())
                .with(
                        "scales",
                        Sql.join(
                                "",
                                sumsByScale().stream()
                                        .map(PartsQuery::scaleOfTerm)
                                        .toList()))
                .with("sign", facts.signed() ? ", v._sign" : "");
    }

    /**
     * The sums whose terms are added up apart for each number of places, since single facts may be taken out of them again.
     * Otherwise 1 + 0.25 - 0.25 would stay 1.00.
     */
    public List<Tally> sumsByScale() {
        boolean byKey = group.source() instanceof VersionSource
                && (input.filedBy() == null || group.source().tables().size() > 1);
        return group.formulas().tallies().stream()
                .filter(tally -> byKey && tally.sumsDecimals())
                .toList();
    }

    private static Sql scaleOfTerm(Tally sum) {
        return Sql.of(", CASE WHEN {picked} THEN scale({term}) END")
                .with("picked", sum.input().picks())
                .with("term", requireNonNull(sum.input().column()).in("v"));
    }

    /** The condition that some measure counts the row {@code v}. */
    private Sql counts() {
        Stream<Sql> conditions = group.formulas().datedInputs().stream()
                .map(MeasureInput::filters)
                .distinct()
                .map(filters -> Filter.sql(filters, "v"));
        return Sql.of("{day} IS NOT NULL AND ({meetsAny})")
                .with("day", group.day().in("v"))
                .with(
                        "meetsAny",
                        Sql.join(
                                " OR ",
                                Stream.concat(Stream.of(Sql.of("false")), conditions)
                                        .toList()));
    }
}
