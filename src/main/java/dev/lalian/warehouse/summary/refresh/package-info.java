/** The statements that bring a summary's stored rows in step with changes of its tables. */
@NullMarked
package dev.lalian.warehouse.summary.refresh;

import org.jspecify.annotations.NullMarked;
