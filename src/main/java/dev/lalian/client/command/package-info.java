/** What all commands are given. */
@NullMarked
package dev.lalian.client.command;

import org.jspecify.annotations.NullMarked;
