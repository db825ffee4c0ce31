package dev.lalian.warehouse.view;

import dev.lalian.common.ColumnType;
import dev.lalian.db.Sql;
import dev.lalian.history.storage.ColumnIndexes;
import dev.lalian.query.Field;
import dev.lalian.query.plan.Filter;
import dev.lalian.query.source.DaySql;
import dev.lalian.query.source.KeyChanges;
import dev.lalian.query.source.Source.Reach;
import dev.lalian.query.source.VersionSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The keys of a view that changes of its tables can have reached. It follows the joins backwards, from the keys that differ to the rows that
 * name them. Today's rows are enough for that, since one that named another key before has changed itself.
 */
record ReachedKeys(ResolvedView view, KeyChanges changes, boolean everyVersion) {
    Optional<Sql> ofView() {
        VersionSource first = (VersionSource) view.from();
        boolean readsStart = view.read(0).anyMatch(List.of(Field.START_DATE, Field.VERSION_ID)::contains);
        return withThoseNamingOthers(0, first, everyVersion, first.keysReachedBy(changes, everyVersion || readsStart))
                .map(keys -> Sql.of("SELECT * FROM ({keys}) k ({names})")
                        .with("keys", keys)
                        .with("names", Sql.list(view.key(), Field::sqlName)));
    }

    private Optional<Sql> of(ResolvedJoin join) {
        VersionSource source = join.source();
        List<Field> read = Stream.concat(
                        view.read(join.number()), join.filters().stream().map(Filter::field))
                .toList();
        Optional<Sql> own = source.keysReachedBy(changes, true).map(keys -> changes.differingIn(source, keys, read));
        return withThoseNamingOthers(join.number(), source, everyVersion || join.at() != null, own);
    }

    /** Some keys of one of the view's tables, and those whose rows name a reached key of a table further right. */
    private Optional<Sql> withThoseNamingOthers(
            int number, VersionSource source, boolean inAnyVersion, Optional<Sql> own) {
        Sql rows = inAnyVersion
                ? source.between(DaySql.FIRST_DAY, DaySql.OPEN_END, Reach.EVERYTHING)
                : source.current(Reach.EVERYTHING);
        Stream<Sql> naming = view.joins().stream()
                .filter(join -> leftOf(join) == number)
                .flatMap(join -> of(join).stream()
                        .map(keys -> Sql.of("SELECT DISTINCT {key} FROM ({rows}) {alias} WHERE {names}")
                                .with("key", Field.listIn(source.key(), ColumnOrigin.alias(number)))
                                .with("rows", rows)
                                .with("alias", ColumnOrigin.alias(number))
                                .with("names", namesOneOf(join, keys))));
        List<Sql> all = Stream.concat(own.stream(), naming)
                .map(keys -> Sql.of("({keys})").with("keys", keys))
                .toList();
        return all.isEmpty() ? Optional.empty() : Optional.of(Sql.join(" UNION ", all));
    }

    /** The number of the first stored table that gives the join a part of its key, or else that of the view's first. */
    private int leftOf(ResolvedJoin join) {
        return join.on().stream()
                .map(ColumnOrigin::joinNumber)
                .filter(number -> number == 0 || view.joins().stream().anyMatch(other -> other.number() == number))
                .findFirst()
                .orElse(0);
    }

    /**
     * The condition that a row to the left agrees with one of some keys, in the parts that it gives. The keys pass through arrays, which
     * the planner takes for a few rows: if it expected one, it might scan the left table once for each.
     */
    private Sql namesOneOf(ResolvedJoin join, Sql keys) {
        List<Field> key = join.source().key();
        List<Sql> conditions = new ArrayList<>();
        for (int index = 0; index < key.size(); index++) {
            ColumnOrigin left = join.on().get(index);
            if (left.joinNumber() == leftOf(join)) {
                List<Sql> sides = List.of(Sql.verbatim(key.get(index).in("k")), Sql.verbatim(join.sought(index)));
                ColumnType type = left.field().type();
                conditions.add(Sql.join(" = ", sides));
                if (type.isText()) {
                    conditions.add(Sql.join(
                            " = ",
                            sides.stream()
                                    .map(side -> ColumnIndexes.entryFor(side, type))
                                    .toList()));
                }
            }
        }
        return Sql.of(
                        "EXISTS (SELECT FROM (SELECT u.* FROM (SELECT {arrays} FROM ({keys}) k) a, unnest({key}) u ({key}) OFFSET 0) k WHERE {agrees})")
                .with("arrays", Sql.list(key, field -> "array_agg(%1$s) AS %1$s".formatted(field.sqlName())))
                .with("keys", keys)
                .with("key", Sql.list(key, Field::sqlName))
                .with("agrees", Sql.all(conditions));
    }
}
