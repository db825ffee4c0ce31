package dev.lalian.ledger;

import static dev.lalian.common.ErrorCode.INVALID_REQUEST;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.lalian.commit.CommitIntent;
import dev.lalian.common.ColumnType;
import dev.lalian.common.FieldNames;
import dev.lalian.extract.ReadingOptions;
import dev.lalian.table.row.LoadMode;
import io.swagger.v3.oas.annotations.Parameter;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Where a load goes in the order, and which guards its sender waives. {@link #checkDateAndMode} comes before any other use. */
public record LoadOptions(
        @Parameter(
                description = "The business date, as 2020-09-02 or 20200902.",
                required = true,
                example = "2020-09-02")
        @Nullable
        LocalDate date,

        @Parameter(
                description =
                        "A delta says nothing about the keys that it lacks; a full load deletes them; history imports a zipper table.",
                required = true)
        @Nullable
        LoadMode mode,

        @Parameter(description = "Orders the loads of one date: the hour, say. By default 0.") @Nullable
        Long batch,

        @Parameter(
                description =
                        "The part of the table that the load covers, as `column:value`, once for each column of `partitionBy`. By default, the whole table.")
        @Nullable
        List<String> partition,

        @Parameter(description = "Takes the place of the active load with this date, batch and partition.") @Nullable
        Boolean replace,

        @Parameter(description = "Runs every check and counts the changes, but stores nothing.") @Nullable
        Boolean dryRun,

        @Parameter(description = "Refuses the load unless the extract has just this many rows.") @Nullable
        Long expectedRows,

        @Parameter(description = "The share of live keys that this full load may delete, in place of the definition's.")
        @Nullable
        Double maxDeletePercent,

        @Parameter(
                description =
                        "The share of the keys with a value in a column that this load may turn null, in place of the definition's.")
        @Nullable
        Double maxNullPercent,

        @Parameter(description = "Accepts a delta although days before it were rolled back and not loaded again.")
        @Nullable
        Boolean allowGap,

        @Parameter(description = "Accepts a date more than 31 days before the newest load.") @Nullable
        Boolean backfill,

        @Parameter(description = "Checks and stores the load, and changes no table. `POST /corrections` activates it.")
        @Nullable
        Boolean hold,

        @Parameter(description = CommitIntent.SAMPLE) @Nullable
        Integer sample,

        @Parameter(description = "The `revision` of a dry run. A table that has changed since answers TABLE_CHANGED.")
        @Nullable
        Long revision,

        @Parameter(
                description =
                        "How far the source had been read, in any words of up to 1,000 bytes. The receipt keeps it.")
        @Nullable
        String cursor,

        @Parameter(
                description =
                        "Refuses the load, unless it is a retry, if its partition's newest load that is active or held by a check has another cursor. Empty stands for none.",
                allowEmptyValue = true)
        @Nullable
        String afterCursor,

        @Parameter(
                description =
                        "The sender's own digest of its files and options, in up to 1,000 bytes. The receipt keeps it, so that a sender can tell what it need not send again.")
        @Nullable
        String sourceDigest,

        @Parameter(
                description =
                        "With `newFields` set to `add`, the type of the column that a new field becomes, as `field:type`; it may be repeated.")
        @Nullable
        List<String> fieldType) {
    private static final int LONGEST_TEXT = 1000;

    public static LoadOptions of(LocalDate date, LoadMode mode, long batch) {
        return new LoadOptions(
                date, mode, batch, null, null, null, null, null, null, null, null, null, null, null, null, null, null,
                null);
    }

    public void checkDateAndMode() {
        if (date == null) {
            throw INVALID_REQUEST.refusal(
                    "The parameter date is required. Add the extract's business date, such as date=2020-09-02.");
        }
        if (mode == null) {
            throw INVALID_REQUEST.refusal(
                    "The parameter mode is required. Add mode=delta for changed rows, or mode=full for a whole snapshot.");
        }
    }

    public void check(ReadingOptions reading) {
        reading.check();
        CommitIntent.checkSample(sample);
        if (reading.isChangeLog() && mode != LoadMode.DELTA) {
            throw INVALID_REQUEST.refusal(
                    "A change log says nothing about the keys that it lacks. Send mode=delta, or leave out envelope.");
        }
        if (reading.repairs() && mode != LoadMode.HISTORY) {
            throw INVALID_REQUEST.refusal(
                    "repair=true mends an imported zipper table. Add mode=history, or leave it out.");
        }
        if (!reading.ofHistory().isEmpty() && mode != LoadMode.HISTORY) {
            throw INVALID_REQUEST.refusal(
                    "The option %s says how an imported history is written. Add mode=history, or leave it out.",
                    reading.ofHistory().get(0));
        }
        if ((batch != null && batch < 0) || (expectedRows != null && expectedRows < 0)) {
            throw INVALID_REQUEST.refusal(
                    "The parameters batch and expectedRows are whole numbers from 0. Correct the negative one.");
        }
        checkMaxDeletePercent(maxDeletePercent);
        checkPercent("maxNullPercent", maxNullPercent);
        if ("".equals(cursor)) {
            throw INVALID_REQUEST.refusal(
                    "The parameter cursor is empty. Give the source's position, or leave it out.");
        }
        checkLength("cursor", cursor);
        checkLength("afterCursor", afterCursor);
        checkLength("sourceDigest", sourceDigest);
        fieldTypes();
    }

    /** By the names of the fields, as {@link FieldNames#fold} gives them. */
    public Map<String, ColumnType> fieldTypes() {
        Map<String, ColumnType> types = new HashMap<>();
        for (String given : requireNonNullElse(fieldType, List.<String>of())) {
            ColumnType type = Arrays.stream(ColumnType.values())
                    .filter(each -> given.endsWith(":" + each.word()))
                    .findFirst()
                    .orElseThrow(
                            () -> INVALID_REQUEST.refusal(
                                    "The parameter fieldType needs a field and a column's type. Write it like fieldType=price:decimal."));
            types.put(FieldNames.fold(given.substring(0, given.lastIndexOf(':'))), type);
        }
        return types;
    }

    private static void checkLength(String parameter, @Nullable String text) {
        if (text != null && text.getBytes(UTF_8).length > LONGEST_TEXT) {
            throw INVALID_REQUEST.refusal(
                    "The parameter %s has more than %d bytes. Send a shorter one.", parameter, LONGEST_TEXT);
        }
    }

    public static void checkMaxDeletePercent(@Nullable Double maxDeletePercent) {
        checkPercent("maxDeletePercent", maxDeletePercent);
    }

    private static void checkPercent(String parameter, @Nullable Double percent) {
        if (percent != null && !(percent >= 0 && percent <= 100)) {
            throw INVALID_REQUEST.refusal("%s is %s. Give a number from 0 to 100.", parameter, percent);
        }
    }
}
