package dev.lalian.query;

import dev.lalian.access.Caller;
import dev.lalian.commit.KnownAt;
import dev.lalian.query.export.Export;
import dev.lalian.query.export.Exports;
import dev.lalian.query.page.PageReader;
import dev.lalian.query.plan.IndexSearch;
import dev.lalian.query.plan.QueryPlan;
import dev.lalian.query.source.PastSources;
import dev.lalian.query.source.Source;
import dev.lalian.query.source.Source.Reach;
import dev.lalian.query.source.Sources;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.stereotype.Service;

/** Answers queries, each from one revision. Call it outside any transaction: it may try a statement again. */
@Service
public class Queries {
    private final Sources sources;
    private final PageReader pages;
    private final Exports exports;
    private final PastSources past;
    private final Sources.Space space;
    private final @Nullable KnownAt point;

    @Autowired
    Queries(Sources sources, PageReader pages, Exports exports, PastSources past) {
        this(sources, pages, exports, past, Sources.Space.BOTH, null);
    }

    private Queries(
            Sources sources,
            PageReader pages,
            Exports exports,
            PastSources past,
            Sources.Space space,
            @Nullable KnownAt point) {
        this.sources = sources;
        this.pages = pages;
        this.exports = exports;
        this.past = past;
        this.space = space;
        this.point = point;
    }

    Queries within(Sources.Space only) {
        return new Queries(sources, pages, exports, past, only, point);
    }

    /** The same queries, which answer what they gave at a point in the past or, without one, what they give now. */
    public Queries knownAt(@Nullable KnownAt then) {
        return new Queries(sources, pages, exports, past, space, then);
    }

    public AnswerPage page(Caller caller, String table, Question question, Selection selection) {
        return sources.read(caller, space, table, source -> {
            QueryPlan plan = plan(source, question, selection, Reach.FEW_KEYS);
            return question instanceof Question.Rows && !selection.key().isEmpty()
                    ? pages.oneRow(plan, selection, source.costOfOneRow())
                    : pages.page(plan, selection);
        });
    }

    /** As {@link #page}, with the {@link Field#fingerprint}s by which its versions can be compared. */
    public AnswerPage pageToCompare(Caller caller, String table, Question.Versions days, Selection selection) {
        return sources.read(
                caller,
                space,
                table,
                source ->
                        pages.page(plan(source, days, selection, Reach.FEW_KEYS).withFingerprints(), selection));
    }

    /** Refuses a query that cannot be asked of a source, and reads no rows. */
    public void check(Source source, Question question, Selection selection) {
        past.of(source, point).plan(question, selection, Reach.FEW_KEYS);
    }

    /** A row or null for each lookup, in order. */
    public AnswerPage lookUp(
            Caller caller, String table, List<@Nullable Lookup> lookups, List<String> select, @Nullable Long revision) {
        return sources.read(
                caller,
                space,
                table,
                source -> pages.lookups(
                        past.of(source, point).naming(select, List.of()).planLookups(lookups, select),
                        lookups.size(),
                        revision));
    }

    /** Streams the whole answer, or as many rows as the selection's limit. */
    public void export(Caller caller, String table, Question question, Selection selection, Export.Opener opener) {
        boolean few =
                !selection.key().isEmpty() || (selection.limit() != null && selection.limit() <= Selection.MAX_PAGE);
        Reach reach = few ? Reach.FEW_KEYS : Reach.EVERYTHING;
        sources.readFresh(caller, space, table, source -> {
            exports.stream(plan(source, question, selection, reach), selection, opener);
            return source;
        });
    }

    /** What stands behind a name, for a caller that lays out its fields. */
    public Source source(Caller caller, String table) {
        return sources.readFresh(caller, space, table, source -> source);
    }

    private QueryPlan plan(Source today, Question question, Selection selection, Reach reach) {
        Source source = past.of(today, point).naming(selection.select(), selection.filters());
        return IndexSearch.of(source, question, selection)
                .filter(search -> reach == Reach.EVERYTHING || pages.hasAtMost(search, IndexSearch.MOST_ROWS))
                .orElseGet(() -> source.plan(question, selection, reach));
    }
}
