/** Finds what the SQL of other databases says about their tables, for suggestions and for the command line. */
@NullMarked
package dev.lalian.common.ddl;

import org.jspecify.annotations.NullMarked;
