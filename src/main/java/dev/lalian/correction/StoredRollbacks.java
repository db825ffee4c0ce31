package dev.lalian.correction;

import java.util.List;
import java.util.Optional;
import org.springframework.data.jdbc.repository.query.Modifying;
import org.springframework.data.jdbc.repository.query.Query;
import org.springframework.data.repository.Repository;

interface StoredRollbacks extends Repository<StoredRollback, Long> {
    StoredRollback save(StoredRollback rollback);

    Optional<StoredRollback> findById(long id);

    /** Those that touched only tables whose names match. */
    @Query("""
            SELECT * FROM rollbacks r
            WHERE id < :before AND NOT EXISTS (SELECT FROM rollback_tables t WHERE t.rollback_id = r.id AND t.table_name !~ :names)
            ORDER BY id DESC LIMIT :limit""")
    List<StoredRollback> newestFirst(long before, String names, int limit);

    @Modifying
    @Query("UPDATE rollback_tables SET table_name = :name WHERE table_id = :tableId")
    void renameTable(long tableId, String name);
}
