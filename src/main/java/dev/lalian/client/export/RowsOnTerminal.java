package dev.lalian.client.export;

import dev.lalian.client.http.ApiClient;
import dev.lalian.client.shell.CommandFailure;
import dev.lalian.client.shell.Printer;
import dev.lalian.client.shell.TextTable;
import dev.lalian.common.Texts;
import java.io.IOException;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Shows the first rows of a query as a table. */
final class RowsOnTerminal {

    private static final int USUAL_ROWS = 100;

    private RowsOnTerminal() {}

    static void show(ExportQuery query, ApiClient api, Printer printer) throws IOException {
        JsonNode page = api.send(query.call(api).with("limit", query.hasLimit() ? null : USUAL_ROWS))
                .json();
        JsonNode rows = page.path("rows");
        if (!rows.isArray()) {
            throw CommandFailure.serviceAway("The answer is not Lalian's. Check LALIAN_URL, and any proxy in between.");
        }
        if (rows.isEmpty()) {
            printer.line("No rows.");
            return;
        }
        TextTable table = new TextTable(rows.get(0).propertyNames().toArray(String[]::new));
        rows.forEach(
                row -> table.add(row.valueStream().map(RowsOnTerminal::cell).toArray()));
        printer.table(table);
        if (page.hasNonNull("next")) {
            printer.notice("There are more rows. Raise --limit, or write them all with --output FILE.");
        }
    }

    private static @Nullable Object cell(JsonNode value) {
        if (value.isNull()) {
            return null;
        }
        return value.isNumber()
                ? value.decimalValue()
                : Texts.shorten(value.isString() ? value.stringValue() : value.toString());
    }
}
