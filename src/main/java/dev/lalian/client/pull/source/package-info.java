/** Reads a user's database into text that cannot be misread. */
@NullMarked
package dev.lalian.client.pull.source;

import org.jspecify.annotations.NullMarked;
