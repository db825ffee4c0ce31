package dev.lalian.suggest;

import static dev.lalian.common.ErrorCode.INVALID_REQUEST;
import static java.util.stream.Collectors.toMap;

import dev.lalian.access.Caller;
import dev.lalian.access.Role;
import dev.lalian.common.Limits;
import dev.lalian.common.Texts;
import dev.lalian.common.ddl.SourceDatabase;
import dev.lalian.common.ddl.TableStatement;
import dev.lalian.extract.ReadingOptions;
import dev.lalian.extract.Upload;
import dev.lalian.extract.UsualReading;
import dev.lalian.extract.upload.Uploads;
import dev.lalian.suggest.sample.Sample;
import dev.lalian.suggest.sample.SampledField;
import dev.lalian.suggest.sample.Sampler;
import dev.lalian.suggest.statement.CreateTable;
import dev.lalian.table.Definition;
import dev.lalian.table.DefinitionRules;
import dev.lalian.table.row.LoadMode;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/** Proposes definitions. It stores nothing. */
@Service
public class Suggestions {
    private static final Pattern SQL = Pattern.compile("(?i)^\\s*(application/(x-)?sql|text/x-sql)(?=\\s*(;|$))");

    private final Uploads uploads;
    private final Limits limits;
    private final Naming naming;

    Suggestions(Uploads uploads, Limits limits, DefinitionRules rules) {
        this.uploads = uploads;
        this.limits = limits;
        this.naming = new Naming(rules);
    }

    /** The body is a sample extract, as a load takes it, or a CREATE TABLE statement.
     *
     * @param database the one that has the statement's table, if that is to be read as it is
     */
    public Suggestion suggest(
            Caller caller,
            InputStream body,
            @Nullable String contentType,
            @Nullable String contentEncoding,
            ReadingOptions options,
            @Nullable SourceDatabase database) {
        caller.require(Role.LOADER);
        options.check();
        Matcher sql = SQL.matcher(contentType == null ? "" : contentType);
        boolean isSql = sql.find();
        try (Upload upload =
                uploads.receive(body, isSql ? sql.replaceFirst("text/plain") : contentType, contentEncoding)) {
            Sampler sampler = new Sampler(upload, options, limits);
            String text = sampler.isDelimited() ? sampler.text(TableStatement.MOST_CHARACTERS + 1) : "";
            if (!isSql && database == null && !CreateTable.begins(text)) {
                return fromSample(sampler, options, upload.parts().get(0).type().charset());
            }
            if (upload.parts().size() > 1) {
                throw INVALID_REQUEST.refusal("Other files follow the CREATE TABLE statement. Send it alone.");
            }
            // Hive's quotes and escapes include MySQL's.
            return fromStatement(CreateTable.parse(text, database == null ? SourceDatabase.HIVE : database), database);
        }
    }

    private Suggestion fromStatement(CreateTable table, @Nullable SourceDatabase database) {
        List<String> notes = new ArrayList<>();
        Draft draft = StatementDraft.of(table, database, notes);
        Definition definition = StatementDraft.withComments(naming.define(draft, notes), table);
        UsualReading reading = new StorageClauses(table.clauses()).reading(StatementDraft.fieldOrder(table, draft));
        return new Suggestion(definition, List.copyOf(notes), table.name(), reading, List.of());
    }

    private Suggestion fromSample(Sampler sampler, ReadingOptions options, Charset charset) {
        List<String> notes = new ArrayList<>();
        String columns = options.columns();
        List<String> listed = columns == null ? null : List.of(columns.split(",", -1));
        Sample sample = Sample.read(sampler, listed, limits.columns(), notes);
        Draft draft = new SampleDraft(sampler, sample).draft(options, notes);
        Definition definition = naming.define(draft, notes);
        sampler.tryLoading(
                definition,
                draft.reading(options),
                draft.zipper() ? LoadMode.HISTORY : LoadMode.DELTA,
                sample.hasUnreadRows() ? sample.rows() : Long.MAX_VALUE);
        List<String> found = draft.zipper()
                ? sample.fields().stream().map(SampledField::name).toList()
                : draft.fields().stream().map(DraftField::name).toList();
        List<String> fields = listed != null ? listed : found;
        // Each file repeats the notes about its fields.
        return new Suggestion(
                definition,
                notes.stream().distinct().toList(),
                null,
                new UsualReading(charset.name(), draft.reading(options), fields),
                examples(sample, draft));
    }

    private static List<String> examples(Sample sample, Draft draft) {
        Map<String, String> firstValues = sample.fields().stream()
                .collect(toMap(
                        SampledField::name,
                        field -> field.cells().stream()
                                .filter(Objects::nonNull)
                                .findFirst()
                                .map(Texts::shorten)
                                .orElse("")));
        return draft.fields().stream()
                .map(field -> firstValues.getOrDefault(field.name(), ""))
                .toList();
    }
}
