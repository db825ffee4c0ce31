/** The built-in calendar, which is computed and never stored. */
@NullMarked
package dev.lalian.table.calendar;

import org.jspecify.annotations.NullMarked;
