package dev.lalian.warehouse.summary.facts;

import dev.lalian.commit.PastState;
import dev.lalian.db.Sql;
import dev.lalian.query.source.Source;
import dev.lalian.table.Table;
import dev.lalian.table.TableRevisions;
import java.time.LocalDate;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The facts that a statement counts.
 *
 * @param known the state of each table, or null for the tables as they are
 * @param stoodOn the business day on which they are taken, or null for the current ones
 * @param from no row of an earlier day will be read, so its facts need not be counted
 * @param to nor one of a later day
 */
public record AskedFacts(
        @Nullable Function<Table, PastState> known,
        @Nullable LocalDate stoodOn,
        LocalDate from,
        LocalDate to) {
    public static final AskedFacts CURRENT = of(null, null);

    public static AskedFacts of(@Nullable Function<Table, PastState> known, @Nullable LocalDate stoodOn) {
        return new AskedFacts(known, stoodOn, Source.FIRST_DAY, Source.OPEN_END);
    }

    public AskedFacts within(LocalDate first, LocalDate last) {
        return new AskedFacts(known, stoodOn, first, last);
    }

    /** The source whose current rows are these facts. */
    public Source in(Source source) {
        Source then = known == null ? source : source.knownAt(known);
        return stoodOn == null ? then : then.until(stoodOn);
    }

    /** A query of the table's revision. */
    public Sql revisionOf(Table table) {
        return known == null
                ? TableRevisions.query(table)
                : Sql.of("SELECT :revision::bigint")
                        .bind("revision", known.apply(table).revision());
    }
}
