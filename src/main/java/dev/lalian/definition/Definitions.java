package dev.lalian.definition;

import static dev.lalian.common.ErrorCode.DEFINITION_CONFLICT;
import static dev.lalian.common.ErrorCode.INVALID_REQUEST;

import dev.lalian.access.Audit;
import dev.lalian.access.Caller;
import dev.lalian.access.Role;
import dev.lalian.check.CheckedDefinitions;
import dev.lalian.commit.CommitDraft;
import dev.lalian.commit.CommitIntent;
import dev.lalian.commit.CommitOperation;
import dev.lalian.commit.Committed;
import dev.lalian.commit.Committer;
import dev.lalian.commit.PastStates;
import dev.lalian.correction.Rebuilder;
import dev.lalian.erasure.ErasureCarryOver;
import dev.lalian.extract.UsualReading;
import dev.lalian.history.ChangeResult;
import dev.lalian.history.TableStorage;
import dev.lalian.ledger.Ledger;
import dev.lalian.ledger.LedgerWriter;
import dev.lalian.ledger.UsualReadings;
import dev.lalian.load.WriteQueue;
import dev.lalian.table.Column;
import dev.lalian.table.Definition;
import dev.lalian.table.DefinitionRules;
import dev.lalian.table.RenamedColumns;
import dev.lalian.table.SchemaRebuild;
import dev.lalian.table.Table;
import dev.lalian.table.TableSchema;
import dev.lalian.table.TableSchemas;
import dev.lalian.table.Tables;
import dev.lalian.table.drift.KeptColumns;
import dev.lalian.warehouse.Comparison;
import dev.lalian.warehouse.Dependants;
import dev.lalian.warehouse.SqlViews;
import dev.lalian.warehouse.WarehouseName;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;
import org.springframework.transaction.support.TransactionTemplate;

/** Creates, changes and drops tables. */
@Service
public class Definitions {
    private final DefinitionRules rules;
    private final CheckedDefinitions checks;
    private final Tables tables;
    private final TableSchemas schemas;
    private final TableStorage storage;
    private final SqlViews views;
    private final Dependants dependants;
    private final WriteQueue writes;
    private final Rebuilder rebuilder;
    private final ErasureCarryOver erasures;
    private final Ledger ledger;
    private final LedgerWriter ledgerWriter;
    private final UsualReadings readings;
    private final RedefinedStorage redefinedStorage;
    private final PastStates past;
    private final Committer committer;
    private final Audit audit;
    private final TransactionTemplate transactions;

    Definitions(
            DefinitionRules rules,
            CheckedDefinitions checks,
            Tables tables,
            TableSchemas schemas,
            TableStorage storage,
            SqlViews views,
            Dependants dependants,
            WriteQueue writes,
            Rebuilder rebuilder,
            ErasureCarryOver erasures,
            Ledger ledger,
            LedgerWriter ledgerWriter,
            UsualReadings readings,
            RedefinedStorage redefinedStorage,
            PastStates past,
            Committer committer,
            Audit audit,
            TransactionTemplate transactions) {
        this.rules = rules;
        this.checks = checks;
        this.tables = tables;
        this.schemas = schemas;
        this.storage = storage;
        this.views = views;
        this.dependants = dependants;
        this.writes = writes;
        this.rebuilder = rebuilder;
        this.erasures = erasures;
        this.ledger = ledger;
        this.ledgerWriter = ledgerWriter;
        this.readings = readings;
        this.redefinedStorage = redefinedStorage;
        this.past = past;
        this.committer = committer;
        this.audit = audit;
        this.transactions = transactions;
    }

    /**
     * How a definition is put in force.
     *
     * @param forgetErasures whether erased keys may be forgotten that could not be kept out under it
     * @param unmask whether a column may lose its mask, or get a weaker one
     * @param sample the most keys to show with their versions; null for no sample
     */
    public record Options(
            boolean rebuild,
            boolean dryRun,
            boolean forgetErasures,
            boolean unmask,
            @Nullable Integer sample) {
        CommitIntent intentOf(Caller caller) {
            return new CommitIntent(CommitOperation.DEFINITION, caller.name(), null, dryRun, sample, caller.unmasked());
        }
    }

    /** The table as it is afterwards or, for a dry run, as it would be. */
    public record Defined(Table table, Committed committed) {
        static Defined unchanged(Table table, Options options) {
            return new Defined(table, Committed.nothing(table, options.sample()));
        }
    }

    public Table define(Caller caller, String name, Definition written) {
        return define(caller, name, written, new Options(false, false, false, false, null))
                .table();
    }

