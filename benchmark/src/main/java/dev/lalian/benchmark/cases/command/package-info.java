/** Commands of the jar, each timed as a process from its start to its end. */
@NullMarked
package dev.lalian.benchmark.cases.command;

import org.jspecify.annotations.NullMarked;
