package dev.lalian.alert;

import static java.util.Objects.requireNonNullElse;

import dev.lalian.alert.due.Deadlines;
import dev.lalian.alert.due.Overdue;
import dev.lalian.table.Table;
import dev.lalian.table.Tables;
import dev.lalian.table.due.DueTime;
import java.time.Clock;
import java.time.LocalDate;
import java.util.HashSet;
import java.util.Set;
import org.springframework.stereotype.Component;

/** Raises an alert for each table and missed day. Every instance looks, and the outbox takes the first. */
@Component
class OverdueAlerts {
    private final Tables tables;
    private final Deadlines deadlines;
    private final Outbox outbox;
    private final Clock clock;

    /** A table can become overdue only by a change or a new deadline, so its loads are not read again until then. */
    private Set<Look> made = Set.of();

    private record Look(long tableId, long revision, LocalDate due) {}

    OverdueAlerts(Tables tables, Deadlines deadlines, Outbox outbox, Clock clock) {
        this.tables = tables;
        this.deadlines = deadlines;
        this.outbox = outbox;
        this.clock = clock;
    }

    synchronized void look() {
        Set<Look> looks = new HashSet<>();
        for (Table table : tables.all()) {
            DueTime.of(table.schema())
                    .filter(due -> outbox.isWanted(AlertEvent.OVERDUE, table))
                    .ifPresent(due -> {
                        Look look = new Look(table.id(), table.revision(), due.latestDueAt(clock.instant()));
                        if (!made.contains(look)) {
                            deadlines.missedBy(table).ifPresent(missed -> raise(table, due, missed));
                        }
                        looks.add(look);
                    });
        }
        made = looks;
    }

    private void raise(Table table, DueTime due, Overdue missed) {
        String zone = requireNonNullElse(table.schema().definition().timeZone(), "UTC");
        outbox.raise(
                AlertEvent.OVERDUE,
                table,
                missed.date().toString(),
                new Alert.OverdueLoad(
                        table.name(),
                        missed.date(),
                        missed.dueAt(),
                        due.time().toString(),
                        zone,
                        missed.partitions().size()));
    }
}
