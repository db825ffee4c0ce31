/** A view as it is written and stored, with the names of what it reads. */
@NullMarked
package dev.lalian.warehouse.view.definition;

import org.jspecify.annotations.NullMarked;
