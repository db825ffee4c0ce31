/** The command that keeps a copy of a table in a user's database. */
@NullMarked
package dev.lalian.client.sync;

import org.jspecify.annotations.NullMarked;
