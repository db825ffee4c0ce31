package dev.lalian.access;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.data.domain.Limit;
import org.springframework.data.jdbc.repository.query.Modifying;
import org.springframework.data.jdbc.repository.query.Query;
import org.springframework.data.repository.Repository;

interface AuditEntries extends Repository<AuditEntry, Long> {
    AuditEntry save(AuditEntry entry);

    boolean existsByTableIsNotNull();

    List<AuditEntry> findByIdLessThanOrderByIdDesc(long before, Limit limit);

    List<AuditEntry> findByTableAndIdLessThanOrderByIdDesc(String table, long before, Limit limit);

    /** Without the entries of views, which name the tables beneath. */
    @Query("""
            SELECT * FROM audit
            WHERE table_name ~ :names AND table_name = coalesce(:only::text, table_name) AND action NOT LIKE '%-view' AND id < :before
            ORDER BY id DESC LIMIT :limit""")
    List<AuditEntry> ofTables(String names, @Nullable String only, long before, int limit);

    /** A table's entries are those that an earlier rename marked, and those under its name since the last drop of that name. */
    @Modifying
    @Query("""
            UPDATE audit SET table_name = :to, renamed_table_id = :tableId
            WHERE table_name = :from
              AND (renamed_table_id = :tableId
                   OR id > (SELECT coalesce(max(id), 0) FROM audit WHERE table_name = :from AND action IN ('drop', 'drop-view'))
                      AND renamed_table_id IS NULL)""")
    void renameTable(long tableId, String from, String to);
}
