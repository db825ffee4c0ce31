package dev.lalian.warehouse.summary;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.lalian.access.Audit;
import dev.lalian.access.Caller;
import dev.lalian.access.Role;
import dev.lalian.commit.LoadDates;
import dev.lalian.common.ColumnType;
import dev.lalian.common.Refusal;
import dev.lalian.db.Sql;
import dev.lalian.query.Field;
import dev.lalian.query.source.Listing;
import dev.lalian.query.source.Source;
import dev.lalian.query.source.Sources;
import dev.lalian.query.source.StaleSource;
import dev.lalian.table.Table;
import dev.lalian.warehouse.Comparison;
import dev.lalian.warehouse.Dependants;
import dev.lalian.warehouse.Derived;
import dev.lalian.warehouse.DerivedCatalog;
import dev.lalian.warehouse.DerivedService;
import dev.lalian.warehouse.FigureViews;
import dev.lalian.warehouse.Renaming;
import dev.lalian.warehouse.StoredDefinition;
import dev.lalian.warehouse.ViewedFigures;
import dev.lalian.warehouse.WarehouseKind;
import dev.lalian.warehouse.WarehouseName;
import dev.lalian.warehouse.summary.facts.AskedFacts;
import io.swagger.v3.oas.annotations.media.Schema;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Propagation;
import org.springframework.transaction.annotation.Transactional;

/** Defines summaries, and keeps their relations fit for their definitions. */
@Service
public class Summaries extends DerivedService<SummaryDefinition, Summaries.Described> {
    private final DerivedCatalog catalog;
    private final Sources sources;
    private final SummaryStorages storages;
    private final SummaryRefresher refresher;
    private final Dependants dependants;
    private final FigureViews sqlViews;
    private final LoadDates loadDates;

    @Schema(
            name = "Summary",
            description = "A summary, and the tables beneath it. Only a token that has them all gets the definition.")
    public record Described(
            @Schema(description = "Its name.", example = "region_sales")
            String name,

            @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable
            SummaryDefinition definition,

            @Schema(description = "The tables that it reads, through views too, as far as the token may see them.")
            List<String> tables,

            @Schema(
                    description =
                            "Its SQL view, which has a twin without masks in `warehouse_clear`. If its name was taken there, `$summary` follows it.",
                    example = "warehouse.region_sales")
            @Nullable
            String sqlView) {}

    /**
     * A summary whose stored rows lack something.
     *
     * @param commits grows with each commit beneath it, once it has been counted
     */
    public record Behind(String name, long storageId, long commits) {}

    Summaries(
            DerivedCatalog catalog,
            Dependants dependants,
            Audit audit,
            Sources sources,
            SummaryStorages storages,
            SummaryRefresher refresher,
            FigureViews sqlViews,
            LoadDates loadDates) {
        super(WarehouseKind.SUMMARY, StoredSummaryDefinition.class, catalog, dependants, audit);
        this.catalog = catalog;
        this.sources = sources;
        this.storages = storages;
        this.refresher = refresher;
        this.dependants = dependants;
        this.sqlViews = sqlViews;
        this.loadDates = loadDates;
    }

    /**
     * Refreshes every summary over a table at once, in the caller's transaction, which holds the table's lock and has given
     * it its new revision. What that change takes out of the table is then in no stored row either.
     */
    @Transactional(propagation = Propagation.MANDATORY)
    public void refreshOver(String table) {
        catalog.above(List.of(WarehouseName.table(table))).stream()
                .filter(derived -> derived.kind() == WarehouseKind.SUMMARY)
                .sorted(Comparator.comparingLong(Derived::id))
                .forEach(summary -> refresh(summary.name()));
    }

    /** If it is redefined meanwhile, its new relations are refreshed too: they may have been filled from the table as it was. */
    private void refresh(String name) {
        StaleSource.retrying(() -> {
            stored(name).ifPresent(refresher::refresh);
            return name;
        });
    }

    public List<Behind> behind() {
        return storages.behind();
    }

    /** As a read does, outside any transaction. The task runs first in each transaction that this takes. */
    public void catchUp(String name, Runnable beforeEachTry) {
        stored(name).ifPresent(summary -> refresher.catchUp(summary, beforeEachTry));
    }

    /** What a SQL view shows that gives one of a summary's answers. Call it within a change of definition. */
    public ViewedFigures figures(Caller reader, String name, Function<SummarySql, Listing> answer) {
        SummaryInStorage stored = stored(name).orElseThrow();

        Sql anyLoad = newestLoad(stored, table -> Sql.value(ColumnType.INTEGER, Long.MAX_VALUE));
        return new ViewedFigures.Shown(
                answer.apply(new SummarySql(reader, stored, new StoredDailyRows(stored), () -> countedLoad(stored))),
                SummaryStorages.isCounted(stored.relations()),
                SummaryStorages.isCurrent(stored),
                answer.apply(
                        new SummarySql(reader, stored, new PastDailyRows(stored, AskedFacts.CURRENT), () -> anyLoad)));
    }

