package dev.lalian.warehouse.view;

import dev.lalian.db.Sql;
import dev.lalian.query.Field;
import dev.lalian.query.source.DaySql;
import dev.lalian.query.source.Source.Reach;
import dev.lalian.query.source.VersionSource;

/** Joins that take one version of each table: that of their own {@code at}, or else that of a given day. */
record DayJoins(ResolvedView view) {
    /** Every join of the view, to follow its first table {@code j0}. */
    Sql all(Sql day, Reach reach) {
        return Sql.join(
                "\n", view.steps().stream().map(step -> one(step, day, reach)).toList());
    }

    Sql one(JoinStep step, Sql otherwise, Reach reach) {
        if (step instanceof CalendarJoin calendar) {
            return calendar.sql(view.read(calendar.number()));
        }
        ResolvedJoin join = (ResolvedJoin) step;
        if (join.blind()) {
            return nothing(join);
        }
        Sql day = join.day(otherwise);
        return reach == Reach.FEW_KEYS ? probe(join, day) : scan(join, day);
    }

    /** On {@link DaySql#OPEN_END} itself, the closed versions need not be read. */
    static Sql versionsOn(VersionSource table, Sql day, Reach reach) {
        return day.equals(DaySql.OPEN_END) ? table.current(reach) : table.on(day, reach);
    }

    private Sql nothing(ResolvedJoin join) {
        return Sql.of("LEFT JOIN (SELECT {nulls}) {alias} ON false")
                .with(
                        "nulls",
                        Sql.list(view.used(join), field -> ColumnOrigin.nullFor(field) + " AS " + field.sqlName()))
                .with("alias", join.alias());
    }

    /** Finds the version by its key's index, for each row to its left. */
    private Sql probe(ResolvedJoin join, Sql day) {
        Sql version = ofKey(join, join.source().on(day, Reach.FEW_KEYS));
        if (join.takesFirstVersionEarly()) {
            version = Sql.of("""
                            {inForce}
                            UNION ALL
                            SELECT * FROM ({all} ORDER BY v.start_date LIMIT 1) v WHERE v.start_date > {day}""")
                    .with("inForce", version)
                    .with("all", ofKey(join, join.source().between(DaySql.FIRST_DAY, DaySql.OPEN_END, Reach.FEW_KEYS)))
                    .with("day", day);
        }
        return Sql.of("LEFT JOIN LATERAL ({version} LIMIT 1) {alias} ON {alias}._kept")
                .with("version", version)
                .with("alias", join.alias());
    }

    private Sql ofKey(ResolvedJoin join, Sql versions) {
        return Sql.of("SELECT {used}, {filter} AS _kept FROM ({versions}) v WHERE {sameKey}")
                .with("used", Field.listIn(view.used(join), "v"))
                .with("filter", join.filter())
                .with("versions", versions)
                .with("sameKey", join.sameKey("v"));
    }

    /** Reads the joined table once. It is MATERIALIZED because Citus can join a UNION ALL wrongly. */
    private Sql scan(ResolvedJoin join, Sql day) {
        boolean sameDayForAllRows = join.at() == null;
        Sql versions = sameDayForAllRows
                ? versionsOn(join.source(), day, Reach.EVERYTHING)
                : join.source().between(DaySql.FIRST_DAY, DaySql.OPEN_END, Reach.EVERYTHING);
        Sql inForce = sameDayForAllRows
                ? Sql.of("true")
                : Sql.of("{day} BETWEEN {alias}._since AND {alias}.end_date")
                        .with("day", day)
                        .with("alias", join.alias());
        return Sql.of("""
                        LEFT JOIN (
                            WITH m AS MATERIALIZED (
                                SELECT {used}, v._since FROM (SELECT v.*, {since} AS _since FROM ({versions}) v) v WHERE {filter})
                            SELECT * FROM m) {alias} ON {sameKey} AND {inForce}""")
                .with("used", Field.listIn(view.used(join), "v"))
                .with("since", firstDayTaken(join))
                .with("versions", versions)
                .with("filter", join.filter())
                .with("alias", join.alias())
                .with("sameKey", join.sameKey(join.alias()))
                .with("inForce", inForce);
    }

    private static Sql firstDayTaken(ResolvedJoin join) {
        if (!join.takesFirstVersionEarly()) {
            return Sql.of("v.start_date");
        }
        return Sql.of("""
                        CASE WHEN row_number() OVER (PARTITION BY {key} ORDER BY v.start_date) = 1
                             THEN {firstDay} ELSE v.start_date END""").with("key", Field.listIn(join.source().key(), "v")).with("firstDay", DaySql.FIRST_DAY);
    }
}
