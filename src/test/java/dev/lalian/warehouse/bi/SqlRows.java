package dev.lalian.warehouse.bi;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import org.springframework.jdbc.core.simple.JdbcClient;

/** The rows of a query, spelt as {@code Answer.rows} spells those of the API. */
final class SqlRows {
    private SqlRows() {}

    static List<String> of(JdbcClient jdbc, String query) {
        return jdbc.sql(query)
                .query((row, number) -> {
                    List<String> cells = new ArrayList<>();
                    for (int column = 1; column <= row.getMetaData().getColumnCount(); column++) {
                        Object value = row.getObject(column);
                        cells.add(
                                value instanceof BigDecimal decimal
                                        ? decimal.stripTrailingZeros().toPlainString()
                                        : String.valueOf(value));
                    }
                    return String.join("|", cells);
                })
                .list();
    }
}
