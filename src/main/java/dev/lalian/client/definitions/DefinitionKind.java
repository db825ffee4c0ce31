package dev.lalian.client.definitions;

import dev.lalian.common.ApiEnum;

/** What a definition is of. Each kind reads only earlier ones and its own. */
public enum DefinitionKind implements ApiEnum {
    TABLE("tables"),
    VIEW("views"),
    SUMMARY("summaries"),
    REPORT("reports");

    private final String plural;

    DefinitionKind(String plural) {
        this.plural = plural;
    }

    /** Its folder, and its path in the API. */
    public String plural() {
        return plural;
    }
}
