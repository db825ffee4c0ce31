package dev.lalian.warehouse.summary;

import dev.lalian.db.Sql;
import dev.lalian.table.Table;
import java.util.List;
import java.util.Optional;

/** A summary's stored rows, once they are up to date. */
record StoredDailyRows(SummaryRelations stored) implements DailyRows {
    @Override
    public Sql days() {
        return Sql.verbatim(stored.days());
    }

    @Override
    public Optional<Sql> months() {
        return Optional.of(Sql.verbatim(stored.months()));
    }

    @Override
    public Sql revisionFrom(long base) {
        return SummaryStorages.revision(stored, base);
    }

    @Override
    public List<String> relations() {
        return List.of(stored.days(), stored.months());
    }

    @Override
    public List<Table> tables() {
        return List.of();
    }
}
