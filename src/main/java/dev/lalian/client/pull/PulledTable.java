package dev.lalian.client.pull;

import static java.util.Objects.requireNonNullElse;

import dev.lalian.client.pull.source.SourceField;
import dev.lalian.client.shell.CommandFailure;
import dev.lalian.common.FieldNames;
import java.text.DecimalFormatSymbols;
import java.time.ZoneId;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a pull needs of its table's definition. */
record PulledTable(
        @Nullable String kind,
        @Nullable List<String> key,
        List<Column> columns,
        @Nullable DeleteWhen deleteWhen,
        @Nullable String timeZone,
        @Nullable String newFields,
        @Nullable List<String> ignoreFields) {

    record Column(
            String name,
            String type,
            @Nullable String source,
            @Nullable String format,
            boolean retired,
            @Nullable String mask) {
        boolean reads(SourceField field) {
            return isSameName(requireNonNullElse(source, name), field);
        }
    }

    record DeleteWhen(String field, @Nullable List<String> values) {}

    boolean holdsEvents() {
        return "events".equals(kind);
    }

    boolean hasKey() {
        return key != null && !key.isEmpty();
    }

    ZoneId zone() {
        return timeZone == null ? ZoneId.systemDefault() : ZoneId.of(timeZone);
    }

    /** Extracts are kept for good, so a field that the table has no use for, such as a password's hash, stays in the source. */
    boolean takes(SourceField field) {
        return reads(field)
                || marksDeletes(field)
                || (newFields != null && !newFields.equals("ignore") && !passesOver(field));
    }

    boolean adds(SourceField field) {
        return "add".equals(newFields) && !reads(field) && !marksDeletes(field) && !passesOver(field);
    }

    /** Only in an integer or boolean column does a load take one spelling of a mark for another. Elsewhere deleted rows would stay without a word. */
    void checkDeleteMarks(SourceField field) {
        List<String> marks = deleteWhen == null ? null : deleteWhen.values();
        if (marks == null
                || !marksDeletes(field)
                || readersOf(field).anyMatch(column -> column.type().matches("integer|boolean"))) {
            return;
        }
        if (marks.stream().noneMatch(field::canBe)) {
            throw CommandFailure.refusal(
                    "No value of deleteWhen can match %s, which arrives as %s. Add that spelling to its values.",
                    field.name(), field.kind() == SourceField.Kind.BOOLEAN ? "true or false" : "a number");
        }
    }

    /** Whether the definition says that it is left out. */
    boolean passesOver(SourceField field) {
        return columns.stream().anyMatch(column -> column.retired() && column.reads(field))
                || (ignoreFields != null && ignoreFields.stream().anyMatch(name -> isSameName(name, field)));
    }

    boolean masks(SourceField field) {
        return columns.stream().anyMatch(column -> column.mask() != null && column.reads(field));
    }

    /** 0 unless the field's numbers count time since 1970. */
    int unitsOfSecond(SourceField field) {
        List<String> formats = readersOf(field)
                .flatMap(column -> Stream.ofNullable(column.format()))
                .toList();
        return formats.contains("epochMillis") ? 1000 : formats.contains("epochSeconds") ? 1 : 0;
    }

    /** A column's format applies to every cell of text, so the field must be spelt to suit it. */
    SourceField speltForColumn(SourceField field) {
        for (Column column : readersOf(field).toList()) {
            String format = column.format();
            if (format != null && field.isNumber() && column.type().matches("integer|decimal")) {
                return field.withPoint(DecimalFormatSymbols.getInstance(Locale.forLanguageTag(format))
                        .getDecimalSeparator());
            }
            // Beside any other format, ISO dates are read as they are.
            if (format != null && field.isTime() && format.matches("[yu]+-(?!M).*")) {
                throw CommandFailure.refusal(
                        "Column %s has the format %s, which would misread the source's dates. Remove the format.",
                        column.name(), format);
            }
        }
        return field;
    }

    private boolean reads(SourceField field) {
        return readersOf(field).findAny().isPresent();
    }

    private boolean marksDeletes(SourceField field) {
        return deleteWhen != null && isSameName(deleteWhen.field(), field);
    }

    private Stream<Column> readersOf(SourceField field) {
        return columns.stream().filter(column -> !column.retired() && column.reads(field));
    }

    static boolean isSameName(String name, SourceField field) {
        return FieldNames.fold(name).equals(FieldNames.fold(field.name()));
    }
}
