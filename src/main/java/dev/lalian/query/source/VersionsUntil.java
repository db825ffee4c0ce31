package dev.lalian.query.source;

import dev.lalian.commit.PastState;
import dev.lalian.db.Sql;
import dev.lalian.query.Field;
import dev.lalian.table.Table;
import java.time.LocalDate;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** A table's versions as they stood on a day. Those that were in force then are open, and there are no later ones. */
final class VersionsUntil extends AbstractSource implements VersionSource {
    private final VersionSource whole;
    private final LocalDate lastDay;

    VersionsUntil(VersionSource whole, LocalDate lastDay) {
        super(whole.name(), whole.tables(), whole.key(), whole.shown(), whole.revision());
        this.whole = whole;
        this.lastDay = lastDay;
    }

    @Override
    public Sql current(Reach reach) {
        return leftOpen(whole.on(DaySql.of(lastDay), reach));
    }

    @Override
    public Sql on(Sql day, Reach reach) {
        return leftOpen(whole.on(noLater(day), reach));
    }

    @Override
    public Sql between(Sql from, Sql to, Reach reach) {
        return leftOpen(whole.between(noLater(from), noLater(to), reach));
    }

    @Override
    public Sql sqlViewRows() {
        return between(DaySql.FIRST_DAY, DaySql.OPEN_END, Reach.EVERYTHING);
    }

    @Override
    public Sql keysChangedAfter(Sql day) {
        return whole.keysChangedAfter(day);
    }

    @Override
    public VersionSource knownAt(Function<Table, PastState> past) {
        return new VersionsUntil(whole.knownAt(past), lastDay);
    }

    @Override
    protected Source withoutMasks() {
        return whole.unmasked().until(lastDay);
    }

    @Override
    public SummaryInput summaryInput(boolean readsStart) {
        return SummaryInput.of(this, whole.summaryInput(readsStart).filedBy());
    }

    @Override
    public List<Field> hidden() {
        return whole.hidden();
    }

    @Override
    public List<Field> tracked() {
        return whole.tracked();
    }

    @Override
    public List<Field> untracked() {
        return whole.untracked();
    }

    @Override
    public List<String> relations() {
        return whole.relations();
    }

    private Sql noLater(Sql day) {
        return DaySql.noLaterThan(lastDay, day);
    }

    private Sql leftOpen(Sql versions) {
        List<Field> kept = Stream.concat(shown().stream(), hidden().stream())
                .filter(field -> !field.equals(Field.END_DATE))
                .toList();
        return Sql.of(
                        "SELECT {kept}, CASE WHEN v.end_date < {lastDay} THEN v.end_date ELSE {openEnd} END AS end_date FROM ({versions}) v")
                .with("kept", Field.listIn(kept, "v"))
                .with("lastDay", DaySql.of(lastDay))
                .with("openEnd", DaySql.OPEN_END)
                .with("versions", versions);
    }
}
