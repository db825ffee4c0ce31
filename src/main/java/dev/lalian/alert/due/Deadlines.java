package dev.lalian.alert.due;

import dev.lalian.commit.Commits;
import dev.lalian.history.Slot;
import dev.lalian.ledger.Ledger;
import dev.lalian.table.Partition;
import dev.lalian.table.Table;
import dev.lalian.table.due.DueTime;
import java.time.Clock;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.springframework.stereotype.Component;

/** Works out from the ledger whether a table is overdue, so nothing is stored, and all instances say the same. */
@Component
public class Deadlines {
    private final Ledger ledger;
    private final Commits commits;
    private final Clock clock;

    Deadlines(Ledger ledger, Commits commits, Clock clock) {
        this.ledger = ledger;
        this.commits = commits;
        this.clock = clock;
    }

    public Optional<Overdue> missedBy(Table table) {
        return missedBy(table, ledger.activeDatesByPartition(table));
    }

    /** For a caller that has the dates of each partition's active loads, in order. */
    public Optional<Overdue> missedBy(Table table, Map<Partition, List<LocalDate>> loaded) {
        return DueTime.of(table.schema()).flatMap(due -> missed(table, loaded, due));
    }

    private Optional<Overdue> missed(Table table, Map<Partition, List<LocalDate>> loaded, DueTime due) {
        Instant now = clock.instant();
        Expectation expected = new Expectation(due.latestDueAt(now), due.dayAt(now));
        Overdue whole = new Overdue(expected.date(), due.deadlineFor(expected.date()), List.of());
        if (loaded.isEmpty()) {
            // A table is not late for a deadline of the day before it was made.
            return Optional.of(whole)
                    .filter(missed -> !due.dayAt(missed.dueAt()).isBefore(due.dayAt(commits.firstAt(table))));
        }
        if (expected.isAmong(loaded.getOrDefault(Partition.WHOLE, List.of()))) {
            return Optional.empty();
        }
        List<Partition> awaited = loaded.keySet().stream()
                .filter(partition -> isInUse(table, partition))
                .toList();
        if (awaited.isEmpty()) {
            List<LocalDate> all =
                    loaded.values().stream().flatMap(List::stream).sorted().toList();
            return expected.isMetBy(all) ? Optional.empty() : Optional.of(whole);
        }
        List<Partition> lacking = loaded.entrySet().stream()
                .filter(entry -> awaited.contains(entry.getKey()) && !expected.isMetBy(entry.getValue()))
                .filter(entry -> !wasClosed(table, entry.getKey(), entry.getValue()))
                .map(Map.Entry::getKey)
                .toList();
        return lacking.isEmpty() ? Optional.empty() : Optional.of(new Overdue(whole.date(), whole.dueAt(), lacking));
    }

    /** Whether a load could still cover it. The table may be partitioned by other columns now. */
    private static boolean isInUse(Table table, Partition partition) {
        List<String> columns = table.schema().definition().partitionBy();
        return columns != null
                && !partition.isWhole()
                && partition.byColumn().keySet().equals(Set.copyOf(columns));
    }

    /** A partition whose last day has a full load without rows has come to its end. */
    private boolean wasClosed(Table table, Partition partition, List<LocalDate> dates) {
        LocalDate last = dates.get(dates.size() - 1);
        return ledger.newestFullBefore(table, Slot.firstOf(last.plusDays(1)), partition)
                .filter(load -> load.slot().date().equals(last)
                        && load.outcome().counts().rows() == 0)
                .isPresent();
    }

    /** @param date yesterday or, until yesterday's load is due, the day before */
    private record Expectation(LocalDate date, LocalDate today) {
        /** Yesterday's load will always do. One of today or later stands in for nothing, so a mistyped year hides nothing. */
        boolean isAmong(List<LocalDate> dates) {
            return dates.contains(date) || dates.contains(today.minusDays(1));
        }

        /** Loads that began only today have not missed a day. */
        boolean isMetBy(List<LocalDate> dates) {
            return isAmong(dates) || dates.get(0).equals(today);
        }
    }
}
