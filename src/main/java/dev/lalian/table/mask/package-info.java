/** Which columns a definition may mask. */
@NullMarked
package dev.lalian.table.mask;

import org.jspecify.annotations.NullMarked;
