/** A definition's due time. */
@NullMarked
package dev.lalian.table.due;

import org.jspecify.annotations.NullMarked;
