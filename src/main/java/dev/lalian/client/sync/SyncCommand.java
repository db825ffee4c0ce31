package dev.lalian.client.sync;

import static java.util.Objects.requireNonNullElse;

import dev.lalian.client.command.ClientCommand;
import dev.lalian.client.command.Invocation;
import dev.lalian.client.jdbc.DatabaseOptions;
import dev.lalian.client.jdbc.DatabaseProduct;
import dev.lalian.client.jdbc.UserDatabase;
import dev.lalian.client.shell.CommandFailure;
import dev.lalian.client.shell.Printer;
import dev.lalian.common.Texts;
import java.io.IOException;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "sync",
        description = {
            "Keeps a copy of a table in MySQL or PostgreSQL.",
            "The first run makes the copy, with every version. Each later one writes what has changed, corrections and erasures too."
        },
        footer = {
            "  lalian sync shops --jdbc jdbc:mysql://db/reports --user etl",
            "  lalian sync shops --jdbc jdbc:postgresql://db/bi --into dim_shops"
        })
public final class SyncCommand implements ClientCommand {

    @Parameters(paramLabel = "TABLE", description = "The table to copy.")
    private String table = "";

    @Mixin
    private DatabaseOptions target = new DatabaseOptions();

    @Option(names = "--into", paramLabel = "NAME", description = "The copy's name. By default the table's.")
    private @Nullable String into;

    @Option(
            names = "--restart",
            description =
                    "Writes the whole copy again, as after someone has edited its rows. It drops columns that the table lacks.")
    private boolean restart;

    @Override
    public void run(Invocation invocation) throws IOException, SQLException {
        DatabaseProduct product = target.product();
        if (product == DatabaseProduct.OTHER) {
            throw CommandFailure.usage(
                    "sync writes to MySQL, MariaDB and PostgreSQL. Give a URL that starts with jdbc:mysql:, jdbc:mariadb: or jdbc:postgresql:.");
        }
        String copy = requireNonNullElse(into, table);
        // The name is also part of a comment, which no database takes as a bound value.
        if (!copy.matches("[\\p{L}\\p{M}\\p{Nd}_]+")
                || Texts.utf8Length(copy) > 63
                || copy.equalsIgnoreCase(CopyStates.NAME)) {
            throw CommandFailure.usage(
                    "\"%s\" cannot name a copy. Give --into a name of letters, digits and _, of up to 63 bytes, other than %s. Its database or schema belongs in --jdbc.",
                    copy, CopyStates.NAME);
        }
        TableFeed feed = new TableFeed(invocation, table);
        // A wrong name or token is refused before the database is touched.
        feed.describe();

        Printer printer = invocation.printer();
        boolean mySql = product == DatabaseProduct.MYSQL;
        try (UserDatabase user =
                target.connect(invocation.shell(), mySql ? MySqlCopies.SETTINGS : PostgresCopies.SETTINGS)) {
            CopyDatabase database = mySql ? new MySqlCopies(user, printer) : new PostgresCopies(user, printer);
            new TableSync(feed, database, copy, printer).run(restart).print(printer);
        }
    }
}
