package dev.lalian.client.jdbc;

/** The databases whose driver is in the jar, and all others. */
public enum DatabaseProduct {
    /** MariaDB too. */
    MYSQL,
    POSTGRESQL,
    OTHER;

    static DatabaseProduct of(String url) {
        if (url.startsWith("jdbc:mysql:") || url.startsWith("jdbc:mariadb:")) {
            return MYSQL;
        }
        return url.startsWith("jdbc:postgresql:") ? POSTGRESQL : OTHER;
    }
}