    Defined define(Caller caller, String name, Definition written, Options options) {
        Definition definition = checked(caller, name, written, options);
        Optional<Table> existing = tables.find(name);
        if (existing.isPresent()
                && isInForce(existing.get(), keepingAdded(existing.get(), definition, options), options)) {
            return Defined.unchanged(existing.get(), options);
        }
        Optional<Defined> created = existing.isPresent() ? Optional.empty() : create(caller, name, definition, options);
        return created.orElseGet(
                () -> redefine(caller, name, table -> keepingAdded(table, definition, options), options, null));
    }

    /** Never changes a table that exists. Empty if the name is taken. */
    public Optional<Table> createNew(
            Caller caller, String name, Definition written, boolean forgetErasures, UsualReading reading) {
        Options options = new Options(false, false, forgetErasures, false, null);
        Definition definition = checked(caller, name, written, options);
        return transactions.execute(transaction -> {
            Optional<Table> created = create(caller, name, definition, options).map(Defined::table);
            created.ifPresent(table -> readings.start(table, reading));
            return created;
        });
    }

    /**
     * Never creates a table. The definition is an edit of the one in force, so it leaves out a column only on purpose.
     *
     * @param revision the one that the table must still be at, unless it has this definition already
     */
    public Defined changeExisting(
            Caller caller, String name, Definition written, Options options, @Nullable Long revision) {
        Definition definition = checked(caller, name, written, options);
        return redefine(caller, name, table -> definition, options, revision);
    }

    private Definition checked(Caller caller, String name, Definition written, Options options) {
        caller.require(Role.ADMIN, name);
        DefinitionRules.checkName(name);
        CommitIntent.checkSample(options.sample());
        Definition definition = RenamedColumns.followedIn(written);
        rules.check(definition);
        return definition.withKind();
    }

    private Defined redefine(
            Caller caller, String name, Function<Table, Definition> wanted, Options options, @Nullable Long revision) {
        return writes.redefine(name, options.dryRun(), table -> {
            Definition definition = wanted.apply(table);
            if (isInForce(table, definition, options)) {
                return Defined.unchanged(table, options);
            }
            table.requireRevision(revision);
            return change(caller, table, meant(table, definition, options), options);
        });
    }

    /** The dry run of a drop: it refuses what the drop would. */
    public void checkDrop(Caller caller, String name) {
        caller.require(Role.ADMIN, name);
        Table table = tables.get(name);
        MaskGuard.checkLeavingName(caller, table);
        checks.checkDrop(caller, table);
        dependants.requireNone(caller, WarehouseName.table(name));
    }

    /**
     * Returns the table as it was.
     *
     * @param revision the one that the table must still be at
     */
    public Table drop(
            Caller caller, String name, @Nullable String confirm, boolean forgetErasures, @Nullable Long revision) {
        caller.require(Role.ADMIN, name);
        return writes.redefine(name, false, table -> {
            MaskGuard.checkLeavingName(caller, table);
            if (!name.equals(confirm)) {
                throw INVALID_REQUEST.refusal(
                        "Dropping %1$s deletes its history and its extracts for good. Add confirm=%1$s if that is meant.",
                        name);
            }
            table.requireRevision(revision);
            tables.lockExclusively(table);
            checks.checkDrop(caller, table);
            dependants.holdForTable(name);
            dependants.requireNone(caller, WarehouseName.table(name));
            views.drop(WarehouseName.table(name));
            storage.drop(table);
            erasures.outlive(table, forgetErasures);
            tables.delete(table);
            audit.record(
                    caller,
                    "drop",
                    name,
                    null,
                    "%d live keys, %d versions.".formatted(table.liveKeys(), table.versions())
                            + forgetting(forgetErasures));
            return table;
        });
    }

    /** Empty if another caller has just taken the name. */
    private Optional<Defined> create(Caller caller, String name, Definition definition, Options options) {
        return transactions.execute(transaction -> {
            if (options.dryRun()) {
                transaction.setRollbackOnly();
            }
            TableSchema schema = TableSchema.first(definition);
            MaskGuard.checkCreation(caller, name, schema);
            checks.checkNew(caller, name, schema);
            dependants.holdForTable(name);
            return tables.create(name, schema).map(table -> {
                erasures.inherit(table, options.forgetErasures());
                // The relations are most of the work, and only something else with the SQL view's name can refuse them.
                if (!options.dryRun() || !views.isFree(name)) {
                    storage.create(table);
                    views.put(table);
                }
                audit.record(
                        caller,
                        "create",
                        name,
                        null,
                        "%d columns.".formatted(table.schema().columns().size())
                                + forgetting(options.forgetErasures()));
                past.startAt(table, table.nextRevision());
                return commit(caller, table, ChangeResult.none(table), options);
            });
        });
    }

