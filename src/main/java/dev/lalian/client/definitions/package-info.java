/** Definitions as files in a directory, and as the service has them. */
@NullMarked
package dev.lalian.client.definitions;

import org.jspecify.annotations.NullMarked;
