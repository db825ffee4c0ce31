package dev.lalian.warehouse;

import dev.lalian.access.Caller;
import dev.lalian.access.Role;
import java.util.List;

/**
 * A view, summary or report as the catalog had it at one moment.
 *
 * @param definition the JSON of a {@link StoredDefinition}
 * @param version from 1, growing with each change of the definition
 * @param revisionBase what its revisions count from: past all that its name had under earlier definitions
 * @param reads what it names itself
 * @param tables every table beneath it, however deep, in order of name
 * @param namedAsTable whether a table has its name, which in a token then stands for that table alone
 */
public record Derived(
        long id,
        WarehouseKind kind,
        String name,
        String definition,
        int version,
        long revisionBase,
        List<WarehouseName> reads,
        List<String> tables,
        boolean namedAsTable) {
    public WarehouseName ref() {
        return new WarehouseName(kind, name);
    }

    /** Whether the caller may read it: by its name, or by having every table beneath it. */
    public boolean isVisibleTo(Caller caller) {
        return caller.seesAll(tables) || (!namedAsTable && caller.sees(name));
    }

    /** Its definition names what it reads. */
    public boolean showsDefinitionTo(Caller caller) {
        return caller.seesAll(tables);
    }

    public List<String> tablesSeenBy(Caller caller) {
        return tables.stream().filter(caller::sees).toList();
    }

    public void requireTables(Caller caller, Role role) {
        caller.requireTablesBeneath(role, name, tables);
    }
}
