/** The command that writes rows to a file, a pipe or a terminal. */
@NullMarked
package dev.lalian.client.export;

import org.jspecify.annotations.NullMarked;
