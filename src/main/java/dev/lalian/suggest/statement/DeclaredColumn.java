package dev.lalian.suggest.statement;

import dev.lalian.common.ddl.SqlToken;
import dev.lalian.common.ddl.TokenCursor;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A column as its statement declares it.
 *
 * @param type in lower case and without its sizes; {@code array} for an array of any type
 * @param sizes the numbers in the type's bracket
 */
public record DeclaredColumn(
        String name,
        String type,
        List<Integer> sizes,
        Set<Trait> traits,
        @Nullable String comment) {
    public enum Trait {
        UNSIGNED,
        ZEROFILL,
        WITH_ZONE,
        NOT_NULL,
        PRIMARY_KEY,
        UNIQUE,
        INVISIBLE
    }

    /** After these, a word that could be a type is none. */
    private static final String[] BEFORE_NO_TYPE = {
        "character",
        "char",
        "set",
        "charset",
        "collate",
        "with",
        "without",
        "local",
        "at",
        "to",
        "default",
        "delete",
        "update",
        "references",
        "constraint"
    };

    private static final String[] COMMON_TYPES = {
        "int",
        "integer",
        "bigint",
        "smallint",
        "tinyint",
        "decimal",
        "numeric",
        "double",
        "float",
        "varchar",
        "char",
        "text",
        "string",
        "boolean",
        "date",
        "datetime",
        "timestamp",
        "json"
    };

    public boolean has(Trait trait) {
        return traits.contains(trait);
    }

    DeclaredColumn withComment(@Nullable String other) {
        return new DeclaredColumn(name, type, sizes, traits, other);
    }

    /** Defaults, checks and expressions are passed over: each database has its own, and none changes a definition. */
    static DeclaredColumn read(TokenCursor tokens) {
        String name = tokens.name();
        while (tokens.accept(".")) {
            name = tokens.name();
        }
        String type = readType(tokens);
        List<Integer> sizes = tokens.peek().is("(") ? sizes(tokens.bracket()) : List.of();
        Set<Trait> traits = EnumSet.noneOf(Trait.class);
        // Later, these words would belong to the cast of a default.
        if (tokens.accept("with", "time", "zone") || tokens.accept("with", "local", "time", "zone")) {
            traits.add(Trait.WITH_ZONE);
        }
        String comment = null;
        skipElementTypes(tokens);
        while (!tokens.isAtEnd()) {
            Trait trait = readTrait(tokens);
            if (trait != null) {
                traits.add(trait);
            } else if (tokens.accept("comment")) {
                comment = tokens.text();
            } else if (tokens.accept("check", "(", "json_valid", "(")) {
                // MariaDB's JSON is a longtext with this check.
                type = type.equals("longtext") ? "json" : type;
            } else if (tokens.peek().is("default", "as")) {
                tokens.next();
                skipValue(tokens);
            } else if (tokens.peek().is("[", "array")) {
                type = "array";
                tokens.skip();
            } else if (isAtAnotherColumn(tokens)) {
                throw CreateTable.malformed(tokens.peek());
            } else {
                tokens.skip();
            }
        }
        return new DeclaredColumn(name, type, sizes, traits, comment);
    }

    private static String readType(TokenCursor tokens) {
        tokens.accept("national");
        List<String> parts = tokens.qualifiedName();
        String type = parts.isEmpty() ? "" : parts.get(parts.size() - 1).toLowerCase(Locale.ROOT);
        return tokens.peek().is("varying", "precision")
                ? type + " " + tokens.next().text().toLowerCase(Locale.ROOT)
                : type;
    }

    private static List<Integer> sizes(List<TokenCursor> arguments) {
        return arguments.stream()
                .map(TokenCursor::peek)
                .filter(size -> size.kind() == SqlToken.Kind.WORD && size.text().matches("\\d{1,9}"))
                .map(size -> Integer.valueOf(size.text()))
                .toList();
    }

    /** Those of Hive's {@code map<string,int>}. */
    private static void skipElementTypes(TokenCursor tokens) {
        for (int depth = tokens.accept("<") ? 1 : 0; depth > 0; ) {
            SqlToken next = tokens.next();
            if (next.isEnd()) {
                throw CreateTable.malformed(next);
            }
            depth += next.is("<") ? 1 : next.is(">") ? -1 : 0;
        }
    }

    /** With its casts, as in {@code ARRAY[]::text[]}, whose brackets make no array of the column. */
    private static void skipValue(TokenCursor tokens) {
        tokens.skip();
        while (tokens.peek().is("(", "[", "varying") || tokens.accept(":", ":") || tokens.accept(".")) {
            tokens.skip();
        }
    }

    private static @Nullable Trait readTrait(TokenCursor tokens) {

        if (tokens.accept("not", "null")) {
            return Trait.NOT_NULL;
        }
        if (tokens.accept("unique", "key") || tokens.accept("unique")) {
            return Trait.UNIQUE;
        }
        if (tokens.accept("primary", "key") || (!tokens.peek(-1).is("foreign") && tokens.accept("key"))) {
            return Trait.PRIMARY_KEY;
        }
        for (Trait trait : List.of(Trait.UNSIGNED, Trait.ZEROFILL, Trait.INVISIBLE)) {
            if (tokens.accept(trait.name())) {
                return trait;
            }
        }
        return null;
    }

    /** As after a forgotten comma. */
    private static boolean isAtAnotherColumn(TokenCursor tokens) {
        return tokens.peek().isName()
                && !tokens.peek().is(BEFORE_NO_TYPE)
                && tokens.peek(1).is(COMMON_TYPES);
    }
}
