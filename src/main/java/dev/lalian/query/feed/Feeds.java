package dev.lalian.query.feed;

import static dev.lalian.common.ErrorCode.EXTRACT_EXPIRED;
import static dev.lalian.common.ErrorCode.INVALID_REQUEST;

import dev.lalian.access.Caller;
import dev.lalian.commit.KnownAt;
import dev.lalian.commit.PastState;
import dev.lalian.commit.PastStates;
import dev.lalian.query.AnswerPage;
import dev.lalian.query.Selection;
import dev.lalian.query.export.Export;
import dev.lalian.query.export.Exports;
import dev.lalian.query.page.PageReader;
import dev.lalian.query.plan.QueryPlan;
import dev.lalian.query.source.Source;
import dev.lalian.query.source.Sources;
import dev.lalian.table.Table;
import dev.lalian.table.TableSchema;
import dev.lalian.table.TableSchemas;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/** Answers with what differs between two revisions of a table. Call it outside any transaction: it may try a statement again. */
@Service
class Feeds {
    private final Sources sources;
    private final PastStates states;
    private final TableSchemas schemas;
    private final TableDifferences differences;
    private final PageReader pages;
    private final Exports exports;

    /** @param until null for the newest revision */
    record Window(KnownAt since, @Nullable KnownAt until) {}

    Feeds(
            Sources sources,
            PastStates states,
            TableSchemas schemas,
            TableDifferences differences,
            PageReader pages,
            Exports exports) {
        this.sources = sources;
        this.states = states;
        this.schemas = schemas;
        this.differences = differences;
        this.pages = pages;
        this.exports = exports;
    }

    AnswerPage page(Caller caller, String table, Window window, Selection selection) {
        return sources.readFresh(
                caller,
                Sources.Space.TABLES,
                table,
                source -> pages.page(plan(caller, source, window, selection, selection.pageSize() + 1L), selection));
    }

    void export(Caller caller, String table, Window window, Selection selection, Export.Opener opener) {
        sources.readFresh(caller, Sources.Space.TABLES, table, source -> {
            exports.stream(plan(caller, source, window, selection, selection.limit()), selection, opener);
            return source;
        });
    }

    private QueryPlan plan(Caller caller, Source source, Window window, Selection selection, @Nullable Long limit) {
        Table table = source.tables().get(0);
        PastState since = Long.valueOf(0).equals(window.since().revision()) ? null : states.of(table, window.since());
        PastState until = window.until() == null ? states.newest(table) : states.of(table, window.until());
        if (since != null && since.revision() > until.revision()) {
            throw INVALID_REQUEST.refusal(
                    "since is revision %d, which is after until, revision %d. Give the earlier one as since.",
                    since.revision(), until.revision());
        }
        if (since != null && !caller.unmasked()) {
            requireSameMasks(table, since, until);
        }
        return new FeedPlan(
                        differences.between(source.naming(selection.select(), selection.filters()), since, until),
                        since,
                        until,
                        selection,
                        limit)
                .plan();
    }

    /** Another mask changes how every version shows, and the feed would list none of them. A copy may have seen one that has gone again. */
    private void requireSameMasks(Table table, PastState since, PastState until) {
        List<TableSchema> definitions = schemas.between(
                table.id(), since.schema().version(), until.schema().version());
        for (int index = 1; index < definitions.size(); index++) {
            if (!definitions.get(index).keepsMasksOf(definitions.get(index - 1))) {
                throw EXTRACT_EXPIRED.refusal(
                        "since: the masks of %s have changed since revision %d. A copy that is older starts again, empty, with since=0.",
                        table.name(), since.revision());
            }
        }
    }
}
