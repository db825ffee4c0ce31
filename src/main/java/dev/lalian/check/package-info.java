/** The rules that a definition sets for its loads: whether they make sense, and which keys of a load break them. */
@NullMarked
package dev.lalian.check;

import org.jspecify.annotations.NullMarked;