    static String forgetting(boolean forgetErasures) {
        return forgetErasures ? " With forgetErasures." : "";
    }

    private Definition keepingAdded(Table table, Definition written, Options options) {
        Definition definition =
                KeptColumns.in(written, table.schema(), schemas.addedColumns(table.id()), options.rebuild());
        if (!definition.equals(written)) {
            rules.check(definition);
        }
        return definition;
    }

    /**
     * A check that was shown without its table keeps that. Only a rebuild takes {@link Column#UNPADDED} from a column, or later loads
     * would bring other keys than earlier ones.
     */
    private static Definition meant(Table table, Definition written, Options options) {
        Definition named = written.changingChecks(
                check -> check.keepingUnseenTable(table.schema().checks()));
        return options.rebuild() ? named : named.keepingUnpadded(table.schema());
    }

    private boolean isInForce(Table table, Definition definition, Options options) {
        int version = table.schema().version();
        boolean readsAllAlike =
                version == 1 || !schemas.rebuildsAfter(table.id(), version - 1).isEmpty();
        return table.schema().definition().equals(meant(table, definition, options))
                && (!options.rebuild() || (readsAllAlike && !rebuilder.wouldFollowMoreRules(table)));
    }

    private Defined change(Caller caller, Table before, Definition definition, Options options) {
        boolean rebuild = options.rebuild();
        MaskGuard.checkChange(caller, before, definition, rebuild);
        SchemaChange change = SchemaChange.of(before.schema(), definition, schemas.highestColumnId(before.id()));
        change.checkKeeps(ledger.oneOfEachPartition(before));
        List<String> conflicts = change.conflicts();
        if (!conflicts.isEmpty() && !rebuild && ledger.holdsAny(before)) {
            throw DEFINITION_CONFLICT
                    .refusal(
                            "The history of %s cannot follow this definition: %s. Add rebuild=true to read the stored extracts again under it.",
                            before.name(), String.join("; ", conflicts))
                    .needingRebuild();
        }
        List<String> unmasked = MaskGuard.checkUnmasking(change, options.unmask());
        checks.checkChange(caller, before, change.after());
        boolean rereads = rebuild || !conflicts.isEmpty();
        dependants.holdForTable(before.name());
        WarehouseName name = WarehouseName.table(before.name());
        Map<Long, List<Comparison>> compared =
                before.schema().becomingTextIn(change.after()).isEmpty() ? Map.of() : dependants.comparisonsAbove(name);
        Table redefined = tables.redefine(before, change.after(), rereads);
        dependants.carryNames(before, redefined);

        erasures.follow(before, redefined.schema(), options.forgetErasures());
        if (rereads
                ? !new SchemaRebuild(before.schema(), change.after()).keepsUntimedLoads()
                : change.startsRowTimes()) {
            ledgerWriter.markUntimed(before, !rereads);
        }
        if (rereads) {
            rebuilder.checkRebuild(before, redefined);
        }
        // Last, so that whoever changes a reader to make way has heard of all else that is in the way.
        dependants.check(caller, name, compared);
        views.requireNoClearCopies(before, redefined);
        RedefinedStorage.Stored stored = redefinedStorage.follow(before, redefined, change, rereads);
        Table after = stored.table();
        views.carryNames(before, after);
        views.put(after);
        dependants.follow(before, after);
        if (after.storageId() != before.storageId()) {
            storage.drop(before);
        }
        audit.record(
                caller,
                rereads ? "rebuild" : "redefine",
                before.name(),
                null,
                "Definition version %d%s."
                                .formatted(
                                        after.schema().version(),
                                        rereads
                                                ? ": "
                                                        + stored.result()
                                                                .effect()
                                                                .describe()
                                                : "")
                        + forgetting(options.forgetErasures())
                        + (unmasked.isEmpty()
                                ? ""
                                : " It weakens or takes the mask from %s.".formatted(String.join(", ", unmasked))));
        return commit(caller, before, stored.result(), options);
    }

    private Defined commit(Caller caller, Table before, ChangeResult result, Options options) {
        Committed committed = committer.commit(options.intentOf(caller), new CommitDraft(before, result));
        return new Defined(tables.get(before.name()), committed);
    }
}
