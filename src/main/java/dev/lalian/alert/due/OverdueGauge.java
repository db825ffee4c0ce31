package dev.lalian.alert.due;

import dev.lalian.table.Tables;
import io.prometheus.metrics.core.metrics.GaugeWithCallback;
import io.prometheus.metrics.model.registry.PrometheusRegistry;
import org.springframework.stereotype.Component;

@Component
class OverdueGauge {
    OverdueGauge(Tables tables, Deadlines deadlines, PrometheusRegistry registry) {
        GaugeWithCallback.builder()
                .name("lalian_table_overdue")
                .help("1 if a load that was due is not active, else 0. Only for tables with a due time.")
                .labelNames("table")
                .callback(gauge -> tables.all().stream()
                        .filter(table -> table.schema().definition().due() != null)
                        .forEach(table -> gauge.call(deadlines.missedBy(table).isPresent() ? 1 : 0, table.name())))
                .register(registry);
    }
}
