/** The queries that count facts, for a summary's stored rows or in place of them. */
@NullMarked
package dev.lalian.warehouse.summary.facts;

import org.jspecify.annotations.NullMarked;
