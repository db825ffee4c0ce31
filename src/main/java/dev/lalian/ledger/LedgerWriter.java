package dev.lalian.ledger;

import dev.lalian.db.Sql;
import dev.lalian.extract.ReadingOptions;
import dev.lalian.ledger.check.CheckVerdict;
import dev.lalian.table.Table;
import dev.lalian.table.drift.LoadLayout;
import java.time.ZoneOffset;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Repository;
import tools.jackson.databind.json.JsonMapper;

/** Enters loads in the {@link Ledger}, and writes what becomes of them. */
@Repository
public class LedgerWriter {
    private final JdbcClient jdbc;
    private final JsonMapper json;
    private final List<Listener> listeners;

    /** Hears of a load when it is entered, when it ends and when it is activated, inside the transaction that does so. */
    public interface Listener {
        void entered(Table table, Load load);
    }

    LedgerWriter(JdbcClient jdbc, JsonMapper json, List<Listener> listeners) {
        this.jdbc = jdbc;
        this.json = json;
        this.listeners = listeners;
    }

    /** The extract has no id yet if it is stored only when the load has been applied. */
    public Load enterRunning(Table table, LoadRequest request, String sha256, @Nullable Long extractId) {
        return enter(table, request, LoadStatus.RUNNING, sha256, extractId, LoadOutcome.PENDING);
    }

    public void enterRefused(Table table, LoadRequest request, @Nullable String sha256, LoadOutcome outcome) {
        enter(table, request, LoadStatus.REFUSED, sha256, null, outcome);
    }

    /** Ends a running load that has been applied. */
    public Load endActive(Table table, Load load, LoadOutcome outcome, long extractId, List<Load> replaced) {
        deactivate(replaced, LoadStatus.REPLACED, false);
        activate(table, load);
        return end(table, load, LoadStatus.ACTIVE, outcome, extractId, null);
    }

    /** Ends a running load that has been checked, and is to wait for its activation. */
    public Load endHeld(Table table, Load load, LoadOutcome outcome, long extractId) {
        return end(table, load, LoadStatus.HELD, outcome, extractId, null);
    }

    /** A held load has failed a check at its activation, and stays held. */
    public void keepHeld(Table table, Load load, CheckVerdict verdict) {
        Load stopped = load.withOutcome(load.outcome().with(verdict));
        rewriteOutcome(load, stopped.outcome());
        announce(table, stopped);
    }

    /** A held load has been applied. It stays in its layout. */
    public void endHolding(Table table, Load load, LoadOutcome outcome) {
        rewriteOutcome(load, outcome);
        announce(
                table,
                new Load(
                        load.id(),
                        load.request(),
                        LoadStatus.ACTIVE,
                        load.sha256(),
                        load.layout(),
                        load.extractId(),
                        outcome,
                        null,
                        null));
    }

    /** Ends a running load that leaves the table as it was. */
    public Load endUnapplied(Table table, Load load, LoadStatus status, LoadOutcome outcome) {
        return end(table, load, status, outcome, load.extractId(), null);
    }

    /** Ends a running load that only sends an active one again. From then on its id stands for that one. */
    public void endAsRetry(Table table, Load load, Load same) {
        end(table, load, LoadStatus.REFUSED, load.outcome(), load.extractId(), same.id());
    }

    /** The load's date no longer counts as rolled back, for what it covers. */
    public void activate(Table table, Load load) {
        Sql.of("""
                UPDATE loads SET status = CASE id WHEN :id THEN 'ACTIVE' ELSE status END, rolled_back = false
                WHERE id = :id OR (table_id = :table AND date = :date AND rolled_back AND {overlaps})""")
                .with("overlaps", Ledger.overlaps(load.slot().partition()))
                .bind("id", load.id())
                .bind("table", table.id())
                .bind("date", load.slot().date())
                .update(jdbc);
    }

    public void rewriteReading(Load load, ReadingOptions reading) {
        Sql.of("UPDATE loads SET options = :options WHERE id = :id")
                .bind("options", json.writeValueAsString(StoredReadingOptions.of(reading)))
                .bind("id", load.id())
                .update(jdbc);
    }

    public void rewriteOutcome(Load load, LoadOutcome outcome) {
        Sql.of("UPDATE loads SET outcome = :outcome WHERE id = :id")
                .bind("outcome", json.writeValueAsString(StoredOutcome.of(outcome)))
                .bind("id", load.id())
                .update(jdbc);
    }

