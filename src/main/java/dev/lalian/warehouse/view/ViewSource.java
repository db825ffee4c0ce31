package dev.lalian.warehouse.view;

import static dev.lalian.common.ErrorCode.FORBIDDEN;

import dev.lalian.commit.PastState;
import dev.lalian.db.Sql;
import dev.lalian.query.Field;
import dev.lalian.query.source.AbstractSource;
import dev.lalian.query.source.EventSource;
import dev.lalian.query.source.ReadCost;
import dev.lalian.query.source.Source;
import dev.lalian.query.source.SummaryInput;
import dev.lalian.query.source.VersionSource;
import dev.lalian.table.ColumnDefinition.Mask;
import dev.lalian.table.Table;
import dev.lalian.table.Topology;
import dev.lalian.warehouse.Derived;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** What every view has, whatever kind of table it is from. */
abstract class ViewSource extends AbstractSource {
    private final Derived derived;
    private final ResolvedView view;

    /** @param dates what a row shows after the view's own columns */
    ViewSource(Derived derived, ResolvedView view, Field... dates) {
        super(derived.name(), view.tables(), view.key(), Field.concat(view.fields(), dates), revisionOf(derived, view));
        this.derived = derived;
        this.view = view;
    }

    private static Sql revisionOf(Derived derived, ResolvedView view) {
        List<Sql> revisions = view.sources().stream()
                .map(source -> Sql.of("({revision})").with("revision", source.revision()))
                .toList();
        // A table whose definition has changed has no revision, which leaves no row here either.
        return Sql.of("""
                        SELECT revision FROM (
                            SELECT revision_base + {ofTables} AS revision FROM lalian.derived
                            WHERE id = :id::bigint AND version = :version::bigint OFFSET 0) r
                        WHERE revision IS NOT NULL""")
                .with("ofTables", Sql.join(" + ", revisions))
                .bind("id", derived.id())
                .bind("version", derived.version());
    }

    /** Picks how a view is read, by what its first table holds and by how the database holds that. */
    static ViewSource of(Derived derived, ResolvedView view) {
        Topology topology = view.from().tables().get(0).topology();
        if (view.from() instanceof EventSource events) {
            return topology.choose(
                    () -> new EventView(derived, events, view), () -> new ShardedEventView(derived, events, view));
        }
        VersionSource versions = (VersionSource) view.from();
        return topology.choose(
                () -> new VersionView(derived, versions, view), () -> new ShardedVersionView(derived, versions, view));
    }

    @Override
    public Source knownAt(Function<Table, PastState> past) {
        return of(derived, view.knownAt(past));
    }

    @Override
    public Source until(LocalDate day) {
        return of(derived, view.until(day));
    }

    @Override
    protected Source withoutMasks() {
        return of(derived, view.unmasked());
    }

    @Override
    protected boolean hasMasks() {
        return super.hasMasks() || view.hasBlindJoin() || view.isWithheld();
    }

    /** An empty answer would pass for the truth. */
    void requireRows() {
        if (view.isWithheld()) {
            throw FORBIDDEN.refusal(
                    "The rows of %s are chosen by a column that is masked for this token. Ask an admin for an unmasked token.",
                    name());
        }
    }

    /** A field as it may be passed on, to a summary or another view: hidden, if its unmasked values would tell of others that are masked. */
    Field passedOn(Field field) {
        boolean dated =
                List.of(Field.START_DATE, Field.END_DATE, Field.VERSION_ID).contains(field);
        return view.isWithheld() || (dated && view.hasBlindJoin()) ? field.withMask(Mask.HIDE) : field;
    }

    @Override
    public List<Field> summaryFields() {
        return shown().stream().map(this::passedOn).toList();
    }

    @Override
    public boolean holdsVersionIds(Field field) {
        return field.equals(Field.VERSION_ID)
                || view.originOf(field)
                        .flatMap(origin -> view.tableOf(origin).filter(table -> table.holdsVersionIds(origin.field())))
                        .isPresent();
    }

    /** The same view with other columns, or from a wider source. */
    ViewSource as(ResolvedView other) {
        return of(derived, other);
    }

    ResolvedView view() {
        return view;
    }

    @Override
    public boolean isView() {
        return true;
    }

    @Override
    public Map<String, String> comments() {
        return view.comments();
    }

    @Override
    public ReadCost costOfOneRow() {
        return ReadCost.ONE_JOINED_ROW;
    }

    @Override
    public SummaryInput summaryInput(boolean readsStart) {
        return SummarisedView.input(this, readsStart);
    }

    @Override
    public List<String> relations() {
        return view.sources().stream()
                .flatMap(source -> source.relations().stream())
                .distinct()
                .toList();
    }
}
