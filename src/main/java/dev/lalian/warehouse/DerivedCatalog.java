package dev.lalian.warehouse;

import static dev.lalian.common.ErrorCode.NOT_FOUND;

import dev.lalian.access.Caller;
import dev.lalian.access.Tokens;
import dev.lalian.common.MessageText;
import dev.lalian.db.Sql;
import dev.lalian.table.DefinitionRules;
import dev.lalian.table.Tables;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Repository;

/** The catalog of views, summaries and reports. Change it only within {@link Dependants#changing}. */
@Repository
public class DerivedCatalog {

    private static final Comparator<Derived> BY_KIND_AND_NAME =
            Comparator.comparing(Derived::kind).thenComparing(Derived::name);

    /** Holds off every change of a definition here, and every refresh of a summary. */
    public static final Sql LOCK_OUT_WRITERS = Sql.of("LOCK derived IN EXCLUSIVE MODE");

    private final JdbcClient jdbc;
    private final RevisionBases bases;
    private final Tokens tokens;

    DerivedCatalog(JdbcClient jdbc, RevisionBases bases, Tokens tokens) {
        this.tokens = tokens;
        this.bases = bases;
        this.jdbc = jdbc;
    }

    /** Views, then summaries, then reports, each by name. */
    public List<Derived> all() {
        return where(Sql.of("true"));
    }

    public List<Derived> visibleTo(Caller caller) {
        return all().stream().filter(each -> each.isVisibleTo(caller)).toList();
    }

    public List<Derived> all(WarehouseKind kind) {
        return where(Sql.of("d.kind = :kind").bind("kind", kind.name()));
    }

    public Optional<Derived> find(WarehouseKind kind, String name) {
        return where(named(kind, name)).stream().findFirst();
    }

    /** The condition that the row {@code d} of {@code derived} has this kind and name. */
    public static Sql named(WarehouseKind kind, String name) {
        // PostgreSQL refuses text with NUL, which no name has.
        return !DefinitionRules.isName(name)
                ? Sql.of("false")
                : Sql.of("d.kind = :kind AND d.name = :name")
                        .bind("kind", kind.name())
                        .bind("name", name);
    }

    public Derived get(WarehouseKind kind, String name) {
        return find(kind, name)
                .orElseThrow(() -> NOT_FOUND.refusal("There is no %s %s.", kind.word(), MessageText.quote(name)));
    }

    /** All that read any of these, directly or not, each after what it reads. */
    public List<Derived> above(Collection<WarehouseName> refs) {
        String[] names =
                refs.stream().map(ref -> ref.kind().name() + " " + ref.name()).toArray(String[]::new);
        return inLayers(where(Sql.of("""
                d.id IN (
                            WITH RECURSIVE above AS (
                                SELECT derived_id FROM dependencies WHERE kind || ' ' || name = ANY (:names)
                                UNION
                                SELECT e.derived_id FROM above JOIN derived x ON x.id = above.derived_id
                                JOIN dependencies e USING (kind, name))
                            SELECT derived_id FROM above)""").bind("names", names)));
    }

    private static List<Derived> inLayers(List<Derived> entries) {
        Map<WarehouseName, Derived> waiting = new HashMap<>();
        entries.forEach(entry -> waiting.put(entry.ref(), entry));
        List<Derived> ordered = new ArrayList<>();
        entries.forEach(entry -> addAfterItsReads(entry.ref(), waiting, ordered));
        return ordered;
    }

    private static void addAfterItsReads(
            WarehouseName name, Map<WarehouseName, Derived> waiting, List<Derived> ordered) {
        Derived entry = waiting.remove(name);
        if (entry != null) {
            entry.reads().forEach(read -> addAfterItsReads(read, waiting, ordered));
            ordered.add(entry);
        }
    }

    /** Those of {@link #above(Collection)} that the caller may see. */
    public List<WarehouseName> above(Caller caller, Collection<WarehouseName> refs) {
        return above(refs).stream()
                .filter(each -> each.isVisibleTo(caller))
                .map(Derived::ref)
                .toList();
    }

    /** What it reads itself, as far as the caller may see. */
    public List<WarehouseName> beneath(Caller caller, Derived derived) {
        return derived.reads().stream()
                .filter(read -> derived.showsDefinitionTo(caller)
                        || (read.kind() == WarehouseKind.TABLE
                                ? caller.sees(read.name())
                                : find(read.kind(), read.name())
                                        .filter(found -> found.isVisibleTo(caller))
                                        .isPresent()))
                .toList();
    }

