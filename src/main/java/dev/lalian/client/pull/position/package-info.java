/** Where a pull goes among a table's loads, and from where it reads its source. */
@NullMarked
package dev.lalian.client.pull.position;

import org.jspecify.annotations.NullMarked;
