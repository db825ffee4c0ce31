package dev.lalian.client.sync;

/** A column in the user's database. Its type is spelt as that database's catalog does. */
record SqlColumn(String name, String type) {

    /** Such as {@code decimal}, whatever its digits. */
    String typeName() {
        return type.replaceFirst("\\(.*", "");
    }
}
