package dev.lalian.warehouse.summary;

import dev.lalian.db.Sql;
import dev.lalian.table.Table;
import java.util.List;
import java.util.Optional;

/** A summary's stored rows, once they are up to date. */
record StoredDailyRows(SummaryInStorage stored) implements DailyRows {
    @Override
    public Sql days() {
        return Sql.verbatim(stored.relations().days());
    }

    @Override
    public Optional<Sql> months() {
        return Optional.of(Sql.verbatim(stored.relations().months()));
    }

    @Override
    public Sql sightings() {
        return Sql.verbatim(stored.relations().sightings());
    }

    @Override
    public Sql steps() {
        return Sql.verbatim(stored.relations().steps());
    }

    @Override
    public Sql revisionFrom(long base) {
        return SummaryStorages.revision(stored.relations(), base);
    }

    @Override
    public List<String> relations() {
        return stored.relations().readOf(stored.summary());
    }

    @Override
    public List<Table> tables() {
        return List.of();
    }
}
