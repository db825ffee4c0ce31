package dev.lalian.query;

import static dev.lalian.common.ErrorCode.FORBIDDEN;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.lalian.common.ColumnType;
import dev.lalian.db.Sql;
import dev.lalian.format.OutputField;
import dev.lalian.history.StorageLayout;
import dev.lalian.history.storage.StorageColumn;
import dev.lalian.query.mask.MaskSql;
import dev.lalian.query.source.Source;
import dev.lalian.table.ApiSpelling;
import dev.lalian.table.Column;
import dev.lalian.table.ColumnDefinition.Mask;
import dev.lalian.table.TableSchema;
import dev.lalian.table.TableZone;
import java.time.ZoneId;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A column as readers see it.
 *
 * @param sqlName its name in the SQL of a {@link Source}, which needs no quoting
 * @param timeZone that of the table which its values come from, if that has one
 * @param scale for a decimal, its digits after the point in a Parquet export
 * @param rounded whether its values are quotients, which are not exact anyway
 * @param mask what its reader sees in place of its values. Statements join, compare and count by the values themselves ({@link #in}), and
 *     whatever leaves the database goes through {@link #shownIn} or {@link #textIn}
 * @param holdsMasks whether the statement has put the masks in place of the values already
 */
public record Field(
        String name,
        ColumnType type,
        String sqlName,
        @Nullable ZoneId timeZone,
        int scale,
        boolean rounded,
        @Nullable Mask mask,
        boolean holdsMasks) {
    public static final Field START_DATE = new Field("start_date", ColumnType.DATE, "start_date");
    public static final Field END_DATE = new Field("end_date", ColumnType.DATE, "end_date");
    public static final Field EVENT_DATE = new Field("event_date", ColumnType.DATE, "event_date");
    public static final Field LOAD_ID = new Field("_load_id", ColumnType.INTEGER, "_load_id");
    public static final Field VERSION_ID = new Field("_version_id", ColumnType.TEXT, "_version_id");

    /** No column's name has it. */
    private static final String FINGERPRINT = "#";

    /** A field that comes from no column. If it is a number, it is a whole one. */
    public Field(String name, ColumnType type, String sqlName) {
        this(name, type, sqlName, null, 0);
    }

    public Field(String name, ColumnType type, String sqlName, @Nullable ZoneId timeZone, int scale) {
        this(name, type, sqlName, timeZone, scale, false, null, false);
    }

    /** A decimal that is rounded to some places after the point. */
    public static Field quotient(String name, String sqlName, int places) {
        return new Field(name, ColumnType.DECIMAL, sqlName, null, places, true, null, false);
    }

    public static Field of(TableSchema schema, Column column) {
        int scale = column.type() == ColumnType.DECIMAL ? requireNonNullElse(column.scale(), Column.USUAL_SCALE) : 0;
        return new Field(column.name(), column.type(), StorageLayout.value(column), schema.timeZone(), scale)
                .withMask(schema.maskOf(column));
    }

    /** A field for the same values, such as a view's. */
    public Field as(String newName, String newSqlName) {
        return new Field(newName, type, newSqlName, timeZone, scale, rounded, mask, holdsMasks);
    }

    public Field withMask(@Nullable Mask other) {
        return new Field(name, type, sqlName, timeZone, scale, rounded, other, false);
    }

    public Field unmasked() {
        return withMask(null);
    }

    public boolean isMasked() {
        return mask != null;
    }

    /** The field of a statement that returns {@link #shownIn} under this one's name. */
    public Field shown() {
        return new Field(name, shownType(), sqlName, timeZone, scale, rounded, mask, isMasked());
    }

    public ColumnType shownType() {
        return mask == null ? type : MaskSql.typeOf(mask, type);
    }

    /** Refuses what would tell its values, such as a filter or a sort. */
    public void requireUnmasked() {
        if (isMasked()) {
            throw FORBIDDEN.refusal(
                    "Column %s is masked for this token, so nothing can be filtered, sorted, joined or measured by it. Use another column, or ask an admin for an unmasked token.",
                    name);
        }
    }

    /** For a masked field: its keyed hash, by which a page knows of a change that the masks do not show. No page shows it. */
    public Field fingerprint() {
        return as(name + FINGERPRINT, sqlName).withMask(Mask.HASH);
    }

    public boolean isFingerprint() {
        return name.endsWith(FINGERPRINT);
    }

    /** The fields, followed by the fingerprints of the masked ones. */
    public static List<Field> withFingerprints(List<Field> fields) {
        return Stream.concat(
                        fields.stream(), fields.stream().filter(Field::isMasked).map(Field::fingerprint))
                .toList();
    }

    /** As the columns that they are read from, or that a view makes. */
    public static List<StorageColumn> stored(List<Field> fields) {
        return fields.stream()
                .map(field -> new StorageColumn(field.sqlName(), field.type()))
                .toList();
    }

    /** SQL for a value of its type, to stand in for a null in a page's cursor, which cannot hold one. */
    public String standIn() {
        return switch (type) {
                    case DATE, TIMESTAMP, INSTANT -> "'epoch'";
                    case TEXT, JSON, INTEGER, DECIMAL, BOOLEAN -> "'0'";
                }
                + "::" + type.sql();
    }

    public static List<OutputField> outputsOf(List<Field> fields) {
        return fields.stream().map(Field::forOutput).toList();
    }

    public OutputField forOutput() {
        return new OutputField(name, shownType(), scale, rounded);
    }

    public TableZone zone() {
        return TableZone.of(timeZone);
    }

    public String in(String alias) {
        return alias + "." + sqlName;
    }

    public static List<Field> concat(List<Field> fields, Field... more) {
        return Stream.concat(fields.stream(), Stream.of(more)).toList();
    }

    public static String listIn(List<Field> fields, String alias) {
        return Sql.list(fields, field -> field.in(alias));
    }

    /** The condition that two rows are equal in some fields. */
    public static String equalIn(List<Field> fields, String alias, String other) {
        return fields.stream()
                .map(field -> field.in(alias) + " = " + field.in(other))
                .collect(joining(" AND "));
    }

    /** The day of a date, a timestamp or an instant. */
    public String dayIn(String alias) {
        return zone().localSql(in(alias), type) + "::date";
    }

    /** The value or its mask, of the {@link #shownType}. */
    public String shownIn(String alias) {
        return mask == null || holdsMasks ? in(alias) : MaskSql.of(mask, in(alias), type, zone());
    }

    /** The same as the API spells it. */
    public String textIn(String alias) {
        return ApiSpelling.sql(shownIn(alias), shownType(), zone());
    }
}
