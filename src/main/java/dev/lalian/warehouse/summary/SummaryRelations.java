package dev.lalian.warehouse.summary;

import static java.util.stream.Collectors.joining;

import dev.lalian.db.Sql;
import dev.lalian.query.Field;
import dev.lalian.query.source.StaleSource;
import dev.lalian.warehouse.summary.measure.DayColumn;
import dev.lalian.warehouse.summary.measure.Formulas;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.springframework.jdbc.BadSqlGrammarException;
import org.springframework.jdbc.core.simple.JdbcClient;

/**
 * The relations that hold a summary's rows. A fact is filed under the day of its creation or its event, and may count on other
 * days. {@code parts} is what the facts of each filing day add to each day, so that those facts can be counted again alone; its column
 * {@code feed} is the {@link MeasureGroup#number}. {@link #days} adds up the parts and the {@link #sightings}, and {@link #months} the days.
 * {@code changes} is the scratch space of a refresh. Each role is a hole in the statements that run here.
 */
public record SummaryRelations(JdbcClient jdbc, long storageId) {
    /** In the order in which statements lock them. Only a summary that needs sightings or steps has those. */
    private static final List<String> ROLES = List.of("parts", "days", "months", "sightings", "steps", "changes");

    public String days() {
        return relation("days");
    }

    /** A month's {@code day} is its first. */
    public String months() {
        return relation("months");
    }

    /** Those of every {@link DistinctCount}. */
    public String sightings() {
        return relation("sightings");
    }

    /** Those of every {@link LiveCount}. */
    public String steps() {
        return relation("steps");
    }

    public String changes() {
        return relation("changes");
    }

    /** The relations that answers read. */
    List<String> readOf(ResolvedSummary summary) {
        List<String> read = new ArrayList<>(List.of(days(), months()));
        if (!summary.formulas().distinctCounts().isEmpty()) {
            read.add(sightings());
        }
        if (!summary.formulas().liveCounts().isEmpty()) {
            read.add(steps());
        }
        return read;
    }

    void create(ResolvedSummary summary) {
        Formulas formulas = summary.formulas();
        run(Sql.of("""
                        CREATE TABLE {parts} (feed integer, filed_on date, settled_on date, day date{groups}{tallies}, facts bigint);
                        CREATE TABLE {days} (day date{groups}{columns});
                        CREATE TABLE {months} (day date{groups}{columns});
                        CREATE UNLOGGED TABLE {changes} (LIKE {parts}, measure integer, digest uuid, chain uuid{liveCounts});
                        ALTER TABLE {parts} REPLICA IDENTITY FULL;
                        ALTER TABLE {days} REPLICA IDENTITY FULL;
                        ALTER TABLE {months} REPLICA IDENTITY FULL;
                        CREATE INDEX ON {parts} (filed_on);
                        CREATE INDEX ON {parts} (day);
                        CREATE INDEX ON {parts} (settled_on) WHERE settled_on IS NOT NULL;
                        CREATE INDEX ON {days} (day);
                        CREATE INDEX ON {months} (day)""")
                .with("groups", declarations(summary.groups().stream()))
                .with("tallies", declarations(formulas.tallyColumns()))
                .with("columns", declarations(formulas.columns()))
                .with("liveCounts", declarations(formulas.liveColumns())));
        if (!formulas.distinctCounts().isEmpty()) {
            run(Sql.of("""
                            CREATE TABLE {sightings} (facts bigint, measure integer, filed_on date, day date, previous date, digest uuid, chain uuid{groups});
                            ALTER TABLE {sightings} REPLICA IDENTITY FULL;
                            CREATE INDEX ON {sightings} (filed_on);
                            CREATE INDEX ON {sightings} (day);
                            CREATE INDEX ON {sightings} (measure) WHERE facts = 0""").with("groups", declarations(summary.groups().stream())));
        }
        if (!formulas.liveCounts().isEmpty()) {
            run(Sql.of("""
                            CREATE TABLE {steps} (feed integer, day date{groups}{liveCounts});
                            ALTER TABLE {steps} REPLICA IDENTITY FULL;
                            CREATE INDEX ON {steps} (day)""")
                    .with("groups", declarations(summary.groups().stream()))
                    .with("liveCounts", declarations(formulas.liveColumns())));
        }
    }

    /** Makes the index that orders each chain of sightings, unless it is there. That is far faster after the first count than during it. */
    public void provideChainIndex() {
        if (statement(Sql.of(
                                "SELECT NOT EXISTS (SELECT FROM pg_index WHERE indrelid = :sightings::regclass AND indisunique)")
                        .bind("sightings", sightings()))
                .query(Boolean.class)
                .single()) {
            run(Sql.of("CREATE UNIQUE INDEX ON {sightings} (chain, day, filed_on)"));
        }
    }

    void renameTo(SummaryRelations next) {
        for (String role : ROLES) {
            run(Sql.of("ALTER TABLE IF EXISTS {relation} RENAME TO {name}")
                    .with("relation", relation(role))
                    .with("name", next.nameOf(role)));
        }
    }

    void drop() {
        run(Sql.of("DROP TABLE IF EXISTS {relations}").with("relations", Sql.list(ROLES, this::relation)));
    }

    /** Works out SQL for a day, which may read these relations or the facts. */
    Optional<LocalDate> day(Sql day) {
        try {
            return statement(Sql.of("SELECT {day}").with("day", day))
                    .query((row, number) -> Optional.ofNullable(row.getObject(1, LocalDate.class)))
                    .single();
        } catch (BadSqlGrammarException dropped) {
            throw new StaleSource(dropped.getSQLException());
        }
    }

    /** The days in the one column of a query, without null. */
    public DaySet daysOf(Sql query) {
        return DaySet.of(statement(Sql.of("SELECT DISTINCT day FROM ({query}) q (day) WHERE day IS NOT NULL")
                        .with("query", query))
                .query((row, number) -> row.getObject(1, LocalDate.class))
                .list());
    }

    /** Returns how many rows it changed. */
    public int run(Sql sql) {
        return statement(sql).update();
    }

    public JdbcClient.StatementSpec statement(Sql sql) {
        return sql.using(role -> ROLES.contains(role) ? relation(role) : null).on(jdbc);
    }

    private String relation(String role) {
        return "lalian_data." + nameOf(role);
    }

    private String nameOf(String role) {
        return "s" + storageId + "_" + role;
    }

    private static String declarations(List<DayColumn> columns) {
        return declarations(columns.stream().map(DayColumn::field));
    }

    private static String declarations(Stream<Field> fields) {
        return fields.map(field -> ", " + field.sqlName() + " " + field.type().declaration())
                .collect(joining());
    }
}
