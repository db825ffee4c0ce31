package dev.lalian.access;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.data.domain.Limit;
import org.springframework.stereotype.Service;

/** The trail of every change. */
@Service
public class Audit {
    private final AuditEntries entries;

    Audit(AuditEntries entries) {
        this.entries = entries;
    }

    /** Joins the surrounding transaction, so that an entry exists exactly when its change does. */
    public void record(Caller caller, String action, @Nullable String table, @Nullable String reason, String detail) {
        entries.save(new AuditEntry(0, Instant.now(), caller.name(), action, table, reason, detail));
    }

    /** Files a table's entries under its new name. Those of earlier tables of the old name stay there. */
    public void followRename(long tableId, String from, String to) {
        entries.renameTable(tableId, from, to);
    }

    public boolean mentionsAnyTable() {
        return entries.existsByTableIsNotNull();
    }

    public List<AuditEntry> newestFirst(Caller caller, @Nullable String table, long before, int limit) {
        caller.require(Role.ADMIN);
        if (table != null) {
            caller.require(Role.ADMIN, table);
        }
        if (caller.tables() != null) {
            return entries.ofTables(caller.seenNames(), table, before, limit);
        }
        return table == null
                ? entries.findByIdLessThanOrderByIdDesc(before, Limit.of(limit))
                : entries.findByTableAndIdLessThanOrderByIdDesc(table, before, Limit.of(limit));
    }
}