    /** The date of the newest load in the stored rows. One that waits to be counted must not move a last day ahead of them. */
    Sql countedLoad(SummaryInStorage stored) {
        return newestLoad(stored, table -> SummaryStorages.countedRevision(stored, table));
    }

    private Sql newestLoad(SummaryInStorage stored, Function<Table, Sql> revision) {
        List<Sql> dates = stored.summary().factTables().stream()
                .map(table -> loadDates.newestAt(table.id(), revision.apply(table)))
                .toList();
        return Sql.of("greatest(({dates}))").with("dates", Sql.join("), (", dates));
    }

    /** Under the definitions that its sources have now. */
    public ResolvedSummary resolve(Derived summary) {
        return new SummaryRules(definitionOf(summary), sources::find).check(summary.name());
    }

    /** The storage is read first: if a definition changes after that, it is gone, and whatever uses it finds out. */
    Optional<SummaryInStorage> stored(String name) {
        Optional<SummaryRelations> storage = storages.find(name);
        try {
            return storage.flatMap(relations -> catalog.find(WarehouseKind.SUMMARY, name)
                    .map(summary ->
                            new SummaryInStorage(summary.id(), summary.revisionBase(), resolve(summary), relations)));
        } catch (Refusal halfChanged) {
            throw storages.find(name).equals(storage) ? halfChanged : new StaleSource(null);
        }
    }

    @Override
    protected List<WarehouseName> check(Caller caller, String name, SummaryDefinition definition) {
        SummaryRules rules = new SummaryRules(definition, from -> {
            Optional<Source> source = sources.find(from);
            caller.requireTablesBeneath(
                    Role.ADMIN, from, source.map(Source::tableNames).orElse(List.of(from)));
            return source;
        });
        ResolvedSummary checked = rules.check(name);
        if (!caller.unmasked()) {
            checked.measures().stream().flatMap(Measure::reads).forEach(Field::requireUnmasked);
        }
        return checked.measureGroups().stream()
                .map(group -> WarehouseName.of(group.source()))
                .toList();
    }

    @Override
    protected StoredDefinition<SummaryDefinition> toStored(SummaryDefinition checked) {
        return StoredSummaryDefinition.of(checked);
    }

    @Override
    protected Described describe(Caller caller, Derived summary) {
        return new Described(
                summary.name(),
                shownDefinition(caller, summary),
                summary.tablesSeenBy(caller),
                sqlViews.describedName(summary));
    }

    @Override
    protected void checkAgain(Derived summary) {
        resolve(summary);
    }

    @Override
    protected List<Comparison> comparisons(Derived summary) {
        return resolve(summary).measures().stream()
                .flatMap(Measure::comparisons)
                .toList();
    }

    @Override
    protected void follow(Derived summary) {
        Optional<SummaryRelations> old = storages.find(summary.name());
        storages.relocate(summary).create(resolve(summary));
        putSqlViews(summary);
        // Its reports' views must leave the old relations too.
        dependants.follow(summary.ref());
        old.ifPresent(SummaryRelations::drop);
    }

    @Override
    protected void putSqlViews(Derived summary) {
        sqlViews.put(
                summary,
                resolve(summary).groupsOfVersionIds(),
                reader -> figures(
                        reader, summary.name(), answers -> answers.rows(Source.FIRST_DAY, Source.OPEN_END, Grain.DAY)));
    }

    @Override
    protected boolean showsMasks(Derived summary) {
        return resolve(summary).hasMasks();
    }

    /** The relations get new names all the same, since that is how work under the earlier definitions finds out. */
    @Override
    protected void followKeepingRows(Derived summary) {
        sqlViews.shutOutReaders(summary);
        catalog.above(List.of(summary.ref())).forEach(sqlViews::shutOutReaders);
        storages.find(summary.name()).orElseThrow().renameTo(storages.relocateCounted(summary));
        putSqlViews(summary);
    }

    @Override
    protected SummaryDefinition rewritten(SummaryDefinition definition, Renaming renaming) {
        return new SummaryRewriter(definition, renaming).rewrite();
    }

    @Override
    protected void recreate(Derived summary) {
        storages.find(summary.name()).orElseThrow().create(resolve(summary));
    }

    @Override
    protected void dropRelations(Derived summary) {
        storages.find(summary.name()).ifPresent(relations -> {
            // This waits for a refresh that is still writing to them.
            storages.relocate(summary);
            sqlViews.drop(summary);
            relations.drop();
        });
    }
}
