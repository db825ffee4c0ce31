/** The facts that a statement counts by itself, in place of a summary's stored rows. */
@NullMarked
package dev.lalian.warehouse.summary.facts;

import org.jspecify.annotations.NullMarked;
