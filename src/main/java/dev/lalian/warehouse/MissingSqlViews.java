package dev.lalian.warehouse;

import dev.lalian.common.RedactedFailure;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;

/** Makes the SQL views of the summaries and reports that an earlier release stored, in its database or in a backup. */
@Component
public class MissingSqlViews {
    private static final Logger LOG = LoggerFactory.getLogger(MissingSqlViews.class);

    private final SqlViewNames names;
    private final DerivedCatalog catalog;
    private final Dependants dependants;

    MissingSqlViews(SqlViewNames names, DerivedCatalog catalog, Dependants dependants) {
        this.names = names;
        this.catalog = catalog;
        this.dependants = dependants;
    }

    /** One that fails is left for the next call. */
    public void make() {
        for (WarehouseName lacking : names.lacking()) {
            try {
                dependants.changing(() -> {
                    catalog.find(lacking.kind(), lacking.name()).ifPresent(dependants::putSqlViews);
                    return lacking;
                });
            } catch (RuntimeException failure) {
                LOG.warn("The SQL views of the {} could not be made yet.", lacking, new RedactedFailure(failure));
            }
        }
    }
}
