package dev.lalian.ledger.check;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.lalian.access.Caller;
import dev.lalian.access.Role;
import dev.lalian.commit.SampledKey;
import dev.lalian.format.OutputField;
import dev.lalian.table.TableSchema;
import dev.lalian.table.check.CheckDefinition;
import io.swagger.v3.oas.annotations.media.Schema;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

@Schema(description = "A check that a load failed.")
public record FailedCheck(
        @Schema(
                description =
                        "Its name in the definition or, for the one that needs no declaring, `nulls in` and the column.",
                example = "price is positive")
        String name,

        @Schema(description = "Only for that one: the column that turns null.")
        @JsonInclude(JsonInclude.Include.NON_NULL)
        @Nullable
        String column,

        @Schema(description = "Whether it holds a load, or only warns.")
        CheckDefinition.OnFail onFail,

        @Schema(description = "How many keys, or events, fail it.", example = "1")
        long keys,

        @Schema(
                description =
                        "The first five of those. None for a reader, nor in a table with masks unless the caller is unmasked.")
        List<FailingKey> examples) {

    @Schema(description = "A key that fails a check. A long text is cut after 200 characters.")
    public record FailingKey(
            @Schema(
                    description = "The key's columns; for events without a key, none.",
                    implementation = Object.class,
                    example = "{\"sku\": \"P1001\"}")
            SampledKey.Values key,

            @Schema(description = "The day from which its values would count.", example = "2020-09-02")
            LocalDate date,

            @Schema(
                    description = "Its values in the check's columns.",
                    implementation = Object.class,
                    example = "{\"price\": 0}")
            SampledKey.Values values,

            @Schema(description = "Those that it had, for a check of what changes.", implementation = Object.class)
            @JsonInclude(JsonInclude.Include.NON_NULL)
            SampledKey.@Nullable Values before) {}

    /** What anybody may see who may see the load. */
    public static List<FailedCheck> withoutExamples(CheckVerdict verdict) {
        return verdict.failures().stream()
                .map(failure -> of(failure, List.of()))
                .toList();
    }

    /** With examples, if the table's present schema and its masks let the caller have them. */
    public static List<FailedCheck> shownTo(Caller caller, TableSchema today, CheckVerdict verdict) {
        return verdict.failures().stream()
                .map(failure ->
                        of(failure, showsExamples(caller, today, failure) ? examples(today, failure) : List.of()))
                .toList();
    }

    /**
     * They quote an extract, as faults do. Masks go by the table: a file whose fields are out of line has a masked value in any column, and
     * that a key fails a filter tells something of its value.
     */
    private static boolean showsExamples(Caller caller, TableSchema today, CheckFailure failure) {
        return caller.role().includes(Role.LOADER)
                && (caller.unmasked() || !today.hasMasks())
                && Stream.concat(failure.key().stream(), failure.columns().stream())
                        .allMatch(column -> today.column(column.id()).isPresent());
    }

    private static FailedCheck of(CheckFailure failure, List<FailingKey> examples) {
        return new FailedCheck(
                failure.name(),
                failure.blankedColumn(),
                failure.warns() ? CheckDefinition.OnFail.WARN : CheckDefinition.OnFail.HOLD,
                failure.keys(),
                examples);
    }

    private static List<FailingKey> examples(TableSchema today, CheckFailure failure) {
        List<OutputField> key = fields(today, failure.key());
        List<OutputField> columns = fields(today, failure.columns());
        return failure.examples().stream()
                .map(example -> new FailingKey(
                        new SampledKey.Values(key, new ArrayList<>(example.key())),
                        example.day(),
                        new SampledKey.Values(columns, example.values()),
                        example.before() == null ? null : new SampledKey.Values(columns, example.before())))
                .toList();
    }

    private static List<OutputField> fields(TableSchema today, List<CheckFailure.TypedColumn> columns) {
        return columns.stream()
                .map(column ->
                        new OutputField(today.column(column.id()).orElseThrow().name(), column.type(), 0))
                .toList();
    }
}
