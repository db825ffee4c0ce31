package dev.lalian.query.plan;

import static dev.lalian.common.ErrorCode.INVALID_REQUEST;

import dev.lalian.common.ApiEnum;
import dev.lalian.common.ColumnType;
import dev.lalian.common.MessageText;
import dev.lalian.common.Refusal;
import dev.lalian.db.Sql;
import dev.lalian.history.storage.ColumnIndexes;
import dev.lalian.query.Field;
import dev.lalian.query.Selection;
import dev.lalian.query.source.Source;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** One condition on a row, which users write as {@code column:op:value}. */
public record Filter(Field field, Operator operator, List<Object> values) {
    enum Operator implements ApiEnum {
        EQ,
        NE,
        LT,
        LE,
        GT,
        GE,
        PREFIX,
        IN,
        NULL,
        NOTNULL
    }

    /** The selection's key and filters. */
    static List<Filter> all(Source source, Selection selection) {
        return all(source, NamedFields.of(source), selection);
    }

    /** The same, where the filters may name these fields. */
    public static List<Filter> all(Source source, NamedFields fields, Selection selection) {
        List<Object> key =
                selection.key().isEmpty() ? List.of() : QueryValues.readKey("key", source.key(), selection.key());
        return Stream.concat(
                        IntStream.range(0, key.size())
                                .mapToObj(index ->
                                        new Filter(source.key().get(index), Operator.EQ, List.of(key.get(index)))),
                        selection.filters().stream().map(text -> asked(fields, text, selection.wholeDays())))
                .toList();
    }

    /** The same condition on another field of the same type. */
    public Filter on(Field other) {
        return new Filter(other, operator, values);
    }

    /** Whether only one value of a field meets it. */
    public boolean fixes(Field other) {
        return operator == Operator.EQ && field.equals(other) && !hasWholeDays();
    }

    /** Whether it depends on the order of values. */
    public boolean ranks() {
        return Set.of(Operator.LT, Operator.LE, Operator.GT, Operator.GE).contains(operator);
    }

    /** The condition that a row meets them all. */
    public static Sql sql(List<Filter> filters, String alias) {
        return Sql.all(filters.stream().map(filter -> filter.sql(alias)).toList());
    }

    /** A condition that follows from this one, and that an index on the field can serve. Empty if it would find most rows. */
    Optional<Sql> throughIndex(String alias) {
        if (hasWholeDays()) {
            return operator == Operator.NE ? Optional.empty() : Optional.of(sql(alias));
        }
        Sql entry = ColumnIndexes.entryFor(Sql.verbatim(field.in(alias)), field.type());
        Sql sought = Sql.join(
                ", ",
                values.stream()
                        .map(value -> ColumnIndexes.entryFor(Sql.value(field.type(), value), field.type()))
                        .toList());
        Optional<Sql> condition = Optional.ofNullable(
                switch (operator) {
                    case EQ, IN -> Sql.of("{entry} IN ({sought})").with("sought", sought);
                    case LT, LE -> Sql.of("{entry} <= {sought}").with("sought", sought);
                    case GT, GE -> Sql.of("{entry} >= {sought}").with("sought", sought);
                    case PREFIX -> Sql.of("starts_with({entry}, {sought})").with("sought", sought);
                    case NULL -> Sql.of("{entry} IS NULL");
                    case NE, NOTNULL -> null;
                });
        return condition.map(sql -> sql.with("entry", entry));
    }

    private boolean hasWholeDays() {
        return values.stream().anyMatch(WholeDay.class::isInstance);
    }

    private Sql sql(String alias) {
        if (hasWholeDays()) {
            Sql within = WholeDay.holdsAny(values, field, alias);
            return operator == Operator.NE ? Sql.of("{within} IS NOT TRUE").with("within", within) : within;
        }
        Sql condition = switch (operator) {
            case EQ -> withValue("{column} = {value}");
            case NE -> withValue("{column} IS DISTINCT FROM {value}");
            case LT -> withValue("{column} < {value}");
            case LE -> withValue("{column} <= {value}");
            case GT -> withValue("{column} > {value}");
            case GE -> withValue("{column} >= {value}");
            case PREFIX -> withValue("starts_with({column}, {value})");
            case IN -> Sql.of("{column} = ANY ({values})").with("values", Sql.array(field.type(), values));
            case NULL -> Sql.of("{column} IS NULL");
            case NOTNULL -> Sql.of("{column} IS NOT NULL");
        };
        // A version id is a uuid in SQL and text to callers.
        return condition.with(
                "column", field.equals(Field.VERSION_ID) ? field.textIn(alias) + " COLLATE \"C\"" : field.in(alias));
    }

    private Sql withValue(String template) {
        return Sql.of(template).with("value", Sql.value(field.type(), values.get(0)));
    }

    /** A filter of a query, which may not be on a masked field. */
    static Filter asked(NamedFields fields, String text, boolean wholeDays) {
        fields.find(text.split(":", 2)[0]).ifPresent(Field::requireUnmasked);
        return parse(fields, text, wholeDays);
    }

    static Filter parse(NamedFields fields, String text, boolean wholeDays) {
        String parameter = "filter " + MessageText.quote(text);
        String[] parts = text.split(":", 3);
        if (parts.length < 2) {
            throw refusal(parameter, "it has no operator. Write column:op:value, such as area_id:eq:0003");
        }
        Field field = fields.inQuery(parameter, parts[0]);
        Operator operator = operator(parameter, parts[1]);
        if (operator == Operator.NULL || operator == Operator.NOTNULL) {
            if (parts.length == 3 && !parts[2].isEmpty()) {
                throw refusal(parameter, "this operator takes no value. End the filter with " + operator.word());
            }
            return new Filter(field, operator, List.of());
        }
        if (parts.length < 3) {
            throw refusal(parameter, "it has no value. Write column:op:value, or column:null to find nulls");
        }
        if (field.type() == ColumnType.JSON && operator != Operator.EQ && operator != Operator.NE) {
            throw refusal(parameter, "a json column is compared whole. Use eq, ne, null or notnull");
        }
        if (operator == Operator.PREFIX && field.type() != ColumnType.TEXT) {
            throw refusal(parameter, "prefix is for text, which this column is not. Use ge and lt for a range");
        }
        Stream<String> texts = operator == Operator.IN ? Arrays.stream(parts[2].split(",", -1)) : Stream.of(parts[2]);
        return new Filter(
                field,
                operator,
                texts.map(value -> (wholeDays ? WholeDay.read(field, value) : Optional.<WholeDay>empty())
                                .map(day -> day.comparedBy(operator))
                                .orElseGet(() -> QueryValues.read(parameter, field, value)))
                        .toList());
    }

    private static Operator operator(String parameter, String word) {
        List<Operator> operators = List.of(Operator.values());
        return operators.stream()
                .filter(operator -> operator.word().equals(word))
                .findFirst()
                .orElseThrow(() -> refusal(
                        parameter,
                        MessageText.quote(word) + " is not an operator. Use one of "
                                + Sql.list(operators, Operator::word)));
    }

    private static Refusal refusal(String parameter, String causeAndRemedy) {
        return INVALID_REQUEST.refusal("%s: %s.", parameter, causeAndRemedy);
    }
}
