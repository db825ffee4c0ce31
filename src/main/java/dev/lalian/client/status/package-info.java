/** The commands that show how tables stand, and what has happened to them. */
@NullMarked
package dev.lalian.client.status;

import org.jspecify.annotations.NullMarked;
