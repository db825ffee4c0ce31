/** How far a table's loads have read their source. */
@NullMarked
package dev.lalian.load.cursor;

import org.jspecify.annotations.NullMarked;
