package dev.lalian.warehouse.summary;

import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.springframework.jdbc.core.simple.JdbcClient;

/** A summary's relations, for a test that must look behind the service's back. */
final class StoredRows {
    private StoredRows() {}

    static String relation(JdbcClient jdbc, String summary, String role) {
        long storage = jdbc.sql(
                        "SELECT storage_id FROM summary_storages JOIN derived ON id = derived_id WHERE name = ?")
                .param(summary)
                .query(Long.class)
                .single();
        return "lalian_data.s" + storage + "_" + role;
    }

    /** The day and the first group of each row that a change has written, in order. The task must end with a read of the summary. */
    static Map<String, List<String>> writtenBy(JdbcClient jdbc, String summary, List<String> roles, Runnable change) {
        Function<String, List<String>> rows = role -> jdbc.sql(
                        "SELECT concat_ws('|', to_char(day, 'MM-DD'), g1) || '@' || xmin || ctid FROM %s ORDER BY day, g1"
                                .formatted(relation(jdbc, summary, role)))
                .query(String.class)
                .list();
        List<List<String>> before = roles.stream().map(rows).toList();
        change.run();
        return roles.stream()
                .collect(Collectors.toMap(
                        role -> role,
                        role -> rows.apply(role).stream()
                                .filter(row -> !before.get(roles.indexOf(role)).contains(row))
                                .map(row -> row.substring(0, row.indexOf('@')))
                                .distinct()
                                .toList()));
    }
}
