/** Writes a first definition for each table of a database or a dump. */
@NullMarked
package dev.lalian.client.definitions.init;

import org.jspecify.annotations.NullMarked;
