package dev.lalian.client.definitions.draft;

import static java.util.stream.Collectors.joining;

import dev.lalian.client.jdbc.DatabaseProduct;
import dev.lalian.client.jdbc.UserDatabase;
import dev.lalian.common.ddl.SourceDatabase;
import dev.lalian.common.ddl.TableStatements;
import java.io.IOException;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.JDBCType;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Types;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Gives the CREATE TABLE of a database's table: MySQL's own, or one that says what the driver knows. */
record TableDdl(UserDatabase database) {
    private record Place(@Nullable String catalog, @Nullable String schema, String table) {}

    SourceDatabase syntax() {
        return switch (database.product()) {
            case MYSQL -> SourceDatabase.MYSQL;
            case POSTGRESQL -> SourceDatabase.POSTGRESQL;
            case OTHER -> SourceDatabase.OTHER;
        };
    }

    String ofTable(String name) throws SQLException, IOException {
        try (Statement statement = database.connection().createStatement()) {
            if (database.product() == DatabaseProduct.MYSQL) {
                try (ResultSet shown = statement.executeQuery("SHOW CREATE TABLE " + name)) {
                    if (shown.next() && !shown.getMetaData().getColumnLabel(1).equals("View")) {
                        return shown.getString(2);
                    }
                } catch (SQLException failure) {
                    // A user who may only read a view is not shown its statement.
                    if (!String.valueOf(failure.getMessage()).contains("SHOW VIEW")) {
                        throw failure;
                    }
                }
            }
            List<String> elements;
            try (ResultSet none = statement.executeQuery("SELECT * FROM " + name + " WHERE 1 = 0")) {
                elements = columns(none.getMetaData());
            }
            if (database.product() == DatabaseProduct.MYSQL) {
                return create(elements);
            }
            Place place = placeOf(name);
            elements.addAll(keys(place));
            return create(elements) + comments(place);
        }
    }

    String ofResult(ResultSetMetaData result, List<String> key) throws SQLException {
        List<String> elements = columns(result);
        if (!key.isEmpty()) {
            elements.add("PRIMARY KEY " + bracket(key));
        }
        return create(elements);
    }

    private static String create(List<String> elements) {
        return "CREATE TABLE t (" + String.join(",\n", elements) + ");\n";
    }

    private List<String> columns(ResultSetMetaData result) throws SQLException {
        List<String> columns = new ArrayList<>();
        for (int column = 1; column <= result.getColumnCount(); column++) {
            columns.add(quoted(result.getColumnLabel(column)) + " " + type(result, column)
                    + (result.isNullable(column) == ResultSetMetaData.columnNoNulls ? " NOT NULL" : ""));
        }
        return columns;
    }

    private String type(ResultSetMetaData result, int column) throws SQLException {
        // SQLite's driver calls a DATETIME a date.
        int code = "DATETIME".equalsIgnoreCase(result.getColumnTypeName(column))
                ? Types.TIMESTAMP
                : result.getColumnType(column);
        String name = database.product() == DatabaseProduct.OTHER || code == Types.ARRAY
                ? standardName(code)
                : result.getColumnTypeName(column);
        int precision = result.getPrecision(column);
        String sizes = "";
        if ((code == Types.DECIMAL || code == Types.NUMERIC) && precision > 0 && result.getScale(column) >= 0) {
            sizes = "(" + precision + "," + result.getScale(column) + ")";
        } else if (name.equalsIgnoreCase("bit")) {
            sizes = "(" + Math.max(1, precision) + ")";
        } else if (code == Types.TIMESTAMP || code == Types.TIMESTAMP_WITH_TIMEZONE) {
            sizes = "(" + Math.max(0, result.getScale(column)) + ")";
        }
        return quoted(name.replace(" UNSIGNED", "")) + sizes + (name.endsWith(" UNSIGNED") ? " UNSIGNED" : "");
    }

