/** What a load that has just been applied did at its place in the order, as queries for those who judge it. */
@NullMarked
package dev.lalian.history.trace;

import org.jspecify.annotations.NullMarked;
