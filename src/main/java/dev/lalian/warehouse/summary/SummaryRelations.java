package dev.lalian.warehouse.summary;

import dev.lalian.db.Sql;
import dev.lalian.query.Field;
import dev.lalian.query.source.StaleSource;
import dev.lalian.table.Table;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.springframework.jdbc.BadSqlGrammarException;
import org.springframework.jdbc.core.simple.JdbcClient;

/**
 * The three relations that hold a summary's rows. A fact is filed under the day of its creation or its event, and may
 * count on other days. {@link #parts} is what the facts of each filing day add to each day, so that those facts can be
 * counted again alone; its column {@code feed} is the {@link MeasureGroup#number}. {@link #days} adds the parts up, and
 * {@link #months} the days.
 */
record SummaryRelations(JdbcClient jdbc, long storageId) {
    String parts() {
        return relation("parts");
    }

    String days() {
        return relation("days");
    }

    /** A month's {@code day} is its first. */
    String months() {
        return relation("months");
    }

    void create(ResolvedSummary summary) {
        run(Sql.of("""
                        CREATE TABLE {parts} (feed integer, filed_on date, settled_on date, day date, {columns});
                        CREATE TABLE {days} (day date, {columns});
                        CREATE TABLE {months} (day date, {columns});
                        ALTER TABLE {parts} REPLICA IDENTITY FULL;
                        ALTER TABLE {days} REPLICA IDENTITY FULL;
                        ALTER TABLE {months} REPLICA IDENTITY FULL;
                        CREATE INDEX ON {parts} (filed_on);
                        CREATE INDEX ON {parts} (day);
                        CREATE INDEX ON {parts} (settled_on) WHERE settled_on IS NOT NULL;
                        CREATE INDEX ON {days} (day);
                        CREATE INDEX ON {months} (day)""").with("columns", Sql.list(summary.fields(), SummaryRelations::declaration)));
    }

    void renameTo(SummaryRelations next) {
        for (String role : List.of("parts", "days", "months")) {
            run(Sql.of("ALTER TABLE {relation} RENAME TO {name}")
                    .with("relation", relation(role))
                    .with("name", next.nameOf(role)));
        }
    }

    void drop() {
        run(Sql.of("DROP TABLE {parts}, {days}, {months}"));
    }

    /** Counts again the facts that some changes of its tables can have reached. */
    void recount(ResolvedSummary summary, Function<Table, TableChange> changes) {
        DaySet changed = DaySet.NONE;
        for (MeasureGroup group : summary.measureGroups()) {
            DaySet filingDays = group.reachedBy(changes, since -> unsettledFilingDays(group, since));
            changed = changed.and(recount(summary, group, filingDays));
        }
        if (!changed.isEmpty()) {
            addUp(summary, parts(), days(), Grain.DAY, changed);
            addUp(summary, days(), months(), Grain.MONTH, changed.wholeMonths());
        }
        if (changed.isAll()) {
            run(Sql.of("ANALYZE (SKIP_LOCKED) {parts} (feed, filed_on, settled_on, day), {days}, {months}"));
        }
    }

    /** Returns the days that the old parts or the new ones count on. */
    private DaySet recount(ResolvedSummary summary, MeasureGroup group, DaySet filingDays) {
        if (filingDays.isEmpty()) {
            return filingDays;
        }
        Sql recounted = partsOf(group, filingDays.holds("filed_on"));
        DaySet before = filingDays.isAll() ? filingDays : distinctDays("day", recounted);
        run(Sql.of("DELETE FROM {parts} WHERE {recounted}").with("recounted", recounted));
        run(Sql.of("INSERT INTO {parts} (feed, filed_on, day{groups}, {measures}, settled_on) {rows}")
                .with("groups", summary.groupsAfterCommas())
                .with(
                        "measures",
                        Sql.list(group.measures(), measure -> measure.field().sqlName()))
                .with("rows", group.parts(filingDays)));
        return filingDays.isAll() ? filingDays : before.and(distinctDays("day", recounted));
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

    private void addUp(ResolvedSummary summary, String from, String into, Grain grain, DaySet changed) {
        Sql onChangedDay = changed.holds("day");
        run(Sql.of("DELETE FROM {into} WHERE {onChangedDay}").with("into", into).with("onChangedDay", onChangedDay));
        run(Sql.of("INSERT INTO {into} {rows} ORDER BY 1")
                .with("into", into)
                .with(
                        "rows",
                        summary.rolledUp(
                                Sql.verbatim(from), grain, Sql.all(List.of(Sql.of("day IS NOT NULL"), onChangedDay)))));
    }

    private DaySet unsettledFilingDays(MeasureGroup group, LocalDate since) {
        return distinctDays(
                "filed_on", partsOf(group, Sql.of("settled_on >= :since::date").bind("since", since)));
    }

    private static Sql partsOf(MeasureGroup group, Sql condition) {
        return Sql.of("feed = {number} AND {condition}")
                .with("number", Integer.toString(group.number()))
                .with("condition", condition);
    }

    private DaySet distinctDays(String column, Sql condition) {
        Sql query = Sql.of("SELECT DISTINCT {column} FROM {parts} WHERE {condition} AND {column} IS NOT NULL")
                .with("column", column)
                .with("condition", condition);
        return DaySet.of(statement(query)
                .query((row, number) -> row.getObject(1, LocalDate.class))
                .list());
    }

    private void run(Sql sql) {
        statement(sql).update();
    }

    private JdbcClient.StatementSpec statement(Sql sql) {
        return sql.using(Map.of("parts", parts(), "days", days(), "months", months())::get)
                .on(jdbc);
    }

    private String relation(String role) {
        return "lalian_data." + nameOf(role);
    }

    private String nameOf(String role) {
        return "s" + storageId + "_" + role;
    }

    private static String declaration(Field field) {
        return field.sqlName() + " " + field.type().declaration();
    }
}
