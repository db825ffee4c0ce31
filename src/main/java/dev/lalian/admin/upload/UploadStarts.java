package dev.lalian.admin.upload;

import static java.util.stream.Collectors.toSet;

import dev.lalian.history.Slot;
import dev.lalian.history.TableHistories;
import dev.lalian.ledger.Ledger;
import dev.lalian.ledger.Load;
import dev.lalian.ledger.LoadFilter;
import dev.lalian.ledger.LoadStatus;
import dev.lalian.ledger.Receipt;
import dev.lalian.ledger.UsualReadings;
import dev.lalian.suggest.Validity;
import dev.lalian.table.Column;
import dev.lalian.table.Table;
import dev.lalian.table.row.LoadMode;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Works out what the upload form starts with. */
@Component
class UploadStarts {

    private final Ledger ledger;
    private final UsualReadings readings;
    private final TableHistories histories;

    /**
     * What the form starts with.
     *
     * @param date null for a table without loads
     * @param mode null if nothing tells
     */
    record Start(
            @Nullable LocalDate date,
            long batch,
            Map<String, String> partition,
            @Nullable LoadMode mode,
            List<LoadMode> modes,
            ReadingForm form,
            boolean replaces) {}

    UploadStarts(Ledger ledger, UsualReadings readings, TableHistories histories) {
        this.ledger = ledger;
        this.readings = readings;
        this.histories = histories;
    }

    Start next(Table table) {
        List<LoadMode> modes = histories.of(table).modes();
        return new Start(
                ledger.newestActive(table)
                        .map(load -> load.slot().date().plusDays(awaitsPartitions(table, load.slot()) ? 0 : 1))
                        .orElse(null),
                0,
                Map.of(),
                modes.size() == 1 ? modes.get(0) : usualMode(table),
                modes,
                new ReadingForm(readings.of(table)),
                false);
    }

    /** Whether a partition that came on the day before the newest load's has not come on that day. */
    private boolean awaitsPartitions(Table table, Slot newest) {
        LocalDate day = newest.date();
        return !newest.partition().isWhole()
                && ledger.activeDatesByPartition(table).entrySet().stream()
                        .anyMatch(dates -> !dates.getKey().isWhole()
                                && dates.getValue().contains(day.minusDays(1))
                                && !dates.getValue().contains(day));
    }

    /** A load that is no longer active has no place to give up, so another is replaced only if that is ticked, or it was held to replace one. */
    Start replacing(Table table, long id) {
        Load load = ledger.get(table, id);
        return new Start(
                load.slot().date(),
                load.slot().batch(),
                load.slot().partition().namedAsIn(table.schema()).byColumn(),
                load.mode(),
                histories.of(table).modes(),
                new ReadingForm(readings.of(table, load)),
                load.status() == LoadStatus.ACTIVE
                        || (load.status() == LoadStatus.HELD && load.request().replaces()));
    }

    Optional<Receipt> holderOf(Table table, Slot slot) {
        return Load.holding(slot, ledger.activeOn(table, slot.date())).stream()
                .findFirst()
                .map(load -> Receipt.of(table.name(), load));
    }

    /** A table starts with a snapshot or with the history that its sample was. One snapshot does not tell how it goes on, and a change log is a delta. */
    private @Nullable LoadMode usualMode(Table table) {
        List<Load> newest = ledger.newestFirst(table, new LoadFilter(LoadStatus.ACTIVE, null, null, null), 2);
        if (readings.of(table).options().isChangeLog()) {
            return LoadMode.DELTA;
        }
        if (newest.isEmpty()) {
            Set<String> read =
                    table.schema().columns().stream().map(Column::source).collect(toSet());
            List<String> unread = readings.of(table).fields().stream()
                    .filter(field -> !read.contains(field))
                    .toList();
            return Validity.amongUnread(unread).isPresent() ? LoadMode.HISTORY : LoadMode.FULL;
        }
        if (newest.stream().anyMatch(load -> load.mode() == LoadMode.DELTA)) {
            return LoadMode.DELTA;
        }
        return newest.size() == 1 ? null : LoadMode.FULL;
    }
}
