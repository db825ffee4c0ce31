/** How what a summary keeps for each day becomes the figures of days, weeks, months and windows. */
@NullMarked
package dev.lalian.warehouse.summary.rollup;

import org.jspecify.annotations.NullMarked;
