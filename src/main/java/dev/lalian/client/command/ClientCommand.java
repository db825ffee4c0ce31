package dev.lalian.client.command;

import java.io.IOException;
import java.sql.SQLException;

/** A command, whose fields picocli has filled. It ends with status 0 if it returns, so it throws unless its work is in. */
public interface ClientCommand {
    void run(Invocation invocation) throws IOException, SQLException;
}
