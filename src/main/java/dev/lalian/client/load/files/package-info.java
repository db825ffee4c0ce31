/** Finds the files of a load, refuses what a job has left in doubt, and streams them. */
@NullMarked
package dev.lalian.client.load.files;

import org.jspecify.annotations.NullMarked;
