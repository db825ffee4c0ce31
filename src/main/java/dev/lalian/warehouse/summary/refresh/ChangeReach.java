package dev.lalian.warehouse.summary.refresh;

import dev.lalian.db.Sql;
import dev.lalian.query.Field;
import dev.lalian.query.source.KeyChanges;
import dev.lalian.query.source.Source;
import dev.lalian.query.source.Source.Reach;
import dev.lalian.query.source.SummaryInput;
import dev.lalian.query.source.TouchedKeys;
import dev.lalian.query.source.VersionSource;
import dev.lalian.table.Table;
import dev.lalian.warehouse.summary.DaySet;
import dev.lalian.warehouse.summary.MeasureGroup;
import dev.lalian.warehouse.summary.SummaryRelations;
import dev.lalian.warehouse.summary.facts.FactRows;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** Finds the rows of a group's source that some changes of its tables can have reached. */
record ChangeReach(SummaryRelations relations, MeasureGroup group, Function<Table, TableChange> changes) {
    /** Comparing a key by probes costs about as much as counting this many rows by a scan. */
    private static final int ROWS_SCANNED_FOR_A_KEY = 10;

    /** So many take too little time to matter. */
    private static final int FEW_KEYS = 1_000;

    /** Gives the rows of some keys, as they were and as they are. */
    private interface KeyComparison {
        FactRows of(KeyChanges changes, VersionSource source, Sql keys);
    }

    /** Among the current rows. Facts that are filed are counted again by the day, as far as the changes name days. */
    ReachedRows facts() {
        SummaryInput input = group.input();
        Field filedBy = input.filedBy();
        DaySet days = DaySet.NONE;
        List<Table> byKey = new ArrayList<>();
        for (Table table : changedTables()) {
            TableChange change = changes.apply(table);
            if (filedBy != null && table.id() == group.source().tables().get(0).id()) {
                days = days.and(change.filingDays());
            } else if (filedBy != null
                    && input.joinedOnADay().contains(table.name())
                    && change.since().isAfter(Source.FIRST_DAY)) {
                days = days.and(unsettledFilingDays(change.since()));
            } else {
                byKey.add(table);
            }
        }
        if (days.isAll()) {
            return ReachedRows.ALL;
        }
        List<Field> fields = Stream.of(
                        group.reads().stream(), Stream.ofNullable(filedBy), Stream.ofNullable(input.settledOn()))
                .flatMap(each -> each)
                .toList();
        Sql onOtherDay = filedBy == null
                ? Sql.of("true")
                : Sql.of("NOT {recounted}").with("recounted", days.holds(filedBy, "v"));
        return withKeys(
                days,
                byKey,
                false,
                (known, source, keys) -> new FactRows(
                        known.signedRows(
                                source,
                                keys,
                                fields,
                                state -> state.summaryInput(group.readsStart())
                                        .rows()
                                        .apply(Reach.FEW_KEYS)),
                        onOtherDay,
                        true));
    }

    /** Among all versions. */
    ReachedRows versions() {
        return withKeys(
                DaySet.NONE,
                changedTables(),
                true,
                (known, source, keys) ->
                        new FactRows(known.signedVersions(source, keys, group.reads()), Sql.of("true"), true));
    }

    /** Some filing days, and the keys that changes of some tables reach. It is everything if those are unknown, or too many. */
    private ReachedRows withKeys(DaySet days, List<Table> followed, boolean countsVersions, KeyComparison comparison) {
        if (followed.isEmpty()) {
            return new ReachedRows(days, null);
        }
        Optional<KeyChanges> known = keyChanges(followed);
        long rows = group.source().tables().stream()
                .mapToLong(countsVersions ? Table::versions : Table::liveKeys)
                .max()
                .orElse(0);
        long most = Math.max(FEW_KEYS, rows / ROWS_SCANNED_FOR_A_KEY);
        if (!(group.source().unmasked() instanceof VersionSource source)
                || known.isEmpty()
                || followed.stream()
                        .anyMatch(table -> changes.apply(table)
                                        .keys()
                                        .get()
                                        .orElseThrow()
                                        .span()
                                        .keys()
                                > most)) {
            return ReachedRows.ALL;
        }
        Optional<Sql> keys = source.keysReachedBy(known.get(), countsVersions || group.readsStart());
        long found = keys.map(reached -> countUpTo(most + 1, reached)).orElse(0L);
        if (found > most) {
            return ReachedRows.ALL;
        }
        return new ReachedRows(days, found == 0 ? null : comparison.of(known.get(), source, keys.orElseThrow()));
    }

    private Optional<KeyChanges> keyChanges(List<Table> followed) {
        Map<Long, TouchedKeys> byTable = new HashMap<>();
        for (Table table : group.source().tables()) {
            Optional<TouchedKeys> keys = changes.apply(table).keys().get();
            if (keys.isEmpty()) {
                return Optional.empty();
            }
            byTable.put(table.id(), keys.get());
        }
        return Optional.of(new KeyChanges(
                byTable, Set.copyOf(followed.stream().map(Table::id).toList())));
    }

    private long countUpTo(long most, Sql keys) {
        return relations
                .statement(Sql.of("SELECT count(*) FROM (SELECT FROM ({keys}) k LIMIT :most) k")
                        .with("keys", keys)
                        .bind("most", most))
                .query(Long.class)
                .single();
    }

    private List<Table> changedTables() {
        return group.source().tables().stream()
                .filter(table -> !changes.apply(table).isEmpty())
                .toList();
    }

    /** Those that have a fact which depends on a joined table on some day or later. */
    private DaySet unsettledFilingDays(LocalDate since) {
        return relations.daysOf(Sql.of("SELECT filed_on FROM {parts} WHERE {owned} AND settled_on >= :since::date")
                .with("owned", group.owns())
                .bind("since", since));
    }
}
