package dev.lalian.query.source;

import dev.lalian.commit.PastState;
import dev.lalian.db.Sql;
import dev.lalian.query.Field;
import dev.lalian.table.Table;
import dev.lalian.table.TableRevisions;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What every source works out once, when it is made. A source that is remembered then has it ready for each query. */
public abstract class AbstractSource implements Source {
    private final String name;
    private final List<Table> tables;
    private final List<Field> key;
    private final List<Field> shown;
    private final Sql revision;
    private volatile @Nullable Source unmasked;

    protected AbstractSource(String name, List<Table> tables, List<Field> key, List<Field> shown, Sql revision) {
        this.name = name;
        this.tables = tables;
        this.key = key;
        this.shown = shown;
        this.revision = revision;
    }

    /** @param past null for the table as it is */
    AbstractSource(Table table, @Nullable PastState past, List<Field> key, List<Field> shown) {
        this(
                table.name(),
                List.of(table),
                key,
                shown,
                past == null ? TableRevisions.query(table) : revisionOf(table, past));
    }

    private static Sql revisionOf(Table table, PastState past) {
        return past.whileKept(Sql.of("SELECT :revision::bigint AS revision FROM ({today}) r")
                .bind("revision", past.revision())
                .with("today", TableRevisions.query(table)));
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public List<Table> tables() {
        return tables;
    }

    @Override
    public List<Field> key() {
        return key;
    }

    @Override
    public List<Field> shown() {
        return shown;
    }

    @Override
    public Sql revision() {
        return revision;
    }

    /** It is made once, so that what is remembered of it is found again. */
    @Override
    public Source unmasked() {
        Source known = unmasked;
        if (known == null) {
            known = hasMasks() ? withoutMasks() : this;
            unmasked = known;
        }
        return known;
    }

    protected boolean hasMasks() {
        return shown.stream().anyMatch(Field::isMasked);
    }

    protected abstract Source withoutMasks();
}
