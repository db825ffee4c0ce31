/** Tells people what needs a look: which changes raise an alert, and the outbox from which webhooks get them. */
@NullMarked
package dev.lalian.alert;

import org.jspecify.annotations.NullMarked;
