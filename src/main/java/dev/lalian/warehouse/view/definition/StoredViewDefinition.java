package dev.lalian.warehouse.view.definition;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.lalian.warehouse.StoredDefinition;
import dev.lalian.warehouse.view.definition.ViewDefinition.BeforeFirst;
import dev.lalian.warehouse.view.definition.ViewDefinition.ViewJoin;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

@JsonInclude(JsonInclude.Include.NON_NULL)
public record StoredViewDefinition(
        @Nullable String from,
        @Nullable List<Join> joins,
        @Nullable List<@Nullable String> filter,
        @Nullable Map<String, @Nullable String> columns)
        implements StoredDefinition<ViewDefinition> {

    @JsonInclude(JsonInclude.Include.NON_NULL)
    record Join(
            @Nullable String table,
            @Nullable String as,
            @Nullable Map<String, @Nullable String> on,
            @Nullable List<@Nullable String> filter,
            @Nullable String at,
            @Nullable BeforeFirst beforeFirst) {
        static Join of(@Nullable ViewJoin checked) {
            ViewJoin join = requireNonNull(checked);
            return new Join(join.table(), join.as(), join.on(), join.filter(), join.at(), join.beforeFirst());
        }

        ViewJoin definition() {
            return new ViewJoin(table, as, on, filter, at, beforeFirst);
        }
    }

    public static StoredViewDefinition of(ViewDefinition checked) {
        List<Join> joins = checked.joins() == null
                ? null
                : checked.joins().stream().map(Join::of).toList();
        return new StoredViewDefinition(checked.from(), joins, checked.filter(), checked.columns());
    }

    @Override
    public ViewDefinition definition() {
        return new ViewDefinition(
                from,
                joins == null
                        ? null
                        : new ArrayList<>(joins.stream().map(Join::definition).toList()),
                filter,
                columns);
    }
}
