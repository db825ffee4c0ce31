/** The loads that still wait for something. */
@NullMarked
package dev.lalian.ledger.open;

import org.jspecify.annotations.NullMarked;
