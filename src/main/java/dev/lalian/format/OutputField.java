package dev.lalian.format;

import dev.lalian.common.ColumnType;

/**
 * A field of the records that are written.
 *
 * @param scale of a decimal, for a format that fixes the digits after the point
 * @param rounded whether its values are rounded already, so that a format with fewer digits may round them further
 */
public record OutputField(String name, ColumnType type, int scale, boolean rounded) {
    public OutputField(String name, ColumnType type, int scale) {
        this(name, type, scale, false);
    }
}
