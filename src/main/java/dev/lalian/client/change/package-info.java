/** The commands that take loads out of tables and put them in, after a preview. */
@NullMarked
package dev.lalian.client.change;

import org.jspecify.annotations.NullMarked;
