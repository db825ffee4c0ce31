package dev.lalian.client.definitions;

import java.nio.file.Path;

/** A table, view, summary or report. */
public record DefinitionName(DefinitionKind kind, String name) implements Comparable<DefinitionName> {
    public static DefinitionName table(String name) {
        return new DefinitionName(DefinitionKind.TABLE, name);
    }

    public static DefinitionName view(String name) {
        return new DefinitionName(DefinitionKind.VIEW, name);
    }

    public boolean isTable() {
        return kind == DefinitionKind.TABLE;
    }

    public Path fileIn(Path directory) {
        return directory.resolve(kind.plural()).resolve(name + DefinitionFile.ENDING);
    }

    @Override
    public int compareTo(DefinitionName other) {
        return kind == other.kind ? name.compareTo(other.name) : kind.compareTo(other.kind);
    }

    @Override
    public String toString() {
        return kind.word() + " " + name;
    }
}
