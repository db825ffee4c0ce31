/** Compares a directory of definitions with the service, and applies it. */
@NullMarked
package dev.lalian.client.definitions.plan;

import org.jspecify.annotations.NullMarked;
