package dev.lalian.query.mask;

import dev.lalian.common.ColumnType;
import dev.lalian.db.Sql;
import dev.lalian.history.storage.VersionId;
import dev.lalian.table.ApiSpelling;
import dev.lalian.table.ColumnDefinition.Mask;
import dev.lalian.table.TableZone;

/** The masks, as SQL. Users store hashes and join by them, so how one is made must never change. */
public final class MaskSql {
    /** Short of 11 characters, the first 3 and the last 4 would be more than two thirds. */
    private static final Sql PARTIAL = Sql.of("""
            (CASE WHEN length({text}) > 10 THEN left({text}, 3) || '****' || right({text}, 4)
                  ELSE left({text}, (length({text}) + 1) / 3) || repeat('*', (length({text}) + 2) / 3) || right({text}, length({text}) / 3)
             END COLLATE "C")""");

    /**
     * The first half of HMAC-SHA256, from functions that every PostgreSQL has. The key is read once for a statement, and in a SQL view with
     * the rights of the view's owner. So it is in no view's text, and there is no function to which a reader could give a guess.
     */
    private static final Sql HASH = Sql.of("""
            (left(encode(sha256((SELECT outer_pad FROM lalian.mask_key)
                                || sha256((SELECT inner_pad FROM lalian.mask_key) || convert_to({text}, 'UTF8'))), 'hex'), 32) COLLATE "C")""");

    private MaskSql() {}

    /** Of the mask of a value of this type. */
    public static ColumnType typeOf(Mask mask, ColumnType type) {
        return mask == Mask.HIDE ? type : ColumnType.TEXT;
    }

    /** A null stays null. Text sorts by code point, as a stored column's does. */
    public static String of(Mask mask, String value, ColumnType type, TableZone zone) {
        return switch (mask) {
            case HIDE -> "(NULL::" + type.declaration() + ")";
            // Any letter would tell true from false.
            case PARTIAL ->
                type == ColumnType.BOOLEAN
                        ? "(CASE WHEN " + value + " IS NOT NULL THEN '****' END COLLATE \"C\")"
                        : PARTIAL.with("text", ApiSpelling.sql(value, type, zone))
                                .text();
            case HASH -> HASH.with("text", VersionId.canonical(value, type)).text();
        };
    }
}
