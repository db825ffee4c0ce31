package dev.lalian.warehouse.view;

import static dev.lalian.table.DefinitionRules.invalid;
import static java.util.Objects.requireNonNullElse;

import dev.lalian.common.MessageText;
import dev.lalian.query.Field;
import dev.lalian.query.plan.NamedFields;
import dev.lalian.query.source.Source;
import dev.lalian.table.ColumnDefinition.Mask;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The tables that a view's definition has named up to some point, and the columns that it can take from them. */
final class JoinedSoFar {
    private final Source from;
    private final List<String> aliases = new ArrayList<>();
    private final List<JoinStep> steps = new ArrayList<>();

    JoinedSoFar(Source from) {
        this.from = from;
        aliases.add(from.name());
    }

    boolean hasAlias(String alias) {
        return aliases.contains(alias);
    }

    int nextJoinNumber() {
        return steps.size() + 1;
    }

    void add(String alias, JoinStep step) {
        aliases.add(alias);
        steps.add(step);
    }

    List<JoinStep> steps() {
        return List.copyOf(steps);
    }

    /** All that comes through a join which tests a masked value is hidden, since the joined table would lead back to that value. */
    Field withItsMask(ColumnOrigin origin) {
        if (origin.joinNumber() == 0) {
            return passedOn(from, origin.field());
        }
        JoinStep step = steps.get(origin.joinNumber() - 1);
        if (step.blind()) {
            return origin.field().withMask(Mask.HIDE);
        }
        return step instanceof ResolvedJoin join ? passedOn(join.source(), origin.field()) : origin.field();
    }

    static Field passedOn(Source source, Field field) {
        return source instanceof ViewSource inner ? inner.passedOn(field) : field;
    }

    /** A column of the tables read so far. */
    ColumnOrigin origin(String field, @Nullable String written) {
        String text = requireNonNullElse(written, "null");
        int dot = text.indexOf('.');
        int joinNumber = dot < 0 ? -1 : aliases.indexOf(text.substring(0, dot));
        if (joinNumber < 0) {
            throw invalid(
                    field,
                    "%s names no table that comes before it. Write table.column, with one of %s."
                            .formatted(MessageText.quote(text), String.join(", ", aliases)));
        }
        return new ColumnOrigin(joinNumber, fieldsOf(joinNumber).inDefinition(field, text.substring(dot + 1)));
    }

    private NamedFields fieldsOf(int joinNumber) {
        if (joinNumber == 0) {
            return fieldsOf(from);
        }
        return steps.get(joinNumber - 1) instanceof ResolvedJoin join ? fieldsOf(join.source()) : CalendarJoin.FIELDS;
    }

    private static NamedFields fieldsOf(Source table) {
        return new NamedFields(table.name(), Field.concat(table.shown(), Field.VERSION_ID));
    }
}
