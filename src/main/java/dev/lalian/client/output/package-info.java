/** The files that commands write. */
@NullMarked
package dev.lalian.client.output;

import org.jspecify.annotations.NullMarked;
