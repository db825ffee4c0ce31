/** Where loads meet their table's checks, and what becomes of one that fails. */
@NullMarked
package dev.lalian.load.check;

import org.jspecify.annotations.NullMarked;