    /** Whether some token reads it just by its name. */
    boolean isListed(Derived derived) {
        return tokens.anyHolder(holder -> derived.isVisibleTo(holder) && !holder.seesAll(derived.tables()));
    }

    /** Holds off, until the transaction ends, the refreshes of these and the changes of the tables' definitions beneath. */
    public void lock(List<Long> ids) {
        Sql.of("SELECT FROM derived WHERE id = ANY (:ids) ORDER BY id FOR NO KEY UPDATE")
                .bindIds("ids", ids)
                .runOn(jdbc);
    }

    /** Adds it, or gives it its next version. */
    Derived save(WarehouseKind kind, String name, String definition, Collection<WarehouseName> reads) {
        long base = find(kind, name).map(bases::past).orElseGet(() -> bases.ofNew(kind, name));
        long id = Sql.of("""
                        INSERT INTO derived AS d (kind, name, definition, version, revision_base)
                        VALUES (:kind, :name, :definition, 1, :base)
                        ON CONFLICT (kind, name) DO UPDATE
                        SET definition = excluded.definition, version = d.version + 1, revision_base = excluded.revision_base
                        RETURNING id""")
                .bind("kind", kind.name())
                .bind("name", name)
                .bind("definition", definition)
                .bind("base", base)
                .on(jdbc)
                .query(Long.class)
                .single();
        Sql.of("DELETE FROM dependencies WHERE derived_id = :id").bind("id", id).update(jdbc);
        for (WarehouseName read : new LinkedHashSet<>(reads)) {
            Sql.of("INSERT INTO dependencies VALUES (:id, :kind, :name)")
                    .bind("id", id)
                    .bind("kind", read.kind().name())
                    .bind("name", read.name())
                    .update(jdbc);
        }
        return get(kind, name);
    }

    /** Gives it its next version, which means the same as the last. Its revisions go on from those of its tables. */
    public void rewrite(Derived derived, String definition) {
        Sql.of("UPDATE derived SET definition = :definition, version = version + 1 WHERE id = :id")
                .bind("definition", definition)
                .bind("id", derived.id())
                .update(jdbc);
    }

    void redirect(Renaming renaming) {
        Sql.of("UPDATE dependencies SET name = :to WHERE kind = 'TABLE' AND name = :from AND name <> :to")
                .bind("from", renaming.from())
                .bind("to", renaming.to())
                .update(jdbc);
    }

    void delete(Derived derived) {
        bases.keepPast(derived);
        Sql.of("DELETE FROM derived WHERE id = :id").bind("id", derived.id()).update(jdbc);
    }

    /** By kind, then by name. */
    private List<Derived> where(Sql condition) {
        Sql query = Sql.of("""
                        SELECT d.*,
                               ARRAY(SELECT kind || ' ' || name FROM dependencies WHERE derived_id = d.id ORDER BY name, kind) AS reads,
                               ARRAY(WITH RECURSIVE beneath AS (
                                         SELECT kind, name FROM dependencies WHERE derived_id = d.id
                                         UNION
                                         SELECT e.kind, e.name FROM beneath JOIN derived x USING (kind, name)
                                         JOIN dependencies e ON e.derived_id = x.id)
                                     SELECT name FROM beneath WHERE kind = 'TABLE' ORDER BY name) AS tables,
                       d.name IN (SELECT name FROM ({allTables}) t) AS named_as_table
                        FROM derived d WHERE {condition}""").with("condition", condition).with("allTables", Tables.NAMES_AND_COUNTS);
        return query.on(jdbc).query(DerivedCatalog::derived).list().stream()
                .sorted(BY_KIND_AND_NAME)
                .toList();
    }

    private static Derived derived(ResultSet row, int number) throws SQLException {
        return new Derived(
                row.getLong("id"),
                WarehouseKind.valueOf(row.getString("kind")),
                row.getString("name"),
                row.getString("definition"),
                row.getInt("version"),
                row.getLong("revision_base"),
                Arrays.stream((String[]) row.getArray("reads").getArray())
                        .map(read -> read.split(" ", 2))
                        .map(read -> new WarehouseName(WarehouseKind.valueOf(read[0]), read[1]))
                        .toList(),
                List.of((String[]) row.getArray("tables").getArray()),
                row.getBoolean("named_as_table"));
    }
}
