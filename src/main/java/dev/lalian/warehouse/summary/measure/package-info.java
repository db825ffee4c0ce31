/** The kinds of measures: what each keeps for a day, and how its value for many days follows from that. */
@NullMarked
package dev.lalian.warehouse.summary.measure;

import org.jspecify.annotations.NullMarked;
