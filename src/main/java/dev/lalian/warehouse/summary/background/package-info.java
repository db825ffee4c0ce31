/** Counts summaries again without a reader asking, so that their SQL views follow the commits. */
@NullMarked
package dev.lalian.warehouse.summary.background;

import org.jspecify.annotations.NullMarked;
