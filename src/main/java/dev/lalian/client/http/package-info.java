/** Calls of the API, with their retries and refusals. */
@NullMarked
package dev.lalian.client.http;

import org.jspecify.annotations.NullMarked;