    public void rewriteLayout(Load load) {
        Sql.of("UPDATE loads SET {layout} WHERE id = :id")
                .with("layout", assignments(load.layout()))
                .bind("id", load.id())
                .update(jdbc);
    }

    /** Says for all loads that the table has had so far whether they are read without its {@code changedAt}. */
    public void markUntimed(Table table, boolean untimed) {
        Sql.of("UPDATE loads SET untimed = :untimed WHERE table_id = :table AND untimed <> :untimed")
                .bind("untimed", untimed)
                .bind("table", table.id())
                .update(jdbc);
    }

    public void moveExtract(long from, long to) {
        Sql.of("UPDATE loads SET extract_id = :to WHERE extract_id = :from")
                .bind("to", to)
                .bind("from", from)
                .update(jdbc);
    }

    /**
     * Gives loads a status other than active.
     *
     * @param rolledBack whether their dates count as a gap until they are loaded again
     */
    public void deactivate(List<Load> loads, LoadStatus status, boolean rolledBack) {
        if (!loads.isEmpty()) {
            Sql.of("UPDATE loads SET status = :status, rolled_back = :rolledBack WHERE id = ANY (:ids)")
                    .bind("status", status.name())
                    .bind("rolledBack", rolledBack)
                    .bindIds("ids", Load.ids(loads))
                    .update(jdbc);
        }
    }

    private Load enter(
            Table table,
            LoadRequest request,
            LoadStatus status,
            @Nullable String sha256,
            @Nullable Long extractId,
            LoadOutcome outcome) {
        Sql insert = Sql.of("""
                INSERT INTO loads (table_id, date, batch, partition, mode, status, received_at, sent_by, sha256,
                                   definition_version, options, request, extract_id, outcome)
                VALUES (:table, :date, :batch, :partition, :mode, :status, :receivedAt, :by, :sha256,
                        :version, :options, :request, :extract, :outcome)
                RETURNING *""")
                .bind("table", table.id())
                .bind("date", request.slot().date())
                .bind("batch", request.slot().batch())
                .bind("partition", request.partition().sortKey())
                .bind("mode", request.mode().name())
                .bind("receivedAt", request.receivedAt().atOffset(ZoneOffset.UTC))
                .bind("by", request.by())
                .bind("sha256", sha256)
                .bind("version", table.schema().version())
                .bind("options", json.writeValueAsString(StoredReadingOptions.of(request.reading())))
                .bind("request", json.writeValueAsString(StoredRequest.of(request)));
        return write(table, status, extractId, outcome, insert);
    }

    private Load end(
            Table table,
            Load load,
            LoadStatus status,
            LoadOutcome outcome,
            @Nullable Long extractId,
            @Nullable Long repeatOf) {
        Sql update = Sql.of("""
                UPDATE loads SET status = :status, extract_id = :extract, outcome = :outcome, {layout}, repeat_of = :repeatOf, rows_read = NULL
                WHERE id = :id RETURNING *""")
                .with("layout", assignments(load.layout()))
                .bind("repeatOf", repeatOf)
                .bind("id", load.id());
        return write(table, status, extractId, outcome, update);
    }

    private static Sql assignments(LoadLayout layout) {
        return Sql.of(
                        "definition_version = :version, untimed = :untimed, lacked_columns = :lacked, added_columns = :added")
                .bind("version", layout.definitionVersion())
                .bind("untimed", layout.untimed())
                .bind(
                        "lacked",
                        layout.lackedColumns().stream()
                                .mapToInt(id -> id)
                                .sorted()
                                .toArray())
                .bind("added", layout.addedColumns().toArray(String[]::new));
    }

    private Load write(Table table, LoadStatus status, @Nullable Long extractId, LoadOutcome outcome, Sql statement) {
        Load written = statement
                .bind("status", status.name())
                .bind("extract", extractId)
                .bind("outcome", json.writeValueAsString(StoredOutcome.of(outcome)))
                .on(jdbc)
                .query(new LoadMapper(json))
                .single();
        announce(table, written);
        return written;
    }

    private void announce(Table table, Load load) {
        listeners.forEach(listener -> listener.entered(table, load));
    }
}
