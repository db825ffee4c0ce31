/** The checks of a table, as its definition has them. */
@NullMarked
package dev.lalian.table.check;

import org.jspecify.annotations.NullMarked;
