/** What a table's checks found in a load: as the ledger keeps it, and as a caller may see it. */
@NullMarked
package dev.lalian.ledger.check;

import org.jspecify.annotations.NullMarked;
