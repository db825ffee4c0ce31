package dev.lalian.client.definitions.init;

import dev.lalian.client.definitions.draft.DraftedDefinition;
import dev.lalian.client.http.ApiClient;
import dev.lalian.client.http.ApiRefusal;
import dev.lalian.client.shell.CommandFailure;
import dev.lalian.common.ErrorCode;
import dev.lalian.common.ddl.SourceDatabase;
import dev.lalian.common.ddl.TableStatement;
import dev.lalian.common.ddl.TableStatement.Kind;
import dev.lalian.common.ddl.TableStatements;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Gathers each table's statements from a dump. Its memory grows with the tables, and not with their rows. */
final class DumpTables {
    private final Map<List<String>, Script> scripts = new LinkedHashMap<>();

    /** @param line where the table is created */
    private record Script(long line, StringBuilder sql) {
        void add(TableStatement statement) {
            // The service refuses what is longer.
            if (sql.length() <= TableStatement.MOST_CHARACTERS) {
                sql.append(statement.text()).append("\n;\n");
            }
        }
    }

    private DumpTables() {}

    /** @param named null to tell the database from the text */
    static List<SourceTable> of(DumpText dump, @Nullable SourceDatabase named) throws IOException {
        if (dump.isArchiveOfPgDump()) {
            throw CommandFailure.refusal(
                    "--ddl is an archive of pg_dump's. Turn it into SQL with pg_restore --schema-only --file=schema.sql.");
        }
        SourceDatabase database = named == null ? dump.apparentDatabase() : named;
        TableStatements statements = new TableStatements(dump, database);
        DumpTables tables = new DumpTables();
        for (TableStatement next = statements.next(); next != null; next = statements.next()) {
            tables.add(next);
        }
        statements.unclosed().ifPresent(quote -> {
            throw CommandFailure.refusal(
                    "--ddl ends within the quote or comment that starts in line %d. Give the whole file as SQL text, and its --database if that is not %s.",
                    quote.line(), database.word());
        });
        if (named == null && dump.isCutOff()) {
            throw CommandFailure.refusal(
                    "--ddl lacks the last line of a dump, so tables or keys may be missing. Dump again, or name its --database to take it as it is.");
        }
        return tables.scripts.entrySet().stream()
                .map(each -> table(each.getKey(), each.getValue(), database))
                .toList();
    }

    private void add(TableStatement statement) {
        if (statement.kind() == Kind.CREATE_TABLE) {
            scripts.computeIfAbsent(statement.table(), name -> new Script(statement.line(), new StringBuilder()))
                    .add(statement);
        } else if (statement.kind() == Kind.PARTITION) {
            scripts.remove(statement.table());
        } else {
            scriptOf(statement.table()).ifPresent(script -> script.add(statement));
        }
    }

    /** A script that is written by hand may name a table's schema in one statement, and not in another. */
    private Optional<Script> scriptOf(List<String> name) {
        return Optional.ofNullable(scripts.get(name))
                .or(() -> scripts.keySet().stream()
                        .filter(other -> Math.min(other.size(), name.size()) == 1
                                && last(other).equals(last(name)))
                        .findFirst()
                        .map(scripts::get));
    }

    private static SourceTable table(List<String> name, Script script, SourceDatabase database) {
        return new SourceTable(
                name.size() > 1 ? name.get(name.size() - 2) : null, last(name), api -> draft(api, script, database));
    }

    private static DraftedDefinition draft(ApiClient api, Script script, SourceDatabase database) throws IOException {
        DraftedDefinition drafted;
        try {
            drafted = DraftedDefinition.ofStatements(api, script.sql().toString(), database);
        } catch (ApiRefusal refusal) {
            throw refusal.is(ErrorCode.INVALID_REQUEST)
                    ? CommandFailure.refusal(
                            "In the statement that starts in line %d: %s",
                            script.line(), String.valueOf(refusal.getMessage()))
                    : refusal;
        }
        if (drafted.definition().toString().indexOf('\uFFFD') >= 0) {
            throw CommandFailure.refusal(
                    "The statement that starts in line %d has bytes that do not decode. Name the file's --charset, such as GBK.",
                    script.line());
        }
        return drafted;
    }

    private static String last(List<String> name) {
        return name.get(name.size() - 1);
    }
}
