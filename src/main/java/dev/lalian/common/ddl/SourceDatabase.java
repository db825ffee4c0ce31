package dev.lalian.common.ddl;

import dev.lalian.common.ApiEnum;

/** The kind of database that has written some SQL. */
public enum SourceDatabase implements ApiEnum {
    /** MariaDB too. */
    MYSQL,
    POSTGRESQL,
    HIVE,
    /** Standard SQL. */
    OTHER;

    boolean hasBackslashEscapes() {
        return this == MYSQL || this == HIVE;
    }
}
