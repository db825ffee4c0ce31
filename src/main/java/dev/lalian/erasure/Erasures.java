package dev.lalian.erasure;

import static dev.lalian.common.ErrorCode.INVALID_REQUEST;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import dev.lalian.access.Audit;
import dev.lalian.access.Caller;
import dev.lalian.access.Role;
import dev.lalian.commit.CommitDraft;
import dev.lalian.commit.CommitIntent;
import dev.lalian.commit.CommitOperation;
import dev.lalian.commit.Committed;
import dev.lalian.commit.Committer;
import dev.lalian.commit.ErasedVersions;
import dev.lalian.common.ColumnType;
import dev.lalian.common.MessageText;
import dev.lalian.correction.CorrectionIntent;
import dev.lalian.erasure.search.ErasedKeySet;
import dev.lalian.history.ChangeResult;
import dev.lalian.history.TableHistories;
import dev.lalian.load.WriteQueue;
import dev.lalian.load.quote.ExtractQuotes;
import dev.lalian.table.Column;
import dev.lalian.table.KeyText;
import dev.lalian.table.Table;
import dev.lalian.table.TableSchema;
import dev.lalian.table.Tables;
import dev.lalian.warehouse.Dependants;
import dev.lalian.warehouse.summary.Summaries;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/** Erases keys from a table and the summaries over it, in one transaction. */
@Service
public class Erasures {
    private static final int MOST_KEYS = 10_000;

    private final Tables tables;
    private final WriteQueue writes;
    private final ErasedKeys erasedKeys;
    private final ExtractEraser eraser;
    private final ErasedExamples examples;
    private final TableHistories histories;
    private final Dependants dependants;
    private final Summaries summaries;
    private final ErasedVersions erasedVersions;
    private final Committer committer;
    private final Audit audit;

    Erasures(
            Tables tables,
            WriteQueue writes,
            ErasedKeys erasedKeys,
            ExtractEraser eraser,
            ErasedExamples examples,
            TableHistories histories,
            Dependants dependants,
            Summaries summaries,
            ErasedVersions erasedVersions,
            Committer committer,
            Audit audit) {
        this.tables = tables;
        this.writes = writes;
        this.erasedKeys = erasedKeys;
        this.eraser = eraser;
        this.examples = examples;
        this.histories = histories;
        this.dependants = dependants;
        this.summaries = summaries;
        this.erasedVersions = erasedVersions;
        this.committer = committer;
        this.audit = audit;
    }

    /** The columns that name the person are the key if none are given, and can be others only for events. */
    public Erasure erase(
            Caller caller, String name, List<String> columnNames, List<List<String>> written, CorrectionIntent intent) {
        caller.require(Role.ADMIN, name);
        if (written.isEmpty() || written.size() > MOST_KEYS) {
            throw INVALID_REQUEST.refusal(
                    "An erasure takes from 1 to %d keys, and this one has %d.", MOST_KEYS, written.size());
        }
        return writes.write(
                name,
                intent.dryRun(),
                table -> erase(caller, table, columns(caller, table, columnNames), written, intent));
    }

    /** Whether every one of these keys has been erased. */
    public boolean areErased(Caller caller, String name, List<String> columnNames, List<List<String>> written) {
        caller.require(Role.ADMIN, name);
        Table table = tables.get(name);
        List<Column> columns = columns(caller, table, columnNames);
        return erasedKeys
                .of(table)
                .filter(erased ->
                        written.stream().allMatch(key -> erased.includes(columns, typed(table, columns, key))))
                .isPresent();
    }

