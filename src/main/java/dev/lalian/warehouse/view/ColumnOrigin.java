package dev.lalian.warehouse.view;

import dev.lalian.query.Field;

/**
 * A column of one of a view's tables, which may be a view or the calendar.
 *
 * @param joinNumber 0 for the table that the view is from, and then the number of the join
 */
record ColumnOrigin(int joinNumber, Field field) {
    static String alias(int joinNumber) {
        return "j" + joinNumber;
    }

    String sql() {
        return in(alias(joinNumber));
    }

    /** Its value in a row of its table. A version's id is a uuid there, and text as a view's column. */
    String in(String row) {
        return isVersionId(field) ? "(" + field.in(row) + "::" + field.type().declaration() + ")" : field.in(row);
    }

    /** A null to stand in a row of a table for one of its fields. */
    static String nullFor(Field field) {
        return "NULL::" + (isVersionId(field) ? "uuid" : field.type().declaration());
    }

    private static boolean isVersionId(Field field) {
        return field.equals(Field.VERSION_ID);
    }

    ColumnOrigin unmasked() {
        return new ColumnOrigin(joinNumber, field.unmasked());
    }

    String day() {
        return field.dayIn(alias(joinNumber));
    }
}
