package dev.lalian.client.jdbc;

import java.sql.Connection;
import java.sql.SQLException;

/** An open connection to a database of the user's. */
public record UserDatabase(DatabaseProduct product, Connection connection) implements AutoCloseable {
    /** One name, exactly as it is, for use in a statement. */
    public String quoted(String name) throws SQLException {
        String quote = connection.getMetaData().getIdentifierQuoteString().strip();
        return quote.isEmpty() ? name : quote + name.replace(quote, quote + quote) + quote;
    }

    @Override
    public void close() throws SQLException {
        connection.close();
    }
}
