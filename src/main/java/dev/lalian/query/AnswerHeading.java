package dev.lalian.query;

import dev.lalian.common.ColumnType;
import dev.lalian.db.Sql;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/**
 * The columns of an answer, and how its statement returns them.
 *
 * @param fields those selected of a version
 * @param changes whether a row is a change, which holds two versions
 * @param packed whether SQL has the values as one array of their texts, since a statement holds only 1,664 columns
 */
public record AnswerHeading(List<Field> fields, boolean changes, boolean packed) {
    private static final Field CHANGE = new Field("change", ColumnType.TEXT, "change");
    private static final Field CHANGED_COLUMNS = new Field("columns", ColumnType.TEXT, "changed_columns");
    public static final String PACKED_COLUMN = "_values";

    public static AnswerHeading of(List<Field> fields) {
        return new AnswerHeading(fields, false, false);
    }

    /** A field for each of a row's values. A change has its kind, its columns, and the versions before and after. */
    public List<Field> columns() {
        return changes
                ? Stream.of(List.of(CHANGE, CHANGED_COLUMNS), prefixed("before_"), prefixed("after_"))
                        .flatMap(List::stream)
                        .toList()
                : fields;
    }

    /** The columns whose values are text in SQL too, and so can be of any length. A version's id is a uuid there, and a mask is short. */
    public List<Field> textColumns() {
        List<Field> texts = fields.stream()
                .filter(field -> field.type().isText() && !field.isMasked() && !field.equals(Field.VERSION_ID))
                .toList();
        return new AnswerHeading(texts, changes, packed).columns();
    }

    /** The select list that {@link #read} takes. */
    public String textsIn(String alias) {
        return packed ? alias + "." + PACKED_COLUMN : Sql.list(columns(), field -> field.textIn(alias));
    }

    /** The same as one array. */
    public String arrayIn(String alias) {
        return packed ? textsIn(alias) : "ARRAY[" + textsIn(alias) + "]";
    }

    /** Reads the current row, after skipping some columns. */
    public AnswerRow read(ResultSet result, int skipped) throws SQLException {
        return packed
                ? new AnswerRow(
                        Arrays.asList((String[]) result.getArray(skipped + 1).getArray()))
                : AnswerRow.read(result, skipped, changes ? 2 + 2 * fields.size() : fields.size());
    }

    private List<Field> prefixed(String prefix) {
        return fields.stream()
                .map(field -> field.as(prefix + field.name(), prefix + field.sqlName()))
                .toList();
    }
}
