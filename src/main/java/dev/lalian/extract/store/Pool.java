package dev.lalian.extract.store;

import static dev.lalian.common.ErrorCode.EXTRACT_EXPIRED;

import com.github.luben.zstd.Zstd;
import dev.lalian.common.Refusal;
import dev.lalian.common.io.BlockStream;
import dev.lalian.db.Sql;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.function.LongFunction;
import org.springframework.jdbc.core.simple.JdbcClient;

/**
 * Bytes of stored extracts, which are only appended to, in compressed chunks. Each chunk is fetched by a statement of its own, so a reader holds no cursor and
 * its connection is free for other work in between.
 */
record Pool(JdbcClient jdbc, long id) {
    record Chunk(long firstByte, ByteBuffer content) {
        long end() {
            return firstByte + content.capacity();
        }
    }

    record Stretch(long start, long length) {}

    static Pool create(JdbcClient jdbc, long tableId, String partition, boolean shared) {
        long id = Sql.of(
                        "INSERT INTO pools (table_id, partition, shared, bytes, extracts) VALUES (:table, :partition, :shared, 0, 0) RETURNING id")
                .bind("table", tableId)
                .bind("partition", partition)
                .bind("shared", shared)
                .on(jdbc)
                .query(Long.class)
                .single();
        return new Pool(jdbc, id);
    }

    static Refusal gone() {
        return EXTRACT_EXPIRED.refusal("The load's extract is no longer kept. Take it from its source system.");
    }

    InputStream open(long start, long length) {
        return open(start, length, this::chunkWith);
    }

    static InputStream open(long start, long length, LongFunction<Chunk> chunkWith) {
        return new BlockStream(length, position -> {
            Chunk chunk = chunkWith.apply(start + position);
            ByteBuffer rest = chunk.content().duplicate().position((int) (start + position - chunk.firstByte()));
            return rest.limit((int) Math.min(rest.limit(), rest.position() + length - position));
        });
    }

    /** What lies between two positions, without the recipes of the extracts that it holds, and the line feed after each. */
    List<Stretch> stretchesOfLines(long from, long to) {
        return from == to
                ? List.of()
                : Sql.of("""
            SELECT lower(stretch), upper(stretch) - lower(stretch) FROM unnest(int8multirange(int8range(:from, :to)) - (
              SELECT coalesce(range_agg(int8range(first_byte, first_byte + recipe_bytes + 1)), '{}') FROM extracts e
              JOIN extract_parts ON extract_id = e.id WHERE e.pool_id = :pool AND recipe_bytes IS NOT NULL)) stretch""")
                        .bind("pool", id)
                        .bind("from", from)
                        .bind("to", to)
                        .on(jdbc)
                        .query((row, number) -> new Stretch(row.getLong(1), row.getLong(2)))
                        .list();
    }

    Chunk chunkWith(long position) {
        return Sql.of("""
                        SELECT first_byte, content FROM pool_chunks
                        WHERE pool_id = :pool AND first_byte <= :position ORDER BY first_byte DESC LIMIT 1""")
                .bind("pool", id)
                .bind("position", position)
                .on(jdbc)
                .query((row, number) -> new Chunk(row.getLong(1), ByteBuffer.wrap(Zstd.decompress(row.getBytes(2)))))
                .optional()
                .orElseThrow(Pool::gone);
    }

    void addChunk(long firstByte, byte[] packed) {
        Sql.of("INSERT INTO pool_chunks (pool_id, first_byte, content) VALUES (:pool, :firstByte, :content)")
                .bind("pool", id)
                .bind("firstByte", firstByte)
                .bind("content", packed)
                .update(jdbc);
    }

    void countExtract(long poolBytes) {
        Sql.of("UPDATE pools SET bytes = :bytes, extracts = extracts + 1 WHERE id = :pool")
                .bind("bytes", poolBytes)
                .bind("pool", id)
                .update(jdbc);
    }

    void deleteIfUnused() {
        // Waits for a load that is adding to the pool, so that the next statement sees its extract.
        Sql.of("SELECT FROM pools WHERE id = :pool FOR UPDATE").bind("pool", id).runOn(jdbc);
        Sql.of("DELETE FROM pools WHERE id = :pool AND NOT EXISTS (SELECT FROM extracts WHERE pool_id = :pool)")
                .bind("pool", id)
                .update(jdbc);
    }

    /** With all its extracts. */
    void delete() {
        Sql.of("DELETE FROM pools WHERE id = :pool").bind("pool", id).update(jdbc);
    }
}
