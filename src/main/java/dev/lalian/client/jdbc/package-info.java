/** The user's own databases, which commands read from and copy to. */
@NullMarked
package dev.lalian.client.jdbc;

import org.jspecify.annotations.NullMarked;