    private static String standardName(int code) {
        return code == Types.TIMESTAMP_WITH_TIMEZONE
                ? "timestamptz"
                : Arrays.stream(JDBCType.values())
                        .filter(type -> type.getVendorTypeNumber() == code)
                        .findFirst()
                        .orElse(JDBCType.OTHER)
                        .getName();
    }

    private Place placeOf(String name) throws SQLException, IOException {
        Connection connection = database.connection();
        if (database.product() == DatabaseProduct.POSTGRESQL) {
            try (PreparedStatement query = connection.prepareStatement(
                    "SELECT nspname, relname FROM pg_class c JOIN pg_namespace n ON n.oid = relnamespace WHERE c.oid = ?::text::regclass")) {
                query.setString(1, name);
                try (ResultSet found = query.executeQuery()) {
                    found.next();
                    return new Place(null, found.getString(1), found.getString(2));
                }
            }
        }
        boolean isFolded = !name.contains("\"") && connection.getMetaData().storesUpperCaseIdentifiers();
        List<String> parts =
                TableStatements.partsOf(isFolded ? name.toUpperCase(Locale.ROOT) : name, SourceDatabase.OTHER);
        int count = parts.size();
        return new Place(
                count > 2 ? parts.get(count - 3) : connection.getCatalog(),
                count > 1 ? parts.get(count - 2) : connection.getSchema(),
                count > 0 ? parts.get(count - 1) : name);
    }

    private List<String> keys(Place place) throws SQLException {
        DatabaseMetaData catalog = database.connection().getMetaData();
        Map<Integer, String> primary = new TreeMap<>();
        try (ResultSet parts = catalog.getPrimaryKeys(place.catalog(), place.schema(), place.table())) {
            while (parts.next()) {
                primary.put(parts.getInt("KEY_SEQ"), parts.getString("COLUMN_NAME"));
            }
        }
        if (!primary.isEmpty()) {
            return List.of("PRIMARY KEY " + bracket(primary.values()));
        }
        Map<String, List<String>> unique = new TreeMap<>();
        try (ResultSet parts = catalog.getIndexInfo(place.catalog(), place.schema(), place.table(), true, true)) {
            while (parts.next()) {
                String column = parts.getString("COLUMN_NAME");
                if (column != null && !parts.getBoolean("NON_UNIQUE") && parts.getString("FILTER_CONDITION") == null) {
                    unique.computeIfAbsent(parts.getString("INDEX_NAME"), index -> new ArrayList<>())
                            .add(column);
                }
            }
        }
        return unique.values().stream().map(key -> "UNIQUE " + bracket(key)).toList();
    }

    private String comments(Place place) throws SQLException {
        DatabaseMetaData catalog = database.connection().getMetaData();
        StringBuilder comments = new StringBuilder();
        try (ResultSet tables = catalog.getTables(place.catalog(), place.schema(), place.table(), null)) {
            while (tables.next()) {
                comments.append(comment("TABLE t", place, tables));
            }
        }
        try (ResultSet columns = catalog.getColumns(place.catalog(), place.schema(), place.table(), "%")) {
            while (columns.next()) {
                comments.append(comment("COLUMN t." + quoted(columns.getString("COLUMN_NAME")), place, columns));
            }
        }
        return comments.toString();
    }

    /** The driver takes names as patterns, in which _ is any character. */
    private static String comment(String subject, Place place, ResultSet row) throws SQLException {
        String remarks = row.getString("REMARKS");
        boolean isOfTable = place.table().equals(row.getString("TABLE_NAME"))
                && (place.schema() == null || place.schema().equals(row.getString("TABLE_SCHEM")));
        return remarks == null || !isOfTable
                ? ""
                : "COMMENT ON " + subject + " IS '" + remarks.replace("'", "''") + "';\n";
    }

    private static String bracket(Collection<String> names) {
        return names.stream().map(TableDdl::quoted).collect(joining(", ", "(", ")"));
    }

    /** Suggestions take backticks from any database, and a backslash in them is no escape. */
    private static String quoted(String name) {
        return "`" + name.replace("`", "``") + "`";
    }
}
