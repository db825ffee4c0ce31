package dev.lalian.suggest;

import static dev.lalian.common.ColumnType.BOOLEAN;
import static dev.lalian.common.ColumnType.DATE;
import static dev.lalian.common.ColumnType.DECIMAL;
import static dev.lalian.common.ColumnType.INSTANT;
import static dev.lalian.common.ColumnType.INTEGER;
import static dev.lalian.common.ColumnType.JSON;
import static dev.lalian.common.ColumnType.TEXT;
import static dev.lalian.common.ColumnType.TIMESTAMP;

import dev.lalian.common.ColumnType;
import dev.lalian.common.ddl.SourceDatabase;
import dev.lalian.format.DecimalDigits;
import dev.lalian.suggest.statement.DeclaredColumn;
import dev.lalian.suggest.statement.DeclaredColumn.Trait;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The type that holds every value of another database's type.
 *
 * @param database named if the table is read through JDBC, which knows more of a value than an export as text shows
 */
record DeclaredTypes(@Nullable SourceDatabase database, List<String> notes) {
    private static final int DIGITS_OF_MICROSECONDS = 6;

    DraftField field(DeclaredColumn column) {
        DraftField field = new DraftField(column.name(), typeOf(column), null);
        if (field.type().hasTimeOfDay()
                && column.sizes().stream().anyMatch(digits -> digits > DIGITS_OF_MICROSECONDS)) {
            return field.truncating(notes);
        }
        return field.type() == DECIMAL ? Scales.fit(field, digits(column), notes) : field;
    }

    private static DecimalDigits digits(DeclaredColumn column) {
        List<Integer> sizes = column.sizes();
        if (sizes.size() == 2) {
            return DecimalDigits.of(sizes.get(0), sizes.get(1));
        }
        // The one size of a float counts bits, and that of a bigint is a width for display.
        boolean exact = column.type().matches("decimal|decimalv3|dec|numeric|fixed");
        return exact && sizes.size() == 1 ? DecimalDigits.of(sizes.get(0), 0) : DecimalDigits.NONE;
    }

    private ColumnType typeOf(DeclaredColumn column) {
        if (column.has(Trait.ZEROFILL)) {
            notes.add(column.name() + " is zerofill, so it is text, which keeps the zeros.");
            return TEXT;
        }
        return switch (column.type()) {
            case "tinyint" -> ofTinyint(column);
            case "smallint",
                    "mediumint",
                    "int",
                    "integer",
                    "year",
                    "int2",
                    "int4",
                    "int8",
                    "smallserial",
                    "bigserial",
                    "oid" -> INTEGER;
            case "bigint" -> column.has(Trait.UNSIGNED) ? ofUnsignedBigint(column) : INTEGER;
            case "serial" -> database == SourceDatabase.POSTGRESQL ? INTEGER : ofUnsignedBigint(column);
            case "decimal",
                    "dec",
                    "numeric",
                    "fixed",
                    "decimalv3",
                    "largeint",
                    "float",
                    "double",
                    "double precision",
                    "real",
                    "float4",
                    "float8",
                    "money" -> DECIMAL;
            case "boolean", "bool" -> database == SourceDatabase.MYSQL ? INTEGER : BOOLEAN;
            case "bit" -> ofBits(column);
            case "date", "datev2" -> DATE;
            case "datetime", "datetimev2", "timestamp_ntz" -> TIMESTAMP;
            case "timestamp" -> column.has(Trait.WITH_ZONE) || database == SourceDatabase.MYSQL ? INSTANT : TIMESTAMP;
            case "timestamptz", "timestamplocaltz", "timestamp_ltz" -> INSTANT;
            case "string",
                    "char",
                    "character",
                    "bpchar",
                    "varchar",
                    "character varying",
                    "nchar",
                    "nvarchar",
                    "longvarchar",
                    "longnvarchar",
                    "clob",
                    "nclob",
                    "tinytext",
                    "text",
                    "mediumtext",
                    "longtext",
                    "citext",
                    "name",
                    "enum",
                    "set",
                    "time",
                    "timetz",
                    "interval",
                    "uuid",
                    "inet",
                    "inet4",
                    "inet6",
                    "cidr",
                    "macaddr",
                    "xml" -> TEXT;
            case "json", "jsonb" -> JSON;
            case "array", "map", "struct" -> ofNested(column);
            default -> ofUnknown(column);
        };
    }

    private ColumnType ofTinyint(DeclaredColumn column) {
        if (database == null && column.sizes().equals(List.of(1))) {
            notes.add(
                    column.name()
                            + " is a tinyint(1), which can hold more than 0 and 1, so it is an integer. Make it a boolean if JDBC exports it as true and false.");
        }
        return INTEGER;
    }

    private ColumnType ofUnsignedBigint(DeclaredColumn column) {
        notes.add(column.name()
                + " is an unsigned bigint, so it is a decimal. An integer will do if it stays below 2^63.");
        return DECIMAL;
    }

    /** MySQL's are a number, and PostgreSQL's a string of digits. */
    private ColumnType ofBits(DeclaredColumn column) {
        int bits = column.sizes().isEmpty() ? 1 : column.sizes().get(0);
        if (bits == 1) {
            return BOOLEAN;
        }
        return database != SourceDatabase.MYSQL ? ofUnknown(column) : bits < Long.SIZE ? INTEGER : DECIMAL;
    }

    private ColumnType ofNested(DeclaredColumn column) {
        if (database == null || database == SourceDatabase.HIVE) {
            notes.add(
                    "%s has the type %s, so it is json. Load it from Parquet, ORC or JSON: Hive's text files write it otherwise."
                            .formatted(column.name(), column.type()));
        }
        return JSON;
    }

    private ColumnType ofUnknown(DeclaredColumn column) {
        notes.add("%s has the type %s, so it is text.".formatted(column.name(), column.type())
                + (database == null ? " Export it as text, such as JSON or hexadecimal." : ""));
        return TEXT;
    }
}
