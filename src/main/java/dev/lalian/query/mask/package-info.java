/** What readers see in place of the values that they may not see. */
@NullMarked
package dev.lalian.query.mask;

import org.jspecify.annotations.NullMarked;
