/** The command line. It reaches the service over HTTP alone, and starts no Spring context. */
@NullMarked
package dev.lalian.client;

import org.jspecify.annotations.NullMarked;
