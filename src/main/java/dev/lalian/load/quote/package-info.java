/** Keeps what is said about an extract from giving away masked values. */
@NullMarked
package dev.lalian.load.quote;

import org.jspecify.annotations.NullMarked;
