/** Sending files as loads. */
@NullMarked
package dev.lalian.client.load;

import org.jspecify.annotations.NullMarked;
