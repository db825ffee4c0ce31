package dev.lalian.alert;

import static java.util.stream.Collectors.toSet;

import dev.lalian.common.ErrorCode;
import dev.lalian.common.FieldNames;
import dev.lalian.common.Texts;
import dev.lalian.ledger.Ledger;
import dev.lalian.ledger.LedgerWriter;
import dev.lalian.ledger.Load;
import dev.lalian.ledger.LoadStatus;
import dev.lalian.ledger.NewlyIgnoredFields;
import dev.lalian.ledger.Receipt;
import dev.lalian.ledger.check.CheckFailure;
import dev.lalian.table.Table;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import org.springframework.stereotype.Component;

/** Raises the alerts that are about one load. A dry run's are rolled back with it. */
@Component
class LoadAlerts implements LedgerWriter.Listener {
    private final Outbox outbox;
    private final Ledger ledger;
    private final NewlyIgnoredFields newlyIgnored;

    LoadAlerts(Outbox outbox, Ledger ledger, NewlyIgnoredFields newlyIgnored) {
        this.outbox = outbox;
        this.ledger = ledger;
        this.newlyIgnored = newlyIgnored;
    }

    @Override
    public void entered(Table table, Load load) {
        Receipt.Cause refusal = load.outcome().refusal();
        if (load.status() == LoadStatus.REFUSED && refusal != null) {
            refused(table, load, refusal.code());
        } else if (load.status() == LoadStatus.HELD && load.verdict().stops()) {
            failedChecks(AlertEvent.HELD, table, load, load.verdict().failures());
        } else if (load.status() == LoadStatus.ACTIVE) {
            // The other failures are those that an admin has overruled, which is told as a correction.
            failedChecks(
                    AlertEvent.WARNED,
                    table,
                    load,
                    load.verdict().failures().stream()
                            .filter(CheckFailure::warns)
                            .toList());
            if (outbox.isWanted(AlertEvent.NEW_FIELD, table)) {
                newFields(table, load, true, load.layout().addedColumns());
                newFields(table, load, false, firstIgnoredBy(table, load));
            }
        }
    }

    /** Each retry is another entry of the ledger, so the occasion is what was sent, and what was answered. */
    private void refused(Table table, Load load, ErrorCode code) {
        outbox.raise(
                AlertEvent.REFUSED,
                table,
                String.join(
                        " ", load.slot().toString(), load.mode().word(), String.valueOf(load.sha256()), code.name()),
                new Alert.RefusedLoad(
                        table.name(),
                        load.id(),
                        load.slot().date(),
                        load.request().by(),
                        code.name()));
    }

    private void failedChecks(AlertEvent event, Table table, Load load, List<CheckFailure> failures) {
        if (!failures.isEmpty()) {
            List<Alert.FailedChecks.Failed> checks = failures.stream()
                    .sorted(Comparator.comparing(CheckFailure::warns))
                    .limit(Alert.MOST_NAMES)
                    .map(failure ->
                            new Alert.FailedChecks.Failed(failure.name(), failure.blankedColumn(), failure.keys()))
                    .toList();
            outbox.raise(
                    event,
                    table,
                    Long.toString(load.id()),
                    new Alert.FailedChecks(
                            table.name(),
                            load.id(),
                            load.slot().date(),
                            load.request().by(),
                            checks));
        }
    }

    private void newFields(Table table, Load load, boolean added, List<String> fields) {
        if (!fields.isEmpty()) {
            List<String> named =
                    fields.stream().limit(Alert.MOST_NAMES).map(Texts::storable).toList();
            outbox.raise(
                    AlertEvent.NEW_FIELD,
                    table,
                    load.id() + " " + added,
                    new Alert.NewFields(table.name(), load.id(), load.slot().date(), added, fields.size(), named));
        }
    }

    /** Those of the table's newly ignored fields that no load has brought before. */
    private List<String> firstIgnoredBy(Table table, Load load) {
        List<String> own = load.outcome().ignoredFields();
        if (own.isEmpty()) {
            return List.of();
        }
        List<String> unexpected = newlyIgnored.of(table).stream()
                .flatMap(found -> found.fields().stream())
                .filter(own::contains)
                .toList();
        if (unexpected.isEmpty()) {
            return List.of();
        }
        Set<String> known = ledger.ignoringFields(table).stream()
                .filter(other -> other.id() != load.id() && other.status() != LoadStatus.HELD)
                .flatMap(other -> other.outcome().ignoredFields().stream())
                .map(FieldNames::fold)
                .collect(toSet());
        return unexpected.stream()
                .filter(field -> !known.contains(FieldNames.fold(field)))
                .toList();
    }
}
