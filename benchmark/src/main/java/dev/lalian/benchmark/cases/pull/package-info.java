/** The command that reads a database. */
@NullMarked
package dev.lalian.benchmark.cases.pull;

import org.jspecify.annotations.NullMarked;
