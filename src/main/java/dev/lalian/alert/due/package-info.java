/** Whether a table lacks a load that was due. */
@NullMarked
package dev.lalian.alert.due;

import org.jspecify.annotations.NullMarked;
