package dev.lalian.warehouse;

import dev.lalian.common.ApiEnum;

/** Each kind reads only from earlier ones, but a view may read other views that do not lead back to it. */
public enum WarehouseKind implements ApiEnum {
    TABLE,
    VIEW,
    SUMMARY,
    REPORT;

    /** As in the paths of the API. */
    public String plural() {
        return this == SUMMARY ? "summaries" : word() + "s";
    }
}
