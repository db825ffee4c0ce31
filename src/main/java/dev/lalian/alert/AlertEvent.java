package dev.lalian.alert;

import dev.lalian.common.ApiEnum;

/** What an alert is about. */
enum AlertEvent implements ApiEnum {
    OVERDUE(Alert.OverdueLoad.class),
    REFUSED(Alert.RefusedLoad.class),
    HELD(Alert.FailedChecks.class),
    WARNED(Alert.FailedChecks.class),
    NEW_FIELD(Alert.NewFields.class),
    CORRECTION(Alert.Corrected.class);

    private final Class<? extends Alert> facts;

    AlertEvent(Class<? extends Alert> facts) {
        this.facts = facts;
    }

    Class<? extends Alert> facts() {
        return facts;
    }
}
