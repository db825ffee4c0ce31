package dev.lalian.access;

import java.util.List;
import java.util.Optional;
import org.springframework.data.jdbc.repository.query.Modifying;
import org.springframework.data.jdbc.repository.query.Query;
import org.springframework.data.repository.Repository;

interface StoredTokens extends Repository<StoredToken, Long> {
    StoredToken save(StoredToken token);

    Optional<StoredToken> findById(long id);

    @Query("SELECT * FROM tokens WHERE hash = :hash")
    Optional<StoredToken> findByHash(String hash);

    @Query("""
        SELECT EXISTS (
            SELECT FROM tokens WHERE role = 'ADMIN' AND unmasked AND tables IS NULL AND (expires_at IS NULL OR expires_at > now()))
        """)
    boolean hasWorkingAdmin();

    @Modifying
    @Query("LOCK TABLE tokens IN EXCLUSIVE MODE")
    void lock();

    @Modifying
    @Query("""
            UPDATE tokens SET tables = array_replace(array_remove(tables, :to::text), :from::text, :to::text)
            WHERE :from::text = ANY (tables)""")
    int renameTable(String from, String to);

    List<StoredToken> findAllByOrderById();

    void deleteById(long id);
}