    private Erasure erase(
            Caller caller, Table table, List<Column> columns, List<List<String>> written, CorrectionIntent intent) {
        List<List<Object>> named =
                written.stream().map(key -> typed(table, columns, key)).toList();
        List<List<Object>> keys = List.copyOf(named.stream()
                .collect(toMap(Erasures::spelling, key -> key, (first, same) -> first))
                .values());
        intent.checkRevisions(List.of(table));

        // Not even a waiting or a refused load may be entered meanwhile, since it could quote the keys.
        tables.lockExclusively(table);
        ErasedKeySet erased = erasedKeys.add(table, columns, keys);
        ExtractEraser.Removed removed =
                ExtractQuotes.whileReading(caller, List.of(table), () -> eraser.erase(table, erased, intent.dryRun()));
        examples.erase(table, columns, erased);
        // As for a change of definition: a summary that is being counted must not hold its lock and wait for ours.
        dependants.holdForTable(table.name());
        Set<String> present = histories.keysAmong(table, columns, keys);
        ChangeResult result =
                histories.of(table).erase(columns, keys, removed.unmarked, ids -> erasedVersions.add(table, ids));
        // An erased event whose key had a repeat counts as changed.
        long versions = result.effect().versionsRemoved() + result.effect().versionsChanged();
        String reason = masked(intent.reason(), written);
        Committed committed = committer.commit(
                new CommitIntent(CommitOperation.ERASURE, caller.name(), reason, intent.dryRun()),
                new CommitDraft(table, result));
        if (!intent.dryRun()) {
            summaries.refreshOver(table.name());
        }

        audit.record(
                caller,
                "erase",
                table.name(),
                reason,
                "%d keys: %d versions, and %d rows of %d extracts."
                        .formatted(keys.size(), versions, removed.extractRows, removed.extracts));
        List<Integer> unmatched = IntStream.range(0, named.size())
                .filter(index -> !present.contains(spelling(named.get(index))) && !erased.wasMet(named.get(index)))
                .boxed()
                .toList();
        return new Erasure(
                table.name(),
                intent.dryRun(),
                committed.revision(),
                committed.effect(),
                keys.size(),
                versions,
                removed.extracts,
                removed.extractRows,
                removed.extractsDeleted,
                removed.rejects,
                unmatched);
    }

    private static String spelling(List<Object> key) {
        return KeyText.of(new ArrayList<>(key));
    }

    private List<Column> columns(Caller caller, Table table, List<String> names) {
        TableSchema schema = table.schema();
        List<Column> columns = names.isEmpty()
                ? schema.key()
                : names.stream()
                        .map(name -> schema.column(name)
                                .orElseThrow(() -> INVALID_REQUEST.refusal(
                                        "Table %s has no column %s. Correct the name.",
                                        table.name(), MessageText.quote(name))))
                        .toList();
        if (columns.stream().anyMatch(schema::isMasked)) {
            // The counts would tell whether a guess is right.
            caller.requireUnmasked(table.name());
        }
        if (columns.isEmpty()) {
            throw INVALID_REQUEST.refusal(
                    "The events of %s have no key. Name the columns that say whose they are.", table.name());
        }
        if (columns.stream().anyMatch(column -> column.type() == ColumnType.JSON)) {
            throw INVALID_REQUEST.refusal(
                    "Nothing can be erased by a json column. Add a column whose source points at a value inside it.");
        }
        if (!columns.equals(schema.key())
                && !histories.of(table).erasableColumns().containsAll(columns)) {
            throw INVALID_REQUEST.refusal(
                    "Only events can be erased by other columns than the key. Look up the keys in %s, and send those.",
                    table.name());
        }
        return columns;
    }

    static List<Object> typed(Table table, List<Column> columns, List<String> key) {
        if (key.size() != columns.size()) {
            throw INVALID_REQUEST.refusal(
                    "A key has %d values. Give each key one for each of: %s.",
                    key.size(), columns.stream().map(Column::name).collect(joining(", ")));
        }
        return IntStream.range(0, key.size())
                .mapToObj(index ->
                        ErasedKeySet.value(columns.get(index), table.schema().timeZone(), key.get(index)))
                .toList();
    }

    /** Commits and the audit trail are kept for good, so a reason must not say whom it is about. */
    private static @Nullable String masked(@Nullable String reason, List<List<String>> keys) {
        String rest = reason;
        for (String value :
                keys.stream().flatMap(List::stream).map(String::strip).toList()) {
            if (rest != null && !value.isEmpty() && rest.contains(value)) {
                rest = rest.replaceAll("(?<![0-9A-Za-z])" + Pattern.quote(value) + "(?![0-9A-Za-z])", "…");
            }
        }
        return rest;
    }
}
