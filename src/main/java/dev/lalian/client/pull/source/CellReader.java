package dev.lalian.client.pull.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lalian.common.Texts;
import java.io.IOException;
import java.math.BigDecimal;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.HexFormat;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.io.NumberOutput;

/** Gives a value of a result's current row as text in UTF-8, or null. */
@FunctionalInterface
interface CellReader {
    CellReader TEXT = (row, column) -> utf8(row.getString(column));

    CellReader HEXADECIMAL = (row, column) -> {
        byte[] bytes = row.getBytes(column);
        return bytes == null ? null : utf8(HexFormat.of().formatHex(bytes));
    };

    /** The fewest digits that give the same float. Float.toString would change them with Java's version. */
    CellReader FLOAT = (row, column) -> {
        float value = (float) row.getDouble(column);
        return row.wasNull() ? null : utf8(plain(NumberOutput.toString(value, true)));
    };

    byte @Nullable [] read(ResultSet row, int column) throws SQLException;

    default CellReader withPoint(char point) {
        return point == '.'
                ? this
                : (row, column) -> {
                    byte[] text = read(row, column);
                    return text == null ? null : utf8(new String(text, UTF_8).replace('.', point));
                };
    }

    static byte @Nullable [] utf8(@Nullable String text) {
        return text == null ? null : text.getBytes(UTF_8);
    }

    private static String plain(String number) {
        return Texts.isDigit(number.charAt(number.length() - 1))
                ? new BigDecimal(number).stripTrailingZeros().toPlainString()
                : number;
    }

    static void copy(
            ResultSet result, List<SourceField> fields, Function<SourceField.Kind, CellReader> readers, RowLines lines)
            throws SQLException, IOException {
        CellReader[] cells = fields.stream()
                .map(field -> readers.apply(field.kind()).withPoint(field.point()))
                .toArray(CellReader[]::new);
        while (result.next()) {
            for (int index = 0; index < cells.length; index++) {
                lines.cell(index, cells[index].read(result, index + 1));
            }
            lines.endRow();
        }
    }
}
