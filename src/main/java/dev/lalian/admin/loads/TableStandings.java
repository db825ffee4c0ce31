package dev.lalian.admin.loads;

import dev.lalian.access.Caller;
import dev.lalian.definition.TableDescription;
import dev.lalian.definition.TableDescriptions;
import dev.lalian.ledger.LoadFilter;
import dev.lalian.ledger.LoadStatus;
import dev.lalian.ledger.NewlyIgnoredFields;
import dev.lalian.ledger.Receipt;
import dev.lalian.load.Receipts;
import dev.lalian.load.present.PresentLoad;
import dev.lalian.load.present.PresentLoads;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Reads how tables stand from the catalog and a few weeks of their loads. */
@Component
public class TableStandings {
    /** How far past the newest active load the calendar opens, for loads that were refused or taken out. */
    private static final int DAYS_AHEAD = 14;

    private final TableDescriptions descriptions;
    private final Receipts receipts;
    private final PresentLoads loads;

    /**
     * A table that was never sent a load has no weeks.
     *
     * @param holdsLoads whether some load waits only because its sender asked for that
     * @param stopped the loads that its checks hold, newest first
     */
    record Standing(
            TableDescription table,
            @Nullable LoadWeeks weeks,
            @Nullable Receipt lastRefusal,
            boolean holdsLoads,
            List<Receipt> stopped,
            NewlyIgnoredFields.@Nullable Found newlyIgnored) {
        /** Days that have ended since the newest load's, in UTC. Yesterday's extract is the newest that can be whole. A table that keeps its due time is not behind. */
        public long daysBehind() {
            LocalDate latest = table.latestDate();
            return latest == null || (table.definition().due() != null && !table.overdue())
                    ? 0
                    : Math.max(0, ChronoUnit.DAYS.between(latest, LocalDate.now(ZoneOffset.UTC)) - 1);
        }
    }

    TableStandings(TableDescriptions descriptions, Receipts receipts, PresentLoads loads) {
        this.descriptions = descriptions;
        this.receipts = receipts;
        this.loads = loads;
    }

    /**
     * The largest load of the first unusual day in the weeks up to a day, among those that can still be corrected. Trouble may have begun there:
     * on full extracts, the good day that ends it is unusual too.
     */
    public Optional<Receipt> startOfMishap(Caller caller, String table, LocalDate day) {
        return weeks(caller, descriptions.get(caller, table), day).unusual().stream()
                .filter(unusual ->
                        !unusual.date().isAfter(day) && unusual.loads().stream().anyMatch(PresentLoad::mayBeTakenOut))
                .findFirst()
                .map(LoadDay::largest);
    }

    /** With the weeks up to that of a day, or else the newest. */
    Standing of(Caller caller, TableDescription table, @Nullable LocalDate until) {
        LocalDate day = until == null ? newestDay(caller, table) : until;
        List<Receipt> held = receipts.newestFirst(
                caller, table.name(), new LoadFilter(LoadStatus.HELD, null, null, null), LoadWeeks.MOST_LOADS);
        return new Standing(
                table,
                day == null ? null : weeks(caller, table, day),
                loads.openRefusal(caller, table.name()).orElse(null),
                held.stream().anyMatch(load -> !load.verdict().stops()),
                held.stream().filter(load -> load.verdict().stops()).toList(),
                loads.newlyIgnored(caller, table.name()).orElse(null));
    }

    private LoadWeeks weeks(Caller caller, TableDescription table, LocalDate day) {
        LocalDate end = LoadWeeks.end(day);
        LoadFilter within = new LoadFilter(null, end.minusDays(LoadWeeks.DAYS - 1), end, null);
        return LoadWeeks.of(table, end, loads.newestFirst(caller, table.name(), within, LoadWeeks.MOST_LOADS));
    }

    private @Nullable LocalDate newestDay(Caller caller, TableDescription table) {
        LocalDate latest = table.latestDate();
        return latest == null
                ? receipts.newestFirst(caller, table.name(), new LoadFilter(null, null, null, null), 1).stream()
                        .map(Receipt::date)
                        .findFirst()
                        .orElse(null)
                : loads.around(caller, table.name(), latest.plusDays(DAYS_AHEAD + 1), latest)
                        .before();
    }
}
