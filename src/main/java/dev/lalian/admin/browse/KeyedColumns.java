package dev.lalian.admin.browse;

import static java.util.Objects.requireNonNull;

import dev.lalian.common.ColumnType;
import dev.lalian.query.AnswerRow;
import dev.lalian.query.Field;
import java.math.BigDecimal;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Splits the rows of an answer into a key and the values that describe it. */
record KeyedColumns(List<Field> fields, List<Field> key) {
    private static final List<Field> OF_VERSION = List.of(Field.START_DATE, Field.END_DATE, Field.LOAD_ID);

    public List<Field> attributes() {
        return fields.stream()
                .filter(field -> !key.contains(field) && !OF_VERSION.contains(field) && !field.isFingerprint())
                .toList();
    }

    public List<Field> outsideKey() {
        return fields.stream().filter(field -> !key.contains(field)).toList();
    }

    public List<String> keyOf(AnswerRow row) {
        return key.stream().map(field -> requireNonNull(value(row, field))).toList();
    }

    public @Nullable String value(AnswerRow row, Field field) {
        return fields.contains(field) ? row.value(fields.indexOf(field)) : null;
    }

    /** A cell for each attribute. Unless there are two versions to compare, none is changed. */
    List<ComparedValue> cells(@Nullable AnswerRow before, @Nullable AnswerRow after) {
        return attributes().stream()
                .map(field -> {
                    String was = before == null ? null : value(before, field);
                    String now = after == null ? was : value(after, field);
                    return new ComparedValue(
                            was, now, before != null && after != null && differs(field, before, after));
                })
                .toList();
    }

    /** Two values can have one mask, so those are compared by their fingerprints, if the rows have them. */
    private boolean differs(Field field, AnswerRow before, AnswerRow after) {
        Field compared = field.isMasked() && fields.contains(field.fingerprint()) ? field.fingerprint() : field;
        return !same(compared, value(before, compared), value(after, compared));
    }

    private static boolean same(Field field, @Nullable String one, @Nullable String other) {
        return (field.shownType() == ColumnType.DECIMAL && one != null && other != null)
                ? new BigDecimal(one).compareTo(new BigDecimal(other)) == 0
                : Objects.equals(one, other);
    }
}
