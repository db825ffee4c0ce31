package dev.lalian.client.definitions.init;

import dev.lalian.client.definitions.draft.DraftedDefinition;
import dev.lalian.client.http.ApiClient;
import java.io.IOException;
import java.sql.SQLException;
import java.util.stream.Stream;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.io.IOCase;
import org.jspecify.annotations.Nullable;

/**
 * A table of a database or a dump.
 *
 * @param schema or MySQL's or Hive's database
 */
record SourceTable(@Nullable String schema, String name, Drafting drafting) {
    interface Drafting {
        DraftedDefinition draft(ApiClient api) throws IOException, SQLException;
    }

    String fullName() {
        return schema == null ? name : schema + "." + name;
    }

    /** With or without its schema, and whatever the case. A * is any text, and a ? any character. */
    boolean matches(String wildcards) {
        return Stream.of(name, fullName())
                .anyMatch(each -> FilenameUtils.wildcardMatch(each, wildcards, IOCase.INSENSITIVE));
    }
}
