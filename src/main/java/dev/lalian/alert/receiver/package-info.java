/** How each kind of receiver takes a message, and how it says that it has not. */
@NullMarked
package dev.lalian.alert.receiver;

import org.jspecify.annotations.NullMarked;
