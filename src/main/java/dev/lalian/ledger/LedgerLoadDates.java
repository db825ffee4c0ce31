package dev.lalian.ledger;

import dev.lalian.commit.KnownAt;
import dev.lalian.commit.LoadDates;
import dev.lalian.commit.PastState;
import dev.lalian.commit.PastStates;
import dev.lalian.common.ColumnType;
import dev.lalian.db.Sql;
import dev.lalian.table.Table;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Repository;

@Repository
class LedgerLoadDates implements LoadDates {
    private final JdbcClient jdbc;
    private final Ledger ledger;
    private final PastStates states;

    LedgerLoadDates(JdbcClient jdbc, Ledger ledger, PastStates states) {
        this.jdbc = jdbc;
        this.ledger = ledger;
        this.states = states;
    }

    @Override
    public Optional<LocalDate> newest(List<Table> tables, @Nullable KnownAt point) {
        Stream<Optional<LocalDate>> ofEach = point == null
                ? tables.stream()
                        .map(table -> ledger.newestActive(table)
                                .map(load -> load.slot().date()))
                : states.of(tables, point).stream().map(this::newestIn);
        return ofEach.flatMap(Optional::stream).max(LocalDate::compareTo);
    }

    private Optional<LocalDate> newestIn(PastState state) {
        return newestAt(state.tableId(), Sql.value(ColumnType.INTEGER, state.revision()))
                .on(jdbc)
                .query(LocalDate.class)
                .optional();
    }

    @Override
    public Sql newestAt(long tableId, Sql revision) {
        return Sql.of("""
                SELECT max(l.date) FROM loads l LEFT JOIN ({changed}) c ON c.load_id = l.id
                WHERE l.table_id = :table AND coalesce(c.was_active, l.status = 'ACTIVE')""")
                .with("changed", LoadDates.changedAfter(tableId, revision))
                .bind("table", tableId);
    }
}
