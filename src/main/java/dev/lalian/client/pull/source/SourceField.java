package dev.lalian.client.pull.source;

/**
 * A column of the source.
 *
 * @param point what is written for the decimal point of its numbers
 */
public record SourceField(String name, Kind kind, char point) {
    /** As far as values are spelt or compared differently. */
    public enum Kind {
        TEXT,
        BYTES,
        NUMBER,
        /** Of 32 bits. */
        FLOAT,
        MONEY,
        BITS,
        BOOLEAN,
        DATE,
        LOCAL_TIME,
        INSTANT,
        ARRAY,
        JSON,
        OTHER
    }

    public SourceField withPoint(char other) {
        return new SourceField(name, kind, other);
    }

    public boolean isNumber() {
        return kind == Kind.NUMBER || kind == Kind.FLOAT || kind == Kind.MONEY;
    }

    /** False for text that is no spelling of its truth values or numbers. */
    public boolean canBe(String text) {
        return switch (kind) {
            case BOOLEAN -> text.strip().matches("true|false");
            case NUMBER, BITS -> text.strip().matches("-?[\\d.,]+");
            default -> true;
        };
    }

    public boolean isTime() {
        return kind == Kind.DATE || kind == Kind.LOCAL_TIME || kind == Kind.INSTANT;
    }
}
