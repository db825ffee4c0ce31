package dev.lalian.table;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.lalian.common.ColumnType;
import dev.lalian.table.check.CheckDefinition;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A checked definition, with its names resolved to columns.
 *
 * @param version from 1, growing with each change of the definition
 * @param columns in the definition's order, retired ones too
 * @param key empty only for events
 * @param changedAt empty if rows have no time
 */
public record TableSchema(
        int version,
        Definition definition,
        List<Column> columns,
        List<Column> key,
        List<Column> changedAt,
        @Nullable Period period) {

    private static final double DEFAULT_MAX_DELETE_PERCENT = 10;

    public record Period(Column createdAt, int days) {}

    /** The first schema of a table, from a checked definition. */
    public static TableSchema first(Definition definition) {
        int count = requireNonNull(definition.columns()).size();
        return of(1, definition, IntStream.rangeClosed(1, count).boxed().toList());
    }

    /** Resolves a checked definition, whose columns have the given ids. */
    public static TableSchema of(int version, Definition definition, List<Integer> ids) {
        Definition.Period period = definition.period();
        List<ColumnDefinition> written = requireNonNull(definition.columns());
        Map<String, Column> columns = new LinkedHashMap<>();
        for (int index = 0; index < written.size(); index++) {
            ColumnDefinition column = written.get(index);
            boolean creation = period != null && period.createdAt().equals(column.name());
            columns.put(
                    column.name(),
                    new Column(
                            ids.get(index),
                            column.name(),
                            column.type(),
                            creation ? HistoryPolicy.KEEP : requireNonNullElse(column.history(), HistoryPolicy.TRACK),
                            Boolean.TRUE.equals(column.ignoreNulls()),
                            requireNonNullElse(column.source(), column.name()),
                            column.format(),
                            column.scale(),
                            column.precision() == ColumnDefinition.Precision.TRUNCATE,
                            Boolean.TRUE.equals(column.retired())));
        }
        Function<String, Column> named = name -> requireNonNull(columns.get(name));
        return new TableSchema(
                version,
                definition,
                List.copyOf(columns.values()),
                requireNonNullElse(definition.key(), List.<String>of()).stream()
                        .map(named)
                        .toList(),
                requireNonNullElse(definition.changedAt(), List.<String>of()).stream()
                        .map(named)
                        .toList(),
                period == null ? null : new Period(named.apply(period.createdAt()), period.days()));
    }

    public Optional<Column> column(String name) {
        return columns.stream().filter(column -> column.name().equals(name)).findFirst();
    }

    public Optional<Column> column(int id) {
        return columns.stream().filter(column -> column.id() == id).findFirst();
    }

    public ColumnDefinition.@Nullable Mask maskOf(Column column) {
        return requireNonNull(definition.columns()).stream()
                .filter(written -> written.mask() != null && written.name().equals(column.name()))
                .findFirst()
                .map(ColumnDefinition::mask)
                .orElse(null);
    }

    TableSchema withoutMasks() {
        return redefined(definition.withColumns(changedColumns((column, written) -> written.withoutMask())));
    }

    public List<Column> indexedColumns() {
        List<ColumnDefinition> written = requireNonNull(definition.columns());
        return IntStream.range(0, written.size())
                .filter(index -> Boolean.TRUE.equals(written.get(index).indexed()))
                .mapToObj(columns::get)
                .toList();
    }

    public List<CheckDefinition> checks() {
        return requireNonNullElse(definition.checks(), List.of());
    }

    /** The columns of each check that says {@code unique}. */
    public List<List<Column>> uniqueColumns() {
        return checks().stream()
                .filter(check -> Boolean.TRUE.equals(check.unique()))
                .map(check -> check.namedColumns().stream()
                        .map(name -> column(name).orElseThrow())
                        .toList())
                .toList();
    }

    /** The columns for which a load that covers a {@link Partition} gives values. */
    public List<Column> partitionColumns() {
        return requireNonNullElse(definition.partitionBy(), List.<String>of()).stream()
                .map(name -> column(name).orElseThrow())
                .toList();
    }

    /** The columns outside the key. */
    public List<Column> attributes() {
        return columns.stream().filter(column -> !key.contains(column)).toList();
    }

    public List<Column> attributes(HistoryPolicy policy) {
        return attributes().stream().filter(column -> column.policy() == policy).toList();
    }

    /** Whether a date or timestamp column is an instant in a later schema. */
    public boolean hasLocalTimesOfInstantsIn(TableSchema later) {
        return later.columns().stream().anyMatch(this::holdsLocalTimesOf);
    }

    /** This schema, in which those columns are instants. */
    public TableSchema withInstantsOf(TableSchema later) {
        Definition changed = definition.readAs(
                changedColumns((column, written) -> later.column(column.id())
                                .filter(this::holdsLocalTimesOf)
                                .isPresent()
                        ? written.withType(ColumnType.INSTANT)
                        : written),
                definition.deleteWhen(),
                definition.duplicates(),
                definition.timeZone() == null ? later.definition().timeZone() : definition.timeZone());
        return redefined(changed);
    }

    private List<ColumnDefinition> changedColumns(BiFunction<Column, ColumnDefinition, ColumnDefinition> change) {
        List<ColumnDefinition> written = requireNonNull(definition.columns());
        return IntStream.range(0, columns.size())
                .mapToObj(index -> change.apply(columns.get(index), written.get(index)))
                .toList();
    }

    /** Whether a column of a later schema is an instant that this one has as a date or timestamp. */
    public boolean holdsLocalTimesOf(Column later) {
        return later.type() == ColumnType.INSTANT
                && column(later.id())
                        .filter(own -> own.type().isTime() && own.type() != ColumnType.INSTANT)
                        .isPresent();
    }

    /** This schema, which also reads those columns of a later one that it lacks or has retired. It serves only to look at cells. */
    public TableSchema alsoReading(TableSchema later, Set<Integer> ids) {
        List<Column> read = new ArrayList<>(columns);
        later.columns().stream()
                .filter(column ->
                        ids.contains(column.id()) && column(column.id()).isEmpty())
                .forEach(read::add);
        read.replaceAll(column -> ids.contains(column.id()) ? column.unretired() : column);
        return new TableSchema(version, definition, List.copyOf(read), key, changedAt, period);
    }

    /** Whether it has the column, and has not retired it. */
    public boolean reads(int id) {
        return column(id).filter(column -> !column.retired()).isPresent();
    }

    /** This schema, in which these columns are retired. */
    public TableSchema retiring(Set<Integer> ids) {
        return ids.isEmpty()
                ? this
                : redefined(definition.withColumns(changedColumns(
                        (column, written) -> ids.contains(column.id()) ? written.asRetired() : written)));
    }

    public TableSchema lettingLastDuplicateWin() {
        return redefined(definition.readAs(
                requireNonNull(definition.columns()),
                definition.deleteWhen(),
                Definition.Duplicates.LAST,
                definition.timeZone()));
    }

    private TableSchema redefined(Definition changed) {
        return of(version, changed, columns.stream().map(Column::id).toList());
    }

    /** This schema, with those of some later columns that it lacks, as retired ones. It serves only to read and apply rows. */
    public TableSchema alsoUnread(List<Column> later) {
        Stream<Column> more =
                later.stream().filter(column -> column(column.id()).isEmpty()).map(Column::asRetired);
        return new TableSchema(
                version, definition, Stream.concat(columns.stream(), more).toList(), key, changedAt, period);
    }

    /** This schema, as if it had no {@code changedAt}. It serves only to read and apply rows. */
    public TableSchema withoutRowTimes() {
        return new TableSchema(version, definition, columns, key, List.of(), period);
    }

    /** Those of its columns that have another type than text, and are text in a later schema. */
    public List<Column> becomingTextIn(TableSchema later) {
        return columns.stream()
                .filter(own -> own.type() != ColumnType.TEXT
                        && later.column(own.id())
                                .filter(column -> column.type() == ColumnType.TEXT)
                                .isPresent())
                .toList();
    }

    /** Whether a column says which key or partition a row belongs to. */
    public boolean places(Column column) {
        return key.contains(column) || partitionColumns().contains(column);
    }

    public Definition.NewFields newFields() {
        return requireNonNullElse(definition.newFields(), Definition.NewFields.IGNORE);
    }

    /** The column by whose day rows are filed: an event's time, or a periodic fact's creation. */
    public Optional<Column> filingColumn() {
        return eventTimeColumn().or(() -> Optional.ofNullable(period).map(Period::createdAt));
    }

    /** Present exactly for a table of events. */
    public Optional<Column> eventTimeColumn() {
        return Optional.ofNullable(definition.eventTime()).flatMap(this::column);
    }

    /** Only for the one class in a package that picks an implementation by it. */
    public Definition.Kind kind() {
        return requireNonNullElse(definition.kind(), Definition.Kind.DIMENSION);
    }

    /** The columns by which a header is known: the key, or the time of events that have none. */
    public List<Column> headerColumns() {
        return key.isEmpty() ? eventTimeColumn().stream().toList() : key;
    }

    /** Whether every extract must have the column. */
    public boolean requires(Column column) {
        return key.contains(column) || eventTimeColumn().filter(column::equals).isPresent();
    }

    /** For showing to someone who sees only some tables: its checks name no other. */
    public TableSchema namingOnly(Predicate<String> seen) {
        return redefined(definition.changingChecks(check -> check.namingOnly(seen)));
    }

    public boolean hasMasks() {
        return requireNonNull(definition.columns()).stream().anyMatch(column -> column.mask() != null);
    }

    /** Whether each column that both have is masked alike, or in neither. */
    public boolean keepsMasksOf(TableSchema earlier) {
        return columns().stream()
                .allMatch(column ->
                        earlier.column(column.id()).stream().allMatch(old -> earlier.maskOf(old) == maskOf(column)));
    }

    public boolean isMasked(Column column) {
        return maskOf(column) != null;
    }

    public boolean rowsHaveTime() {
        return !changedAt.isEmpty();
    }

    public boolean lastDuplicateWins() {
        return definition.duplicates() == Definition.Duplicates.LAST;
    }

    public @Nullable ZoneId timeZone() {
        return definition.timeZone() == null ? null : ZoneId.of(definition.timeZone());
    }

    public TableZone zone() {
        return TableZone.of(timeZone());
    }

    public double maxDeletePercent() {
        return definition.maxDeletePercent() == null ? DEFAULT_MAX_DELETE_PERCENT : definition.maxDeletePercent();
    }

    /** Whether equal keys can be written differently, as 1.0 and 1.00 are. */
    public boolean keyHasSpellings() {
        return key().stream().anyMatch(column -> column.type() == ColumnType.DECIMAL);
    }
}
