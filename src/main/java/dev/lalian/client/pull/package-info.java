/** The command that reads a database's table or query into a load. */
@NullMarked
package dev.lalian.client.pull;

import org.jspecify.annotations.NullMarked;
