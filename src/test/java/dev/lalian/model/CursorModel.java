package dev.lalian.model;

import java.util.List;

/** Gives loads their cursors, and knows each partition's position. It draws no random numbers. */
final class CursorModel {
    private CursorModel() {}

    /** Equal rows have equal cursors, so a retry stays one. Some loads have none. */
    private static String cursorOf(Sent load) {
        return load.lines().size() % 4 == 0
                ? ""
                : load.date() + "_" + load.batch() + "_" + load.lines().size();
    }

    /** @param counting the active loads, since a trial leaves none held by a check */
    static String parameters(Sent load, List<Sent> counting) {
        String position = counting.stream()
                .filter(other -> other.partition().equals(load.partition()))
                .max(Sent.ORDER.thenComparing(Sent::id))
                .map(CursorModel::cursorOf)
                .orElse("");
        return "&afterCursor=" + position + (cursorOf(load).isEmpty() ? "" : "&cursor=" + cursorOf(load));
    }
}
