package dev.lalian.warehouse.summary.measure;

import dev.lalian.db.Sql;
import java.util.stream.Stream;

/** One measure divided by another, once both are rolled up. It keeps nothing of its own. */
public record Ratio(Formula of, Formula to) implements Formula {
    /** Those after the point, to which a quotient is rounded. */
    public static final int PLACES = 18;

    @Override
    public Stream<MeasureInput> inputs() {
        return Stream.concat(of.inputs(), to.inputs());
    }

    /** The operator / would round by itself, often to fewer places. Here one more is cut off exactly, and decides. */
    @Override
    public Sql over(Span span) {
        return Sql.of(
                        "trim_scale(round(div(({of})::numeric * 1e{cut}, nullif({to}, 0)::numeric) * 1e-{cut}, {places}))")
                .with("of", of.over(span))
                .with("to", to.over(span))
                .with("cut", Integer.toString(PLACES + 1))
                .with("places", Integer.toString(PLACES));
    }
}
