/** Makes definitions of other databases' tables, by the service's suggestions. */
@NullMarked
package dev.lalian.client.definitions.draft;

import org.jspecify.annotations.NullMarked;
