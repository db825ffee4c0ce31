/** Reads a table's columns, keys and comments from its statements. */
@NullMarked
package dev.lalian.suggest.statement;

import org.jspecify.annotations.NullMarked;
