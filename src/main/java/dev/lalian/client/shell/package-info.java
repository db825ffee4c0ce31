/** What a command reads from its shell, and what it says there. */
@NullMarked
package dev.lalian.client.shell;

import org.jspecify.annotations.NullMarked;
